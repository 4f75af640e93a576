import { CLOCK_LEAD_MS_MAX, DOUBTED_TIMES_MAX, LONE_LEAP_MS_MAX } from "./limits.ts";
import { laterOf } from "./time.ts";

/** The newest time in an input that can be believed. One wrong clock does not move it. */
export interface NewestTime {
  newestMs?: number;
  /** Times far past all others, of which only one object tells so far. Ascending. */
  doubted?: { atMs: number; witness: string }[];
  /** Nothing is believed yet, and `newestMs` is the earliest of the doubted. */
  isProvisional?: boolean;
}

const isNear = (aMs: number, bMs: number): boolean => Math.abs(aMs - bMs) <= LONE_LEAP_MS_MAX;

function believe(time: NewestTime, atMs: number): void {
  let newestMs = time.isProvisional ? atMs : Math.max(atMs, time.newestMs ?? 0);
  if (time.doubted) {
    for (const other of time.doubted) if (isNear(other.atMs, newestMs)) newestMs = Math.max(newestMs, other.atMs);
    const rest = time.doubted.filter((other) => other.atMs > newestMs);
    time.doubted = rest.length ? rest : undefined;
    time.isProvisional = undefined;
  }
  if (newestMs !== time.newestMs) time.newestMs = newestMs;
}

function doubt(time: NewestTime, atMs: number, witness: string): void {
  const near = time.doubted?.filter((other) => isNear(other.atMs, atMs)) ?? [];
  if (near.some((other) => other.witness !== witness)) {
    believe(time, atMs);
    return;
  }
  const others = time.doubted?.filter((other) => !near.includes(other)) ?? [];
  const merged = { atMs: Math.max(atMs, ...near.map((other) => other.atMs)), witness };
  time.doubted = [...others, merged].sort((a, b) => a.atMs - b.atMs).slice(0, DOUBTED_TIMES_MAX);
  if (time.newestMs === undefined) time.isProvisional = true;
  if (time.isProvisional) time.newestMs = time.doubted[0]?.atMs;
}

/** `witness` is the object about which a node or a client wrote the time. The control plane's own times need none. */
export function noteTime(time: NewestTime, atMs: number | undefined, witness?: string): void {
  if (atMs === undefined) return;
  const isLeap = time.isProvisional || atMs > (time.newestMs ?? -Infinity) + LONE_LEAP_MS_MAX;
  if (witness !== undefined && isLeap) doubt(time, atMs, witness);
  else believe(time, atMs);
}

/** A record cannot tell of a time long after it was received. */
export function believedIn(
  writtenMs: number | undefined,
  receivedMs: number | undefined,
  leadMsMax = CLOCK_LEAD_MS_MAX,
) {
  const isAhead = receivedMs !== undefined && (writtenMs ?? 0) > receivedMs + leadMsMax;
  return isAhead ? receivedMs : laterOf(writtenMs, receivedMs);
}

import {
  SURFACED_REASON as BLOCKED,
  type Cause,
  formatDuration,
  type Interval,
  type Ledger,
  lengthOf,
  msIn,
  overlapping,
  type Stall,
} from "@jobclock/engine";
import { presentCauseOf } from "../audit/why.ts";
import { NEWS_AGE_MS_MAX, SETTLE_MS } from "./limits.ts";
import { type Notes, type Notice, publishedOn } from "./notice.ts";

const RESUMED = "WorkloadSchedulingResumed";

const lasted = ({ fromMs, toMs }: Stall, nowMs: number) => formatDuration(((toMs ?? nowMs) - fromMs) / 1000);

/** The cause comes first, since a long quote is cut. */
const causeThen = (cause: Cause | undefined, words: string): string =>
  cause ? `. ${cause.message} ${words}` : `, ${words}`;

function causeOf({ fromMs, toMs = Infinity }: Stall, { intervals, causes }: Ledger): Cause | undefined {
  const last = overlapping(intervals, { fromMs, toMs }).findLast(({ state }) => state === "blocked");
  return causes.find(({ code }) => code === last?.cause);
}

function blocked(stall: Stall, episode: string, nowMs: number, ledger: Ledger): Notice {
  const quote = stall.message ? `${stall.reason}: ${stall.message}` : stall.reason;
  const cause = causeOf(stall, ledger);
  const words = cause ? `${cause.code} ${quote}` : quote;
  const message = `Blocked for ${lasted(stall, nowMs)}${causeThen(cause, quote)}`;
  const atMs = stall.toMs === undefined ? undefined : (stall.surfacedAtMs ?? stall.fromMs);
  return { topic: "stall", type: "Warning", reason: BLOCKED, episode, words, message, atMs };
}

/** What followed a stall, once that is known to be something else. A gap in the watch, or a kill, is no recovery. */
function recoveryOf({ toMs: endMs }: Stall, { intervals }: Ledger): Interval | undefined {
  if (endMs === undefined) return undefined;
  const known = intervals.filter(({ state, toMs }) => toMs > endMs && state !== "unknown");
  const [next, after] = known;
  if (!next || next.state === "blocked") return undefined;
  const isInDoubt = (next.state === "starting" || next.state === "backoff") && next.toMs - next.fromMs < SETTLE_MS;
  return isInDoubt && !after ? undefined : next;
}

function resumed(stall: Stall, episode: string, ledger: Ledger): Notice[] {
  const next = recoveryOf(stall, ledger);
  if (!next) return [];
  const message = `No longer blocked after ${lasted(stall, ledger.drawnToMs)}: it went on to ${next.state}`;
  return [{ topic: "stall", type: "Normal", reason: RESUMED, episode, message, atMs: next.fromMs }];
}

/** A stall, joined with those before it from which only unseen time parts it. */
interface Episode extends Stall {
  beganAtMs: number;
}

/** The ledger cannot say that a stall went on through a gap, but its owner was told of no end, and needs no second telling. */
export function episodesOf({ stalls, intervals }: Ledger): Episode[] {
  const episodes: Episode[] = [];
  for (const stall of stalls) {
    const last = episodes.at(-1);
    const between = { fromMs: last?.toMs ?? 0, toMs: stall.fromMs };
    const unseenMs = last ? msIn(intervals, between, (state) => state === "unknown") : 0;
    const sliverMs = last ? msIn(intervals, between, (state) => state === "starting" || state === "backoff") : 0;
    if (last && unseenMs > 0 && unseenMs + sliverMs === lengthOf(between) && sliverMs < SETTLE_MS) {
      Object.assign(last, stall, { toMs: stall.toMs, surfacedAtMs: last.surfacedAtMs ?? stall.surfacedAtMs });
    } else episodes.push({ ...stall, beganAtMs: stall.fromMs });
  }
  return episodes;
}

/**
 * What there is to say about stalls since the last note, in order. An episode is named by an instant inside its
 * stall, so that it stays the same one when late evidence moves the start.
 */
export function stallNotices(ledger: Ledger, notes: Notes, nowMs: number): Notice[] {
  const last = publishedOn(notes, "stall");
  const toldToMs = last ? Number(last.episode) : -Infinity;
  const episodes = episodesOf(ledger);
  const told = episodes.findLast(({ beganAtMs }) => beganAtMs <= toldToMs);
  const notices: Notice[] = [];
  if (last && told) {
    if (told.toMs !== undefined) notices.push(...(last.reason === BLOCKED ? resumed(told, last.episode, ledger) : []));
    else if (ledger.state === "blocked") {
      // What looked like a recovery can turn out to be a sliver inside the same stall.
      const episode = last.reason === BLOCKED ? last.episode : String(Math.max(toldToMs + 1, last.atMs));
      notices.push(blocked(told, episode, nowMs, ledger));
    }
  }
  for (const stall of episodes) {
    const { beganAtMs, toMs = nowMs, surfacedAtMs } = stall;
    if (beganAtMs <= toldToMs || surfacedAtMs === undefined || nowMs - toMs > NEWS_AGE_MS_MAX) continue;
    notices.push(blocked(stall, String(surfacedAtMs), nowMs, ledger), ...resumed(stall, String(surfacedAtMs), ledger));
  }
  return notices;
}

/** A placed pod that cannot start holds its GPUs, and no controller gives up on it. */
export function stuckNotices(ledger: Ledger, notes: Notes, nowMs: number): Notice[] {
  const { stuck, reason, message } = ledger;
  if (!stuck || nowMs < stuck.surfacesAtMs) return [];
  const words = message ? `${reason}: ${message}` : reason;
  // As for a stall, an instant inside the episode names it.
  const told = publishedOn(notes, "stuck")?.episode;
  const episode = told && Number(told) >= stuck.fromMs ? told : String(stuck.surfacesAtMs);
  const said = `Stuck for ${formatDuration((nowMs - stuck.fromMs) / 1000)}${causeThen(presentCauseOf(ledger), words ?? "")}`;
  return [{ topic: "stuck", type: "Warning", reason: "WorkloadStuck", episode, words, message: said }];
}

import { type Clock, type Interval, isCharged, type Ledger, type Policy, type Stall } from "../model/ledger.ts";
import { overlapping } from "../model/spans.ts";

export const GRACE_SECONDS_DEFAULT = 300;
export const SURFACED_REASON = "WorkloadSchedulingBlocked";

/** The part of a ledger that a policy judges. A report rebuilds this much from its rollups. */
export interface Timeline
  extends Pick<Ledger, "declared" | "state" | "reason" | "stuck" | "drawnToMs" | "stalls" | "clocks"> {
  intervals: Pick<Interval, "state" | "fromMs" | "toMs">[];
}

export const graceMsOf = ({ declared }: Timeline, policy: Policy): number =>
  (policy.graceSeconds ?? declared.graceSeconds ?? GRACE_SECONDS_DEFAULT) * 1000;

function surface(stall: Stall, { intervals, drawnToMs }: Timeline, graceMs: number): Stall {
  const blocked = overlapping(intervals, { fromMs: stall.fromMs, toMs: stall.toMs ?? drawnToMs });
  const lastedToMs = blocked.findLast(({ state }) => state === "blocked")?.toMs ?? stall.fromMs;
  const dueAtMs = stall.fromMs + graceMs;
  return { ...stall, surfacedAtMs: dueAtMs <= lastedToMs ? dueAtMs : undefined };
}

/** Time that nobody saw does not start the wait for an image or a Secret afresh. */
function stuckOf({ state, intervals, drawnToMs }: Timeline, graceMs: number): Ledger["stuck"] {
  if (state !== "stuck") return undefined;
  const before = intervals.findLastIndex((interval) => interval.state !== "stuck" && interval.state !== "unknown");
  const fromMs = intervals.slice(before + 1).find((interval) => interval.state === "stuck")?.fromMs ?? drawnToMs;
  return { fromMs, surfacesAtMs: fromMs + graceMs };
}

function fairClock(ledger: Timeline, policy: Policy, graceMs: number, limitSeconds: number | undefined): Clock {
  const limitMs = (limitSeconds ?? Infinity) * 1000;
  const counted: Clock["counted"] = [];
  let chargedMs = 0;
  let resets = true;
  let wasHeld = false;
  let nextStall = 0;
  let expiresAtMs: number | undefined;
  let graceEndsAtMs = 0;

  for (const { fromMs, toMs: endMs, state } of ledger.intervals) {
    const isHeld = state === "queued" || state === "suspended";
    if (wasHeld && !isHeld && state !== "unknown" && policy.onResume === "reset") [chargedMs, resets] = [0, true];
    wasHeld = isHeld || (wasHeld && state === "unknown");
    if (policy.chargeGrace && ledger.stalls[nextStall]?.fromMs === fromMs) {
      graceEndsAtMs = fromMs + graceMs;
      nextStall++;
    }
    const toMs = isCharged(state) ? endMs : Math.min(endMs, state === "blocked" ? graceEndsAtMs : 0);
    if (toMs <= fromMs) continue;
    if (chargedMs + (toMs - fromMs) >= limitMs) expiresAtMs ??= fromMs + limitMs - chargedMs;
    chargedMs += toMs - fromMs;
    const last = counted.at(-1);
    if (last && !resets && last.toMs === fromMs) last.toMs = toMs;
    else counted.push({ fromMs, toMs, resets });
    resets = false;
  }

  const { state, drawnToMs } = ledger;
  const dueAtMs = drawnToMs + limitMs - chargedMs;
  const isCounting = state !== "ended" && (isCharged(state) || (state === "blocked" && dueAtMs <= graceEndsAtMs));
  if (isCounting && limitSeconds !== undefined) expiresAtMs ??= dueAtMs;
  return { name: "fair", limitSeconds, chargedSeconds: chargedMs / 1000, expiresAtMs, counted };
}

/** Each stall has the whole budget. */
function maxWaitClock({ stalls, drawnToMs, state }: Timeline, limitSeconds: number): Clock {
  const counted = stalls.map(({ fromMs, toMs = drawnToMs }) => ({ fromMs, toMs, resets: true }));
  const limitMs = limitSeconds * 1000;
  const isCounting = state !== "ended" && stalls.length > 0 && stalls.at(-1)?.toMs === undefined;
  const spent = counted.find(({ fromMs, toMs }) => toMs - fromMs >= limitMs);
  const shown = spent ?? counted.at(-1);
  return {
    name: "max-wait",
    limitSeconds,
    chargedSeconds: shown ? (shown.toMs - shown.fromMs) / 1000 : 0,
    expiresAtMs: shown && (spent || isCounting) ? shown.fromMs + limitMs : undefined,
    counted,
  };
}

export const isNative = ({ name }: Pick<Clock, "name">): boolean => name !== "fair" && name !== "max-wait";

/** Judges a ledger under a policy. That decides only jobclock's own clocks, and when stalls surface. */
export const withPolicy = <Judged extends Timeline>(ledger: Judged, policy?: Policy): Judged =>
  applyPolicy({ ...ledger }, policy);

/** As `withPolicy`, but it changes the ledger. */
export function applyPolicy<Judged extends Timeline>(ledger: Judged, policy: Policy = {}): Judged {
  const { declared } = ledger;
  const graceMs = graceMsOf(ledger, policy);
  const native = ledger.clocks.filter(isNative);
  const limitSeconds =
    policy.timeoutSeconds ?? declared.timeoutSeconds ?? native.find((clock) => !clock.partial)?.limitSeconds;
  const maxWait = declared.maxWaitSeconds === undefined ? [] : [maxWaitClock(ledger, declared.maxWaitSeconds)];
  const stalls = ledger.stalls.map((stall) => surface(stall, ledger, graceMs));
  const current = ledger.state === "blocked" ? stalls.at(-1) : undefined;
  const blockedReason = current?.surfacedAtMs === undefined ? current?.reason : SURFACED_REASON;
  if (current && current.toMs === undefined) ledger.reason = blockedReason;
  ledger.stalls = stalls;
  ledger.stuck = stuckOf(ledger, graceMs);
  ledger.clocks = [fairClock(ledger, policy, graceMs, limitSeconds), ...maxWait, ...native];
  return ledger;
}

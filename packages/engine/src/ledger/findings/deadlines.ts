import { sumOf } from "../../model/collections.ts";
import { formatDuration, formatMs } from "../../model/duration.ts";
import { type Clock, type Interval, isWaiting, type Ledger } from "../../model/ledger.ts";
import { SKEW_MS_MAX } from "../../model/limits.ts";
import { overlapMs, overlapping } from "../../model/spans.ts";
import { formatInstant, wholeSecond } from "../../model/time.ts";
import { isNative } from "../policy.ts";
import type { Rule } from "./rule.ts";

/** A deadline was unfair if more than this much of its charge was waiting. */
export const UNFAIR_SHARE_MIN = 0.25;

/** The periods that a clock's present charge is made of. */
const sinceReset = ({ counted }: Clock) =>
  counted.slice(
    Math.max(
      0,
      counted.findLastIndex(({ resets }) => resets),
    ),
  );

/** How much of a clock's present charge lies in the intervals that `isMeant` picks. */
export const chargedMsIn = (clock: Clock, intervals: Interval[], isMeant: (interval: Interval) => boolean): number =>
  sumOf(sinceReset(clock), (period) =>
    sumOf(overlapping(intervals, period).filter(isMeant), (interval) => overlapMs(interval, period)),
  );

const isHeld = ({ state }: { state: Ledger["state"] }) => state === "suspended" || state === "queued";
const named = ({ name, limitSeconds = 0 }: Clock) => `${name} (${formatDuration(limitSeconds)})`;

export const deadlineSpentWaiting: Rule = ({ ledger: { clocks, intervals, drawnToMs } }) =>
  clocks.filter(isNative).flatMap((clock) => {
    const waitedMs = chargedMsIn(clock, intervals, ({ state }) => isWaiting(state));
    const share = waitedMs / (clock.chargedSeconds * 1000);
    if ((clock.expiresAtMs ?? Infinity) > drawnToMs || !(share > UNFAIR_SHARE_MIN)) return [];
    const charged = `${formatMs(waitedMs)} of the ${formatDuration(clock.chargedSeconds)} that it charged`;
    const message = `${named(clock)} ran out, and ${charged} (${Math.round(share * 100)}%) were spent waiting.`;
    return { code: "deadline-spent-waiting", message };
  });

export const killedOnResume: Rule = ({ ledger: { clocks, intervals, outcome, drawnToMs } }) => {
  const clock = clocks.filter(isNative).find(({ name }) => name === outcome?.killedBy);
  const hold = intervals.findLast(isHeld);
  if (clock?.expiresAtMs === undefined || !hold || drawnToMs - hold.toMs > SKEW_MS_MAX) return [];
  if (clock.expiresAtMs < hold.fromMs || clock.expiresAtMs > hold.toMs) return [];
  const message = `${named(clock)} passed ${formatMs(clock.expiresAtMs - hold.fromMs)} into a suspension of ${formatMs(hold.toMs - hold.fromMs)}, and killed it as it resumed.`;
  return [{ code: "killed-on-resume", message }];
};

export const wouldBeKilledOnResume: Rule = ({ ledger }) => {
  const hold = ledger.intervals.at(-1);
  const clock = ledger.clocks.find(({ name, expiresAtMs }) => name === "activeDeadlineSeconds" && expiresAtMs);
  // Kueue and JobSet clear the start a moment after they suspend.
  if (!isHeld(ledger) || !hold || !isHeld(hold) || hold.toMs - hold.fromMs <= SKEW_MS_MAX) return [];
  if (clock?.expiresAtMs === undefined) return [];
  const when = clock.expiresAtMs <= ledger.drawnToMs ? "now" : `after ${formatInstant(clock.expiresAtMs)}`;
  const message = `${named(clock)} keeps its old start while the Job is suspended, so a resume ${when} would kill it at once.`;
  return [{ code: "would-be-killed-on-resume", message }];
};

export const deadlineReset: Rule = ({ ledger: { clocks, intervals } }) =>
  clocks.filter(isNative).flatMap((clock) => {
    const startMs = sinceReset(clock)[0]?.fromMs;
    if (startMs === undefined || clock.partial || !sinceReset(clock)[0]?.resets) return [];
    // A dump shows only the last start, but pods from before it show that there was another.
    const hadPods = ({ state, toMs }: Interval) => toMs <= startMs && ["running", "stuck", "blocked"].includes(state);
    if (clock.counted[0]?.fromMs === startMs && !intervals.some(hadPods)) return [];
    const message = `${named(clock)} started afresh at ${formatInstant(startMs)}, so the time before that was not charged.`;
    return { code: "deadline-reset", message };
  });

const DEEDS = { deadline: "failed it", deactivate: "deactivated its Kueue Workload", suspend: "suspended it" };

export const stoppedByJobclock: Rule = ({ ledger: { stop, intervals, outcome, drawnToMs } }) => {
  if (!stop || stop.askedAtMs > drawnToMs + SKEW_MS_MAX) return [];
  const { action, clock, askedAtMs, podsLeft } = stop;
  const wasHeld = intervals.some((interval) => isHeld(interval) && interval.toMs >= askedAtMs);
  // A flag that leaves the pods running has stopped nothing.
  const hasWorked = action === "deadline" ? outcome?.killedBy === clock : wasHeld && podsLeft === 0;
  if (!hasWorked) return [];
  const limit = clock === "fair" ? "jobclock.dev/timeout" : "jobclock.dev/max-wait";
  const message = `jobclock ${DEEDS[action]} at ${formatInstant(wholeSecond(askedAtMs))}, because its ${limit} ran out.`;
  return [{ code: "stopped-by-jobclock", message }];
};

import { sumOf } from "../model/collections.ts";
import type { WorkloadFacts } from "../model/facts.ts";
import { type Clock, type DeadlineEdits, type Interval, isWaiting, type Period, type State } from "../model/ledger.ts";
import { SKEW_MS_MAX } from "../model/limits.ts";
import { lengthOf, overlapMs, overlapping } from "../model/spans.ts";
import { editsOf, type LimitSighting } from "./deadline-edits.ts";
import { enforcementIn } from "./enforced.ts";
import { isWrittenBy } from "./native-clocks.ts";
import type { WorkloadView } from "./view.ts";

/** How much of a period was spent in the states that `isMeant` picks. */
export const msIn = (intervals: Interval[], period: Period, isMeant: (state: State) => boolean): number =>
  sumOf(overlapping(intervals, period), (interval) => (isMeant(interval.state) ? overlapMs(interval, period) : 0));

type Counted = Clock["counted"][number];

/** Waiting that jobclock saw and wrote on the object, and that this input, such as a dump, no longer shows. */
function unseenWaitMs(
  intervals: Interval[],
  period: Period,
  { waitedSeconds = 0, writtenAtMs }: DeadlineEdits,
): number {
  if (writtenAtMs <= period.fromMs || writtenAtMs > period.toMs) return 0;
  const beforeWrite = { fromMs: period.fromMs, toMs: writtenAtMs };
  return Math.max(0, waitedSeconds * 1000 - msIn(intervals, beforeWrite, isWaiting));
}

/** The first `grantedMs` of the waiting within a period, for which up to `unseenMs` of unknown time may stand. */
function waitingIn(intervals: Interval[], period: Period, grantedMs: number, unseenMs: number): Period[] {
  const parts: Period[] = [];
  let leftMs = grantedMs;
  let unseenLeftMs = unseenMs;
  for (const interval of overlapping(intervals, period)) {
    const isUnknown = interval.state === "unknown";
    const fromMs = Math.max(interval.fromMs, period.fromMs);
    const toMs = Math.min(interval.toMs, period.toMs, fromMs + (isUnknown ? Math.min(leftMs, unseenLeftMs) : leftMs));
    if (!(isUnknown || isWaiting(interval.state)) || toMs <= fromMs) continue;
    leftMs -= toMs - fromMs;
    if (isUnknown) unseenLeftMs -= toMs - fromMs;
    const last = parts.at(-1);
    if (last?.toMs === fromMs) last.toMs = toMs;
    else parts.push({ fromMs, toMs });
  }
  return parts;
}

/** The first part stays even if it is empty, since it marks where the clock started. */
function without(period: Counted, parts: Period[]): Counted[] {
  const starts = [period.fromMs, ...parts.map(({ toMs }) => toMs)];
  return starts
    .map((fromMs, at) => ({ fromMs, toMs: parts[at]?.fromMs ?? period.toMs, resets: at === 0 && period.resets }))
    .filter((rest, at) => at === 0 || lengthOf(rest) > 0);
}

/** No controller kills what is on hold: it does so at the resume. */
function killDueIn(intervals: Interval[], period: Period, limitSeconds: number): number | undefined {
  const dueAtMs = period.fromMs + limitSeconds * 1000;
  if (dueAtMs >= period.toMs) return undefined;
  const free = intervals.find(({ state, toMs }) => toMs > dueAtMs && state !== "suspended" && state !== "queued");
  return free && free.fromMs <= period.toMs + SKEW_MS_MAX ? Math.max(dueAtMs, free.fromMs) : undefined;
}

function paused(clock: Clock, edits: DeadlineEdits, sightings: LimitSighting[], intervals: Interval[]): Clock {
  const { counted, limitSeconds: presentLimitSeconds = 0 } = clock;
  const isEdited = (edits.editedAtMs ?? 0) <= (intervals.at(-1)?.toMs ?? 0);
  const limitSeconds = (isEdited && edits.editedLimitSeconds) || edits.originalLimitSeconds;
  const sinceMs = (isEdited && edits.editedAtMs) || 0;
  const isCounting = (period: Counted) => period === counted.at(-1) && clock.chargedSeconds > 0;
  const raisedTo = (period: Counted) =>
    isCounting(period)
      ? presentLimitSeconds
      : (sightings.findLast(({ startMs }) => startMs === period.fromMs)?.limitSeconds ?? limitSeconds);

  const periods = counted.map((period) => {
    const grantedMs = (raisedTo(period) - limitSeconds) * 1000;
    const sinceEdit = { fromMs: Math.max(period.fromMs, sinceMs), toMs: period.toMs };
    const givenBack = waitingIn(intervals, sinceEdit, grantedMs, unseenWaitMs(intervals, sinceEdit, edits));
    return { period, givenBack, savedAtMs: grantedMs > 0 ? killDueIn(intervals, period, limitSeconds) : undefined };
  });
  const givenBack = periods.flatMap((one) => one.givenBack);
  const presentMs = sumOf(periods.find(({ period }) => isCounting(period))?.givenBack ?? [], lengthOf);
  return {
    ...clock,
    limitSeconds,
    chargedSeconds: clock.chargedSeconds - presentMs / 1000,
    counted: periods.flatMap((one) => without(one.period, one.givenBack)),
    pause: {
      ...edits,
      presentLimitSeconds,
      givenBack,
      givenBackSeconds: sumOf(givenBack, lengthOf) / 1000,
      wouldHaveExpiredAtMs: periods.find(({ savedAtMs }) => savedAtMs !== undefined)?.savedAtMs,
    },
  };
}

/**
 * A step over the native clocks, which count as their controllers do. Where jobclock has raised a deadline, the clock
 * gets its own limit again, and stands still for the waiting that the raise covers.
 */
export function withTimeGivenBack(clocks: Clock[], view: WorkloadView, facts: WorkloadFacts, intervals: Interval[]) {
  const { root, owners } = view.tree;
  const byUid = new Map(clocks.some(({ part }) => part) ? owners.map((owner) => [owner.facts.uid, owner]) : []);
  return clocks.map((clock): Clock => {
    const { adapter, facts: object } = byUid.get(clock.part?.uid ?? "") ?? root;
    const field = clock.part?.clock ?? clock.name;
    if (typeof adapter?.controls?.deadlines?.[field] !== "object") return clock;
    const intent = clock.part ? undefined : enforcementIn(facts);
    const versions = object.history.map(({ snapshot, firstSeenMs }) => {
      const deadline = snapshot.deadlines?.find(({ name }) => name === field);
      return deadline && { ...deadline, seenAtMs: firstSeenMs };
    });
    const sightings = versions.flatMap((seen) => (seen && !isWrittenBy(intent, seen) ? seen : []));
    const edits = editsOf(facts, object, field, sightings);
    // To have had no deadline is to have had the longest.
    const originalLimitSeconds = edits?.originalLimitSeconds ?? versions[0]?.limitSeconds ?? Infinity;
    const isShortened = (versions.at(-1)?.limitSeconds ?? 0) < originalLimitSeconds;
    const marked = isShortened ? { ...clock, shortened: true } : clock;
    const isRaised = (clock.limitSeconds ?? 0) > originalLimitSeconds;
    if (!edits || (edits.writtenAtMs > view.untilMs + SKEW_MS_MAX && !isRaised)) return marked;
    return paused(marked, edits, sightings, intervals);
  });
}

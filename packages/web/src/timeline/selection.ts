import { type DrawnAttempt, type Interval, type Lane, type Ledger, lengthOf } from "@jobclock/engine";
import { greatest } from "d3-array";
import type { Params } from "../shell/route.ts";
import { isTrouble } from "../shell/states.tsx";
import { slotName } from "./lanes.ts";

/** An interval of the ledger, or of one pod. */
export interface Selection {
  interval: Interval;
  attempt?: DrawnAttempt;
  slot?: string;
}

export const paramsOf = ({ interval, attempt }: Selection): Params => ({
  interval: String(interval.fromMs),
  pod: attempt?.pod,
});

/** What the address names. Failing that, the longest trouble, since that is what the reader came for. */
export function selectionOf(params: Params, { intervals }: Ledger, lanes: Lane[]): Selection | undefined {
  const isNamed = ({ fromMs }: Interval) => fromMs === Number(params.interval);
  for (const lane of params.pod ? lanes : []) {
    // A pod that is known only from Events has no UID. One name is never two pods at one instant.
    const attempt = lane.attempts.find(({ pod, intervals }) => pod === params.pod && intervals.some(isNamed));
    const interval = attempt?.intervals.find(isNamed);
    if (interval) return { interval, attempt, slot: slotName(lane) };
  }
  const troubles = intervals.filter(isTrouble);
  const interval = intervals.find(isNamed) ?? greatest(troubles.length ? troubles : intervals, lengthOf);
  return interval && { interval };
}

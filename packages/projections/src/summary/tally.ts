import type { State } from "@jobclock/engine";
import { isAtRisk } from "./deadlines.ts";
import type { Summary } from "./summary.ts";

/** How the open workloads stand now. What they did over a period is for `aggregate` to say. */
export interface Tally {
  open: Partial<Record<State, number>>;
  stalls: number;
  surfacedStalls: number;
  longestStallSeconds: number;
  deadlinesAtRisk: number;
  idleGpus: number;
}

export function tallyOf(summaries: Iterable<Summary>): Tally {
  const tally: Tally = {
    open: {},
    stalls: 0,
    surfacedStalls: 0,
    longestStallSeconds: 0,
    deadlinesAtRisk: 0,
    idleGpus: 0,
  };
  for (const summary of summaries) {
    const { state, stall, gpu, drawnToMs } = summary;
    if (state === "ended") continue;
    tally.open[state] = (tally.open[state] ?? 0) + 1;
    tally.idleGpus += gpu?.idleNow ?? 0;
    if (isAtRisk(summary)) tally.deadlinesAtRisk++;
    if (!stall) continue;
    tally.stalls++;
    if (stall.surfacedAtMs !== undefined) tally.surfacedStalls++;
    tally.longestStallSeconds = Math.max(tally.longestStallSeconds, (drawnToMs - stall.fromMs) / 1000);
  }
  return tally;
}

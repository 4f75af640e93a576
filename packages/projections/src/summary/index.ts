// One summary of a workload, and the words that lists, reports, the page and the metrics share. It runs in a browser too.
export { atRiskFromMs, deadlineOf, deadlinesOf, isAtRisk } from "./deadlines.ts";
export * from "./definitions.ts";
export { extendSummary } from "./extend.ts";
export { killOf, wasStoppedByUs } from "./kill.ts";
export { secondsSinceResume, secondsToStart, stemOf, timeoutOf } from "./run.ts";
export { labelsOf, lostWorkBy, summariesOf, summaryOf } from "./summarize.ts";
export type * from "./summary.ts";
export { type Tally, tallyOf } from "./tally.ts";

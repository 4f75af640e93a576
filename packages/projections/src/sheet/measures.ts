import type { LossCode, State } from "@jobclock/engine";

/** Things that happen at an instant, and are counted. */
export const COUNTS = [
  "deadlineKills",
  "killsSpentWaiting",
  "killsPausable",
  "failures",
  "retries",
  "preemptions",
] as const;

export type Count = (typeof COUNTS)[number];

/** What a piece adds to: milliseconds of a state or of lost work, accelerators times milliseconds, or a count. */
export type Measure =
  | [unit: "time", state: State]
  | [unit: "loss", code: LossCode]
  | [unit: "gpu", use: "running" | "idle" | "unknown", resource: string, model: string, lostTo?: LossCode]
  | [unit: "count", what: Count];

/** As a column holds it. No name or label value has a tab. */
export const measureText = (measure: Measure): string => measure.map((part) => part?.replaceAll("\t", " ")).join("\t");

export const measureIn = (text: string): Measure => text.split("\t") as Measure;

/**
 * The part of a measure that falls on a piece: `length` times the weights from `low` to `high`. Rounding both ends, and
 * not their difference, loses no millisecond when pieces share one length.
 */
export const weighed = (length: number, low: number, high: number): number =>
  Math.round(length * high) - Math.round(length * low);

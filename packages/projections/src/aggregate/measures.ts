import { STATES } from "@jobclock/engine";

/** Accelerators times milliseconds. `kept` and `lost` both ran. */
export const DEVICE_MEASURES = ["gpu-kept", "gpu-lost", "gpu-idle", "gpu-unknown"] as const;

/** Things that happen at an instant, and are counted. */
const COUNTS = ["kills", "kills-spent-waiting", "failures", "retries", "preemptions"] as const;

/** All that can be added up. A column holds a measure's place in this list. */
export const MEASURES = [...STATES, "lost-work", ...DEVICE_MEASURES, ...COUNTS] as const;

export type Measure = (typeof MEASURES)[number];

export const PLACE_OF = Object.fromEntries(MEASURES.map((measure, at) => [measure, at])) as Record<Measure, number>;

export const FIRST_DEVICE_PLACE = PLACE_OF["gpu-kept"];
export const FIRST_COUNT_PLACE = PLACE_OF.kills;

/**
 * The part of a measure that falls on a piece: `length` times the weights from `low` to `high`. Rounding both ends, and
 * not their difference, loses no millisecond when pieces share one length.
 */
export const weighed = (length: number, low: number, high: number): number =>
  Math.round(length * high) - Math.round(length * low);

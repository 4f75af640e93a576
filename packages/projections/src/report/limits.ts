/** A what-if names this many workloads of each fate, the newest first. The text shows fewer. */
export const NAMED_MAX = 100;
export const NAMED_IN_TEXT_MAX = 5;

/** Rows that get a sentence above the table. */
export const HEADLINES_MAX = 5;

/** An earlier window is called partly covered if its first workload comes later than this share of it. */
export const UNCOVERED_SHARE_MAX = 0.1;

export const PRICES_MAX = 100;

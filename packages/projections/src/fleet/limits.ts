/** Rows on one page of a listing. Drawing costs the same at any size of fleet. */
export const LISTED_ROWS_MAX = 25;
/** A listing keeps every row before the wanted page in memory. */
export const LISTED_OFFSET_MAX = 100_000;
/** Entries in each short list of open workloads. The listing has the rest. */
export const WATCHED_MAX = 5;
/** Reasons, or namespaces, among those that cost most. */
export const COSTS_MAX = 7;
/** Steps in the chart of time by state, roughly: their edges fall on round times. */
export const STEPS_WANTED = 42;

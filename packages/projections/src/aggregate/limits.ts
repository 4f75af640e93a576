/** A row takes about 1 kB of memory. */
export const ROWS_MAX = 500_000;
/** Steps of `every:` in one report. Each workload is cut at each step that it lived through. */
export const STEPS_MAX = 10_000;

/** Summaries are laid out in columns this many at a time, or fewer if their lists hold this many entries. */
export const SHEET_WORKLOADS_MAX = 2048;
export const SHEET_ENTRIES_MAX = 50_000;

export const KEYS_MAX = 6;
/** A row takes about 1 kB of memory. */
export const ROWS_MAX = 500_000;
/** Steps of `every:` in one report. Each workload is cut at each step that it lived through. */
export const STEPS_MAX = 10_000;

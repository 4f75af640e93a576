/** Summaries are laid out in columns this many at a time, or fewer if their lists hold this many entries. */
export const SHEET_WORKLOADS_MAX = 4096;
export const SHEET_ENTRIES_MAX = 100_000;

export const KEYS_MAX = 6;

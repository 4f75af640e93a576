/** Workloads that are in no rollup are read one by one. A busy writer rolls this many up, at most this often. */
export const UNROLLED_MIN = 256;
export const ROLL_UP_INTERVAL_MS_MIN = 10_000;

/** A rollup that is this full gets no more workloads. */
export const FULL_SHARE_MIN = 0.75;

/** A rollup is made again once this share of its workloads has left it. */
export const GONE_SHARE_MAX = 0.25;

/** The summaries of the newest rollup stay in memory, but for those whose lists are longer than this. */
export const KEPT_ENTRIES_MAX = 100;

/** A rollup has columns for its commonest labels. Any other is read from the summaries. */
export const LABEL_COLUMNS_MAX = 64;
/** A label whose values differ this often, such as a UID, gives a report as long as the list of workloads. */
export const LABEL_DISTINCT_SHARE_MAX = 0.9;

/** A column that shrinks less than this is read sooner as it is. */
export const COMPRESSION_RATIO_MIN = 8;

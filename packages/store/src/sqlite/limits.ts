/** Each facet costs a list one seek. When more than this match, so many workloads do that going by time is quicker. */
export const FACETS_TO_SEEK_MAX = 3_000;

/** How many workloads an iteration holds in memory. */
export const ROWS_PER_READ = 200;

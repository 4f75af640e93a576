/** Each facet costs a list one seek. When more than this match, so many workloads do that going by time is quicker. */
export const FACETS_TO_SEEK_MAX = 3_000;

/** How many workloads an iteration holds in memory. */
export const ROWS_PER_READ = 200;

export const FACETS_REMEMBERED_MAX = 10_000;

/** SQLite's cache of pages. The kernel has the rest, and can give it up. */
export const PAGE_CACHE_KIB = 8_000;

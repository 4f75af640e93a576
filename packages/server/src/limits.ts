/** No route takes a body, so headers are all that a request can bring. OIDC tokens with many groups need this much. */
export const REQUEST_HEADER_BYTES_MAX = 32 * 1024;
export const REQUEST_TIMEOUT_MS = 10_000;
export const CONNECTIONS_MAX = 2048;
export const PAGE_ROWS_DEFAULT = 100;
export const EVIDENCE_MAX = 100;

/** Reports, advice and searches scan all of history. After each, the next waits for this many times what it cost. */
export const SCAN_REST_FACTOR = 1;
export const SCANS_WAITING_MAX = 64;
export const SERIES_DEFAULT = 100;
export const SERIES_MAX = 10_000;
/** Of `where` in one query, and characters of `search`. */
export const CONDITIONS_MAX = 100;
export const SEARCH_LENGTH_MAX = 300;

export const STREAMS_MAX = 256;
/** A reader that is this many workloads behind, or takes this long over one event, is cut off and must list again. */
export const STREAM_BACKLOG_MAX = 50_000;
export const STREAM_WRITE_TIMEOUT_MS = 30_000;
export const STREAM_EVENT_ROWS_MAX = 2000;
/** Proxies close connections that stay silent for a minute. */
export const STREAM_SILENCE_MS_MAX = 15_000;

/** How long a revoked token or permission goes on working. */
export const REVIEW_TTL_MS = 30_000;
export const REVIEW_TIMEOUT_MS = 10_000;
export const TOKENS_CACHED_MAX = 1000;
export const PERMISSIONS_CACHED_MAX = 100_000;
export const REVIEWS_IN_FLIGHT_MAX = 16;
/** Anyone can present a token, so the reviews that they cause must not queue without end. */
export const TOKENS_WAITING_MAX = 256;

/** Rows are derived in slices this long, and requests and records are served in between. */
export const DERIVE_SLICE_MS = 10;
export const DERIVE_INTERVAL_MS = 25;
/** After a derivation, a workload rests for this many times what it cost: a huge gang gets a tenth of a core. */
export const DERIVE_REST_FACTOR = 9;
/** An unchanged row is derived again at doubling intervals, as a node's clock may have dated a fact in the future. */
export const RECHECK_MS_MIN = 2000;
export const RECHECK_MS_MAX = 600_000;
export const SWEEP_INTERVAL_MS = 500;

/** A log that another process writes counts as live while its last tick is no older than this. */
export const LIVE_LAG_MS_MAX = 60_000;
/** A mounted Secret changes when its certificate is renewed. */
export const TLS_RELOAD_INTERVAL_MS = 60_000;

export const METRICS_SETTLE_INTERVAL_MS = 15_000;

/** The log has no index by object, so a search for evidence is a scan, which must not crowd out recording. */
export const SEARCHES_AT_ONCE_MAX = 2;
export const SEARCH_MS_MAX = 5000;
/** How far from the instant that it dates a record usually arrives. */
export const SEARCH_MARGIN_MS = 60_000;

/** A recorder logs a tick at least every 7 s, also when it is blind. After this, it is taken to be gone. */
export const TICK_SILENCE_MS_MAX = 9000;
/** This process's recorder reports each second while it leads. */
export const OWN_REPORT_AGE_MS_MAX = 3000;

/** How far the heap may grow beyond what was in use after the last full collection. */
export const HEAP_GROWTH_PERCENT = 50;
/** What a start restores is all in use, so collections find little. */
export const HEAP_GROWTH_PERCENT_AT_START = 100;

/** This many workloads that no list has get their rows at once, however slow the machine is just then. */
export const UNLISTED_PER_DERIVE_MIN = 300;

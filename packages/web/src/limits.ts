/** Lanes drawn at once. Above this a workload gets a band of all its pods, and its lanes come in pages. */
export const LANES_SHOWN_MAX = 6;
/** Segments narrower than this are merged into their neighbour's pixel, which bounds the elements in a row. */
export const SEGMENT_PX_MIN = 2;
/** A stall of seconds in a life of days must still be seen, and be hit with a mouse. */
export const TROUBLE_PX_MIN = 4;
/** Kubernetes keeps whole seconds, so a closer view would show nothing more. */
export const ZOOMED_SPAN_MS_MIN = 5000;
/** Safari refuses more than 100 changes of the address in 10 s, and a dragged cursor makes more. */
export const ADDRESS_DELAY_MS = 120;
/** Rows on one page of a report's table. */
export const REPORT_ROWS_MAX = 25;
/** Recurring jobs that are drawn at first, and with each "Show more". */
export const SERIES_STEP = 12;
/** The most that the service hands out. */
export const SERIES_MAX = 10_000;
export const SEARCH_LENGTH_MAX = 300;
/** Those to ask about one cause. */
export const CULPRITS_SHOWN_MAX = 6;

/** A lost service shows within these three together: a rest, the wait for its status, and the wait for its probe. */
export const STATUS_REST_MS = 1000;
export const STATUS_TIMEOUT_MS = 4000;
export const PROBE_TIMEOUT_MS = 2000;
/** A question may wait its turn behind other readers' reports. */
export const ANSWER_TIMEOUT_MS = 60_000;
/** After an answer, the page rests this many times as long as it took: a tab costs a tenth of the service at most. */
export const REST_FACTOR = 9;
export const REST_MS_MIN = 2000;
export const REST_MS_MAX = 60_000;
/** The service takes 32 kB of headers, and the browser adds its own. */
export const TOKEN_CHARACTERS_MAX = 24_000;

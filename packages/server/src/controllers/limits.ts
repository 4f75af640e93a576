/** How often the queue is looked through. */
export const ROUND_MS = 200;

/** Ticks can come many times a second. A workload that keeps changing is looked at this often. */
export const LOOK_INTERVAL_MS_MIN = 500;

/** After drawing a ledger, leave that workload alone for this many times as long as it took. */
export const LOOK_COST_FACTOR = 20;

/** A second look after each change, for facts dated by a clock that runs ahead of ours. */
export const SECOND_LOOK_MS = 10_000;

/** Nothing is published or stopped while the last tick is older than this. */
export const VIEW_AGE_MS_MAX = 10_000;

/** Workloads about which the API server is being written to at once. */
export const WRITERS_MAX = 4;

/** A write that is given up on is tried again, which does no harm if it landed. */
export const REQUEST_MS_MAX = 10_000;

/** What was due but held back, as by the rate cap, is looked at again after this. */
export const LATER_MS = 3000;

export const RETRY_MS_MIN = 1000;
export const RETRY_MS_MAX = 120_000;

/** A 5xx that has lasted this long is reported. */
export const SERVER_FAULT_MS_MAX = 60_000;

/** The same trouble is reported once in this time, however many workloads it affects. */
export const REPORT_INTERVAL_MS = 300_000;

/** `--enforce-rate` counts within this time. */
export const RATE_WINDOW_MS = 60_000;

/** A dry run logs each workload once, and remembers this many. */
export const DRY_RUNS_REMEMBERED_MAX = 10_000;

/** An object's name may have 253 characters, and an Event's needs room for its suffix. */
export const EVENT_STEM_LENGTH_MAX = 220;

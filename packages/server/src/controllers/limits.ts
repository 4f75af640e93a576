/** How often a work queue is looked through. */
export const POLL_MS = 200;

/** Ledgers are drawn in slices this long. */
export const SLICE_MS = 10;

/** Ticks can come many times a second. A workload that keeps changing is reconciled this often. */
export const RECONCILE_INTERVAL_MS_MIN = 500;

/** After drawing a ledger, leave that workload alone for this many times as long as it took. */
export const RECONCILE_COST_FACTOR = 20;

/** A second pass after each change, for facts dated by a node whose clock runs ahead. */
export const SECOND_LOOK_MS = 10_000;

/** Nothing is written while the last tick is older than this. */
export const VIEW_AGE_MS_MAX = 10_000;

/** The view is stale at every start, until the watches have caught up. That is no news unless it lasts. */
export const STALE_REPORT_AFTER_MS = 15_000;

/** Workloads that one controller reconciles at once. */
export const WORKERS_DEFAULT = 4;

/** A raise takes five round trips, and hundreds of Jobs with short deadlines can be made in one go. */
export const PAUSE_WORKERS = 16;

/** A write that is given up on is tried again, which does no harm if it landed. */
export const REQUEST_MS_MAX = 10_000;

/** A healthy watch brings the log level with a fresh read within this time. On Kafka that takes about a second. */
export const CATCH_UP_MS_MAX = 3000;
export const CATCH_UP_POLL_MS = 250;

/** A write that can kill is not made on an older proof. No deadline is lowered to sooner than this from now. */
export const PROOF_AGE_MS_MAX = 2000;

/** The API server's clock is known to within this. */
export const CLOCK_DOUBT_MS = 1000;

/** What was due but held back, as by a rate limit, is looked at again after this. */
export const LATER_MS = 2000;

export const RETRY_MS_MIN = 1000;
export const RETRY_MS_MAX = 120_000;

/** A raise has 30 s in hand, and so needs several tries within them. */
export const PAUSE_RETRY_MS_MAX = 8000;

/** Settling can wait and extending cannot, so settling leaves this much of `--pause-rate` free. */
export const SETTLING_RATE_SHARE = 0.5;

/** A workload that could not be stopped is tried again, if it changes, no sooner than this. */
export const REFUSAL_REST_MS = 300_000;

/** A failure that may pass is reported once it has lasted this long. */
export const SERVER_FAULT_MS_MAX = 60_000;

/** The same failure is reported once in this time, however many workloads it affects. */
export const REPORT_INTERVAL_MS = 300_000;

/** `--enforce-rate` and `--pause-rate` count within this time. */
export const RATE_WINDOW_MS = 60_000;

/** The workloads remembered so as to say a thing about each only once. */
export const WORKLOADS_REMEMBERED_MAX = 10_000;

/** An object's name may have 253 characters, and an Event's needs room for its suffix. */
export const EVENT_STEM_LENGTH_MAX = 220;

/** The most that Slack takes in one block of text. */
export const BLOCK_CHARS_MAX = 3000;

/** A workload that has ended leaves memory after this much of the log's time, or this many records, without a word. */
export const QUIET_MS = 90_000;
export const QUIET_RECORDS = 5_000;

/** A checkpoint is due after this many records or this long. */
export const CHECKPOINT_RECORDS = 100_000;
export const CHECKPOINT_INTERVAL_MS = 60_000;

/** What a checkpoint writes is in memory twice until its commit, so this many changed objects start one however soon. */
export const CHECKPOINT_OBJECTS = 20_000;

/** A batch saves this many objects of a checkpoint that is under way, beside those that it can have changed itself. */
export const CHECKPOINT_SLICE_OBJECTS = 200;

/** The finished workloads that are in memory at once while they are drawn again. */
export const REDRAWN_AT_ONCE = 300;

/** How often a writer looks for what is past its retention. */
export const EXPIRY_INTERVAL_MS = 60_000;

/** A checkpoint waits until the last one has had this many times its own duration to pay off. */
export const CHECKPOINT_PAUSE_FACTOR = 20;

/** Events expire after an hour, but a pod that held an accelerator explains stalls for longer. */
export const UNATTACHED_AGE_MS_MAX = 24 * 3_600_000;
export const SWEEP_INTERVAL_MS = 3_600_000;

/** A recorder writes what it receives within seconds. A record that is older than this was imported. */
export const LIVE_LAG_MS_MAX = 600_000;

/** How long a writer waits for a `replay` to hand the cache over, before it makes do with a private one. */
export const CACHE_WAIT_MS_MAX = 30_000;
export const CACHE_POLL_MS = 100;

/** After the ticks have jumped ahead, retention waits this long at most before it believes the new time. */
export const JUMP_TRIAL_MS_MAX = 24 * 3_600_000;

/** An export looks first this far before a workload's creation and after its last evidence. */
export const EXPORT_MARGIN_MS = 600_000;

/** Writes to the cache stay in memory until a checkpoint, which this many bring about at once. */
export const UNSAVED_WRITES_MAX = 30_000;

/** The last instant that a date can have. */
export const END_OF_TIME_MS = 8.64e15;

/** Closing a cache draws its open workloads for later reports, unless there are more than this. */
export const RESTING_WORKLOADS_MAX = 20_000;

/** Finished workloads leave memory, and a checkpoint is due, after this many records or this long. */
export const UPKEEP_RECORDS = 50_000;
export const UPKEEP_INTERVAL_MS = 60_000;

/** Upkeep holds up the records behind it, so under load it comes sooner, in smaller steps. */
export const BUSY_UPKEEP = { records: 2_000, intervalMs: 500 };

/** A checkpoint waits until the last one has had this many times its own duration to pay off. */
export const CHECKPOINT_PAUSE_FACTOR = 10;

/** Events expire after an hour, but a pod that held an accelerator explains stalls for longer. */
export const STRAY_AGE_MS_MAX = 24 * 3_600_000;
export const STRAY_SWEEP_INTERVAL_MS = 3_600_000;

/** A recorder writes what it receives within seconds. A record that is older than this was imported. */
export const LIVE_LAG_MS_MAX = 600_000;

/** How long a writer waits for a `replay` to hand the cache over, before it makes do with a private one. */
export const CACHE_WAIT_MS_MAX = 30_000;
export const CACHE_POLL_MS = 100;

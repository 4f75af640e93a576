/** An engine saves and shares at most this often, which is also how far its replicas lag behind it. */
export const COMMIT_INTERVAL_MS = 500;

/** A commit waits until the last one has had this many times its own duration to pay off. */
export const COMMIT_PAUSE_FACTOR = 4;

/** An engine saves its state, and open workloads learn of their neighbours, this often. */
export const ENGINE_UPKEEP_INTERVAL_MS = 5_000;

/** Before an engine takes back a partition that it failed to write. The group has usually moved it by then. */
export const RETAKE_PAUSE_MS = 2_000;

/** How soon an engine notices that the group has given it a partition, or taken one. */
export const ASSIGNMENT_POLL_MS = 200;

/** An engine looks for workloads past their retention when the log's time has moved by this much. */
export const EXPIRY_STEP_MS = 600_000;

/** One commit deletes this many of a cluster's workloads at most, so that its transaction stays short. */
export const EXPIRED_PER_COMMIT_MAX = 10_000;

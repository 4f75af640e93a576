/** Timestamps are whole seconds, written by several machines: two that differ by no more than this may be one instant. */
export const SKEW_MS_MAX = 2000;

/** A controller needs no longer than this to react, so a shorter silence between two facts hides nothing. */
export const REACTION_MS_MAX = 5000;

/** Even a busy controller has acted on a deadline by this long after it. */
export const KILL_DELAY_MS_MAX = 60_000;

/** A longer limit is a way to write "never", and its end is no date. */
export const LIMIT_SECONDS_MAX = 100 * 365 * 86_400;

/** A merged Event can repeat for weeks. Its first time and its latest ones are all that we read. */
export const EVENT_TIMES_MAX = 16;

export const EVIDENCE_PER_INTERVAL_MAX = 4;

/** The pods that one workload remembers as holders of the accelerators that it waited for. */
export const HOLDERS_MAX = 32;

/** The slots of one pod set that are drawn although they never got a pod. It bounds what a large `parallelism` costs. */
export const EMPTY_SLOTS_MAX = 256;

/** Real owner chains have five links at most. The bound ends a cycle. */
export const OWNER_DEPTH_MAX = 16;

/** One `kubectl apply` may put a raised deadline back. A second time, it is a tool that will do so for ever. */
export const UNDONE_RAISES_MAX = 1;

/** A node's or a client's clock that is further ahead of the API server's than this is wrong. */
export const CLOCK_LEAD_MS_MAX = 60_000;

/** The same for a controller's, where it may as well be the recorder's that is behind. */
export const CONTROLLER_LEAD_MS_MAX = 3_600_000;

/** A time this far past all others is believed only if two objects tell of it. A pod can wait for months. */
export const LONE_LEAP_MS_MAX = 180 * 86_400_000;
export const DOUBTED_TIMES_MAX = 16;

/** With no pod and no word on why, a controller is taken to be at work for this long. */
export const SILENCE_MS_MAX = 60_000;

/** Kubernetes drops an Event after this long. */
export const EVENT_TTL_MS = 3_600_000;

/** A recorder's first tick starts no later than this after it has received its first object. */
export const FIRST_LIST_MS_MAX = 600_000;

/** Kubernetes drops an Event after an hour, so what happened longer ago is no news. */
export const NEWS_AGE_MS_MAX = 3_600_000;

/** An Event about something that lasts is published again this often, well before it expires. */
export const REFRESH_MS = 15 * 60_000;

/** A repeat in other words is held back for this long. A change never is. */
export const REPEAT_INTERVAL_MS_MIN = 60_000;

/** A blocked pod's replacement is `starting` until the scheduler rejects it too, which is no recovery. */
export const SETTLE_MS = 3000;

/** The most that `events.k8s.io` allows in a note. */
export const MESSAGE_LENGTH_MAX = 1024;

/** How often to look at a workload whose ledger does not say when it will next matter. */
export const UNFORESEEN_LOOK_MS = 15_000;

/** Timestamps are cut to whole seconds, so each period can look this much longer than it was. */
export const ROUNDING_MS = 1000;

/** The owner is warned once this share of a limit that jobclock enforces is left. */
export const WARNING_SHARE = 0.2;

/** Pods that outlive a stop by this long were not stopped by it. Most take 30 s, and few ask for more than minutes. */
export const STOP_MS_MAX = 10 * 60_000;

/**
 * How far ahead of need a deadline is raised: by as long as the workload has waited, within these bounds. That takes
 * few writes, and it is the most that a workload gains if jobclock dies.
 */
export const LEAD_SECONDS_MIN = 60;
export const LEAD_SECONDS_MAX = 3600;

/** The next raise comes while this much is still left, which is how long an outage of jobclock may last. */
export const MARGIN_SECONDS_MIN = 30;
export const MARGIN_SHARE_OF_LEAD = 0.25;

/** A raise that gains less than this would have to be repeated faster than it can be proved and written. */
export const ROOM_SECONDS_MIN = 20;

/** A raise that is due is made within this time of the start of a wait. */
export const RAISE_MS_MAX = 5000;

/** Waiting is given back before it has used this share of the limit, and so long before the deadline is at risk. */
export const OWED_SHARE_MAX = 0.25;

/** A deadline this close to where it should be is left there, and none is lowered to less than this from now. */
export const TOLERANCE_SECONDS = 2;

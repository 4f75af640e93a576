/** The nodes that one sentence names. */
export const NODES_NAMED_MAX = 3;

/** The holders that one cause lists. */
export const HOLDERS_LISTED_MAX = 10;

/** More separate waits than this for one thing are surveyed as one. */
export const WAITS_SURVEYED_MAX = 16;

/** A wait whose cause changes more often than this is not told apart into `no-room` and `fragmented`. */
export const ROOMS_PER_SURVEY_MAX = 64;

/** The entries that a cluster's cached surveys may hold in all, which is about 100 MB. */
export const SURVEY_CACHE_ENTRIES_MAX = 2_000_000;

/** The scheduler cuts its Events at 1 KiB, and its conditions are seldom longer. Longer text is not parsed. */
export const MESSAGE_LENGTH_MAX = 16_384;

export const PARSED_MESSAGES_MAX = 1000;

/** How far ahead of a Job's creation its CronJob's schedule is followed. */
export const SCHEDULE_MS_MAX = 366 * 86_400_000;

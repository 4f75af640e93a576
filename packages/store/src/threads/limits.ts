/** A second thread takes a tenth of a second to start, and a message to it as long as a few records. */
export const THREAD_FROM_RECORDS = 15_000;
export const THREAD_FROM_PUTS = 300;
export const BATCH_RECORDS_FOR_THREAD_MIN = 20;

/** Answers are noticed only between two batches of the log, so those under way must outlast one. */
export const PUTS_PER_TASK = 150;
export const CHUNKS_AHEAD_MAX = 8;

/** What a second thread has no room for, the first does itself. */
export const TASKS_PER_THREAD_MAX = 4;
export const BATCHES_AHEAD_MAX = 8;

/** Nearly all that a second thread allocates is garbage at once, so a large young generation spares most collections. */
export const YOUNG_GENERATION_MB = 48;

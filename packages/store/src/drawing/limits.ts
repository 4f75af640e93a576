/** A thread takes a second of work to reach full speed, so it only pays for many workloads. */
export const THREADS_FROM_WORKLOADS = 1000;

/** With more, the main thread cannot gather facts as fast as they draw. */
export const THREADS_MAX = 3;

/** The objects whose workloads are drawn in one go: some 20 ms of work. */
export const OBJECTS_PER_BATCH = 200;

/** Of two cores, V8's compiler has the second until about this many are drawn. */
export const ONLY_THREAD_FROM_WORKLOADS = 10_000;

/** Some 25 MB of output. Compressing less than that would only cost time. */
export const PACKED_FROM_WORKLOADS = 10_000;

/** Small, since ledgers are printed in another order than they are drawn in. */
export const BLOCK_CHARACTERS_MIN = 1 << 15;

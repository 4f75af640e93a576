/** A thread takes a second of work to reach full speed, so it only pays for many workloads. */
export const THREADS_FROM_WORKLOADS = 1000;

/** With more, the main thread cannot gather facts as fast as they draw. */
export const THREADS_MAX = 3;

/** The objects whose workloads are drawn in one go: some 20 ms of work. */
export const OBJECTS_PER_BATCH = 200;

/** One for the main thread, and one for V8's compiler, which is busy with the drawing code for the first seconds. */
export const CORES_KEPT = 2;

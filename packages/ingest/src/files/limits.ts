export const MIB = 1 << 20;

/** One object, line or list item. etcd stores 1.5 MiB at most, and an audit entry holds two objects, indented or not. */
export const RECORD_BYTES_MAX = 32 * MIB;

/** The schema of a large CustomResourceDefinition nests about 50 deep. */
export const NESTING_MAX = 200;

/** Lists and log services' envelopes around one object. Real exports have four at most. */
export const WRAPPERS_MAX = 8;

/** The values that YAML aliases may add to one document. */
export const ALIASED_VALUES_MAX = 1_000_000;

/** Archives and compression within each other. A `.gz` log in a `.tar.gz` in a `.zip` has four layers. */
export const LAYERS_MAX = 6;

/** A file may expand to the allowance plus this many times its size. Watch logs shrink 15-fold by gzip, 100-fold by zstd. */
export const EXPANSION_RATIO_MAX = 500;
export const EXPANSION_ALLOWANCE_BYTES = 256 * MIB;

/** A zip's index is at its end, so one that comes through a pipe or lies in another archive is held in memory. */
export const HELD_ZIP_BYTES_MAX = 512 * MIB;

/** How much of a file tells its format. */
export const SNIFF_BYTES = 64 * 1024;

export const CHUNK_BYTES = MIB / 2;

/** A thread takes 40 ms to start, and longer to warm up. YAML is some twenty times the work of JSON. */
export const THREADS_FROM_BYTES = { json: 24 * MIB, yaml: 3 * MIB };

/** With more, the main thread cannot fold as fast as they parse. */
export const THREADS_MAX = 4;

/** Enough that a thread does not run dry while the main one stores a thousand records. */
export const BATCHES_PER_THREAD = 6;

/** Further warnings of one sort are only counted. */
export const WARNINGS_NAMED_MAX = 5;

/** A paste is held in memory. `kubectl describe` of 10,000 pods prints about 40 MB. */
export const PASTE_BYTES_MAX = 128 * MIB;

/** How far back in the input an object without a UID is looked for. Up to twice as many are held, at 300 bytes each. */
export const NAMES_REMEMBERED_MAX = 100_000;

/** The batches that have been framed and not yet handed on. */
export const BATCHES_AHEAD_MAX = 16;

/** A value costs memory beyond its bytes, and a chunk can hold a hundred thousand that are tiny. */
export const FRAMES_PER_BATCH_MAX = 2000;

/** By how many a file's other values may outnumber those from Kubernetes a thousand times over. */
export const FOREIGN_VALUES_MAX = 500_000;

/** The writes of an audit log that are sorted in memory. The rest wait on disk, and are read back a block of each run at a time. */
export const WRITES_HELD_BYTES_MAX = 64 * MIB;
export const WRITES_PER_BLOCK = 64;

/** An Event expires without a write in the audit log: after an hour by default, and three on OpenShift. */
export const EVENT_STATE_AGE_MS_MAX = 6 * 3_600_000;

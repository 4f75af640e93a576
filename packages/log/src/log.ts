import type { LogRecord, Period } from "@jobclock/engine";

/** A place between two batches. Only the log that gave it can read it. */
export type Position = string;

/** Where each of a recorder's watches can go on from, under keys of the recorder's choice. */
export type ResumeVersions = Record<string, string>;

export interface Resume {
  cluster: string;
  /** Replaces all that the cluster had. */
  versions: ResumeVersions;
}

/** Records that were stored together: all of them or none. */
export interface Batch {
  records: LogRecord[];
  /** Each writer has a higher epoch than those before it. */
  epoch: number;
  /** The number of the first record. The others follow it one by one. */
  sequence: number;
  writtenAtMs: number;
  /** On files, the number of its segment: retention deletes the earliest eras whole. 0 on Kafka. */
  era: number;
  /** Read from here to get what comes after this batch. */
  position: Position;
}

/** A batch whose records `decodePayload` gives. */
export interface PackedBatch {
  payload: Buffer;
  count: number;
  position: Position;
}

export interface ReadOptions {
  /** By default, the oldest record that the log has. */
  after?: Position | undefined;
  /** Wait for new batches at the end, until this is aborted. */
  follow?: AbortSignal | undefined;
  /** A hint: the log may skip batches that were received wholly outside this period. */
  during?: Period | undefined;
  /** Hints: the log may skip the records of other clusters, and of that cluster's other namespaces. */
  cluster?: string | undefined;
  namespace?: string | undefined;
}

export interface WriterOptions {
  /** The cluster whose recorder this is. A shared log has one writer for each; a folder has one in all. */
  cluster?: string | undefined;
  /** The least epoch to write with, for a writer that was elected. */
  epoch?: number | undefined;
}

export interface LogWriter {
  readonly epoch: number;
  /** The versions last appended for this cluster, by any writer. Empty when the recorder has to list. */
  resumeVersions(cluster: string): ResumeVersions;
  /**
   * Resolves once the records are durable, with the batches as a reader will get them. `resume` is never stored
   * without the records. Calls are stored in the order they were made. If one fails, so do those that wait behind
   * it; nothing that was acknowledged is lost, and a later call may succeed.
   */
  append(records: LogRecord[], resume?: Resume): Promise<Batch[]>;
  /** Waits for appends under way, then lets the next writer in. */
  close(): Promise<void>;
}

export interface Retention {
  ageMsMax?: number | undefined;
  bytesMax?: number | undefined;
}

/** The oldest part of a log, which is past its retention. */
export interface Expired {
  /** When the first batch that stays was written. */
  beforeMs: number;
  /** Every batch that stays is of this era or a later one. */
  beforeEra: number;
  read(): AsyncIterable<Batch>;
  /** Deletes it, and puts these records in its place, in one step. */
  replaceWith(carried: AsyncIterable<LogRecord[]>): Promise<void>;
}

export interface Log {
  /** For messages. Holds no credentials. */
  readonly location: string;
  /** Where to keep what is derived from this log. Absent if it has no place on disk. */
  readonly cacheDirectory?: string | undefined;
  /** The records of one cluster and namespace come in the order they were appended. */
  read(options?: ReadOptions): AsyncIterable<Batch>;
  /** The whole log, for a reader that unpacks it on other threads. Absent on Kafka. */
  readPacked?(): AsyncIterable<PackedBatch>;
  /** False for a position from another log, or from a future that a restored backup does not have. */
  has(position: Position): Promise<boolean>;
  /** Changes when the past is rewritten, which puts caches out of date. */
  origin(): Promise<string>;
  /** Creates the log if need be. */
  openWriter(options?: WriterOptions): Promise<LogWriter>;
  /** For the holder of the writer only. Nothing expires by age while `nowMs` is unknown. Absent on Kafka. */
  expired?(retention: Retention, nowMs: number | undefined): Promise<Expired | undefined>;
  close(): Promise<void>;
}

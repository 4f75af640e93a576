import {
  DEFAULT_CLUSTER,
  type Fold,
  type Ledger,
  ledgerOf,
  type WorkloadFacts,
  type WorkloadId,
} from "@jobclock/engine";
import type { Batch, Log, LogWriter, ReadOptions, Retention } from "@jobclock/log";
import { CHECKPOINT_INTERVAL_MS, CHECKPOINT_PAUSE_FACTOR, CHECKPOINT_RECORDS, EXPIRY_INTERVAL_MS } from "../limits.ts";
import { Projector } from "../projector/projector.ts";
import type { Selection } from "../projector/selection.ts";
import type { Mark } from "../sqlite/checkpoint.ts";
import type { SqliteStore } from "../sqlite/sqlite-store.ts";
import { blameCache, type Cache, openCache, type Role } from "./cache.ts";
import { believedNowMs } from "./log-time.ts";
import { expire } from "./retention.ts";

export interface FoldedLogOptions {
  role: Role;
  /** For a writer. */
  retention?: Retention | undefined;
  /** The one that is recorded. Retention goes by its ticks, and a log that has no cache can skip the others. */
  cluster?: string | undefined;
  /** Ends the reading early. */
  signal?: AbortSignal | undefined;
}

/**
 * A log and all that follows from it. Open workloads are in `fold` and finished ones in `history`, never in both.
 * One SQLite transaction runs from each checkpoint to the next, so after a crash the two still agree.
 */
export class FoldedLog {
  /** To be read only. Its changes come through `onChange`. */
  readonly fold: Fold;
  readonly history: SqliteStore;
  readonly #log: Log;
  readonly #cache: Cache;
  readonly #retention: Retention | undefined;
  readonly #changeListeners = new Set<(ids: WorkloadId[], batch: Batch) => void>();
  readonly #retireListeners = new Set<(ids: WorkloadId[]) => void>();
  readonly #projector: Projector;
  #cluster: string | undefined;
  #recorded = DEFAULT_CLUSTER;
  #origin: string;
  #mark: Mark | undefined;
  #savedMark: Mark | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #failed = false;
  #unsavedRecords = 0;
  #lastCheckpoint = { atMs: performance.now(), tookMs: 0 };

  /** Restores the checkpoint and reads on to the end of the log. A writer opens the log's writer first. */
  static async open(log: Log, { role, retention, cluster, signal }: FoldedLogOptions): Promise<FoldedLog> {
    const origin = await log.origin();
    const folded = new FoldedLog(log, origin, await openCache(log, role), retention);
    if (log.cacheDirectory === undefined) folded.#cluster = cluster;
    folded.#recorded = cluster ?? DEFAULT_CLUSTER;
    try {
      await folded.catchUp(signal);
      await folded.#inTurn(() => folded.#expire());
      return folded;
    } catch (error) {
      await folded.close();
      throw error;
    }
  }

  /** The state at the cache's checkpoint, with nothing read from the log. */
  constructor(log: Log, origin: string, cache: Cache, retention?: Retention) {
    this.#log = log;
    this.#origin = origin;
    this.#cache = cache;
    this.#retention = retention;
    this.#mark = this.#savedMark = cache.mark;
    this.history = cache.history;
    this.history.database.exec("BEGIN");
    this.#projector = new Projector(this.history, { parts: cache.checkpoint.parts(), era: cache.mark?.era ?? 0 });
    this.fold = this.#projector.fold;
  }

  get position(): string | undefined {
    return this.#mark?.position;
  }

  /** After each batch, with the workloads that it touched. Returns the function that ends the subscription. */
  onChange(listener: (ids: WorkloadId[], batch: Batch) => void): () => void {
    this.#changeListeners.add(listener);
    return () => void this.#changeListeners.delete(listener);
  }

  /** When workloads have moved from `fold` to `history`. */
  onRetire(listener: (ids: WorkloadId[]) => void): () => void {
    this.#retireListeners.add(listener);
    return () => void this.#retireListeners.delete(listener);
  }

  /** Folds the log's next batch. */
  feed(batch: Batch): Promise<void> {
    return this.#inTurn(async () => {
      this.#apply(batch);
      if (this.#isCheckpointDue()) this.#checkpoint();
    });
  }

  /** The same writer, but an append also folds its records, once they are durable, and keeps up retention. */
  feeding(writer: LogWriter): LogWriter {
    let expiredAtMs = performance.now();
    return {
      epoch: writer.epoch,
      resumeVersions: (cluster) => writer.resumeVersions(cluster),
      close: () => writer.close(),
      append: async (records, resume) => {
        const batches = await writer.append(records, resume);
        const work = batches.map((batch) => this.feed(batch));
        if (performance.now() - expiredAtMs >= EXPIRY_INTERVAL_MS) {
          expiredAtMs = performance.now();
          work.push(this.#inTurn(() => this.#expire()));
        }
        // Not a UserError, which would tell the recorder to append the same records again.
        await Promise.all(work).catch((cause: Error) => Promise.reject(new Error(cause.message, { cause })));
        return batches;
      },
    };
  }

  /** Folds up to the end of the log, or until it is aborted. */
  catchUp(signal?: AbortSignal): Promise<void> {
    return this.#read(signal, false);
  }

  /** Folds what another process writes, until it is aborted. */
  follow(signal: AbortSignal): Promise<void> {
    return this.#read(signal, true);
  }

  factsOf(id: WorkloadId): WorkloadFacts | undefined {
    return this.#projector.factsOf(id);
  }

  workloads(selection?: Selection): Generator<WorkloadFacts> {
    return this.#projector.workloads(selection);
  }

  read(options: ReadOptions): AsyncIterable<Batch> {
    return this.#log.read(options);
  }

  /** As `workloads`, but quicker than drawing each: finished ones are stored. `withPolicy` gives other policies. */
  *ledgers(atMs: number, selection?: Selection): Generator<Ledger> {
    for (const facts of this.#projector.inMemory(selection)) {
      const ledger = ledgerOf(facts, atMs);
      if (ledger) yield ledger;
    }
    yield* this.history.ledgers(selection, atMs);
  }

  /** Saves a checkpoint. Close the writer first. */
  async close(): Promise<void> {
    await Promise.allSettled([this.#queue]);
    try {
      if (this.#failed || !this.#cache.isShared || this.#mark === this.#savedMark) return;
      this.#spill();
      this.#checkpoint();
    } finally {
      this.#cache.close();
    }
  }

  async #read(signal: AbortSignal | undefined, follows: boolean): Promise<void> {
    const options = { after: this.position, follow: follows ? signal : undefined, cluster: this.#cluster };
    for await (const batch of this.#log.read(options)) {
      if (signal?.aborted) return;
      await this.feed(batch);
    }
  }

  /** After one failure the state may be half changed, so all later work fails too, and nothing more is saved. */
  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work).catch((error) => {
      this.#failed = true;
      throw blameCache(this.#log, error);
    });
    this.#queue = done;
    return done;
  }

  #apply(batch: Batch): void {
    const { records, position, era } = batch;
    const { changed, retired } = this.#projector.apply(batch);
    this.#mark = { origin: this.#origin, position, era };
    this.#unsavedRecords += records.length;
    for (const listener of this.#changeListeners) listener(changed, batch);
    this.#announceRetired(retired);
  }

  #spill(): void {
    this.#announceRetired(this.#projector.spill().retired);
  }

  #announceRetired(retired: WorkloadId[]): void {
    if (retired.length > 0) for (const listener of this.#retireListeners) listener(retired);
  }

  #isCheckpointDue(): boolean {
    const sinceMs = performance.now() - this.#lastCheckpoint.atMs;
    if (sinceMs < this.#lastCheckpoint.tookMs * CHECKPOINT_PAUSE_FACTOR) return false;
    return sinceMs >= CHECKPOINT_INTERVAL_MS || this.#unsavedRecords >= CHECKPOINT_RECORDS;
  }

  #checkpoint(): void {
    const startedAtMs = performance.now();
    const changes = this.fold.takeUnsaved();
    if (this.#mark && this.#cache.isShared) this.#cache.checkpoint.save(changes, this.#mark);
    this.history.database.exec("COMMIT; BEGIN");
    this.#savedMark = this.#mark;
    this.#unsavedRecords = 0;
    this.#lastCheckpoint = { atMs: performance.now(), tookMs: performance.now() - startedAtMs };
  }

  async #expire(): Promise<void> {
    if (!this.#retention) return;
    const nowMs = believedNowMs(this.fold.vouched(this.#recorded), this.#retention.ageMsMax ?? 0);
    const expired = await this.#log.expired?.(this.#retention, nowMs);
    if (!expired || !this.#mark || this.#mark.era < expired.beforeEra) return;
    this.#spill();
    await expire(expired, this);
    this.#origin = await this.#log.origin();
    this.#mark = { ...this.#mark, origin: this.#origin };
    this.#checkpoint();
  }
}

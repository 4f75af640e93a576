import { DEFAULT_CLUSTER, type Fold, UserError, type WorkloadFacts, type WorkloadId } from "@jobclock/engine";
import type { Batch, Log, LogWriter, ReadOptions, Retention } from "@jobclock/log";
import { type Sheet, sheetsOf, type Window } from "@jobclock/projections/sheet";
import { type Summary, summariesOf } from "@jobclock/projections/summary";
import { EXPIRY_INTERVAL_MS, REDRAWN_AT_ONCE } from "../limits.ts";
import { believedNowMs } from "../projector/log-time.ts";
import { Projector } from "../projector/projector.ts";
import type { Selection } from "../projector/selection.ts";
import type { Mark } from "../sqlite/checkpoint.ts";
import { isDiskError } from "../sqlite/damage.ts";
import type { SqliteStore } from "../sqlite/sqlite-store.ts";
import { PipelinedStore } from "../threads/pipelined-store.ts";
import type { Cache, Role } from "./cache.ts";
import { Checkpointer } from "./checkpointer.ts";
import { blameCache, despiteDamage } from "./rebuild.ts";
import { putToRest } from "./resting.ts";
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

/** Not a UserError, which would tell the recorder to append the same records again. */
const fatalIfFailing = (work: Promise<unknown>): Promise<unknown> =>
  work.catch((cause: Error) => Promise.reject(new Error(cause.message, { cause })));

/** A log and all that follows from it. Open workloads are in `fold` and finished ones in `history`, never in both. */
export class FoldedLog {
  /** To be read only. Its changes come through `onChange`. */
  readonly fold: Fold;
  readonly history: SqliteStore;
  readonly #log: Log;
  readonly #cache: Cache;
  readonly #options: Omit<FoldedLogOptions, "role">;
  readonly #changeListeners = new Set<(ids: WorkloadId[], batch: Batch) => void>();
  readonly #retireListeners = new Set<(ids: WorkloadId[]) => void>();
  readonly #pipeline: PipelinedStore;
  readonly #projector: Projector;
  readonly #checkpointer: Checkpointer;
  #origin: string;
  #queue: Promise<unknown> = Promise.resolve();
  #failed = false;
  #isInBulk = false;

  /** Restores the checkpoint and reads on to the end of the log. A writer opens the log's writer first. */
  static open(log: Log, options: FoldedLogOptions): Promise<FoldedLog> {
    return despiteDamage(log, options.role, (cache) => FoldedLog.#caughtUp(log, cache, options));
  }

  /** Opens the log for `use`, and closes it afterwards. If the cache turns out damaged, `use` is called again. */
  static using<Result>(log: Log, role: Role, use: (folded: FoldedLog) => Result | Promise<Result>): Promise<Result> {
    return despiteDamage(log, role, async (cache) => {
      const folded = await FoldedLog.#caughtUp(log, cache, { role });
      try {
        return await use(folded);
      } finally {
        await folded.close();
      }
    });
  }

  static async #caughtUp(log: Log, cache: Cache, options: FoldedLogOptions): Promise<FoldedLog> {
    let folded: FoldedLog | undefined;
    try {
      folded = new FoldedLog(log, await log.origin(), cache, options);
      await folded.inBulk((bulk) => bulk.catchUp(options.signal));
      await folded.#expire();
      return folded;
    } catch (error) {
      await (folded ?? cache).close();
      throw error;
    }
  }

  /** The state at the cache's checkpoint, with nothing read from the log. */
  constructor(log: Log, origin: string, cache: Cache, options: Omit<FoldedLogOptions, "role"> = {}) {
    this.#log = log;
    this.#origin = origin;
    this.#cache = cache;
    this.#options = options;
    this.history = cache.history;
    this.#pipeline = new PipelinedStore(this.history);
    this.#projector = new Projector(this.#pipeline, { parts: cache.checkpoint.parts(), era: cache.mark?.era ?? 0 });
    this.fold = this.#projector.fold;
    this.#checkpointer = new Checkpointer(cache, this.fold, this.#pipeline);
  }

  get position(): string | undefined {
    return this.#checkpointer.mark?.position;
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
      const { records, position, era } = batch;
      const { changed, retired } = this.#projector.apply(batch, this.#isInBulk);
      for (const listener of this.#changeListeners) listener(changed, batch);
      this.#announceRetired(retired);
      await this.#advance({ origin: this.#origin, position, era }, records.length);
    });
  }

  /**
   * The same writer, but an append also folds its records, once they are durable, and keeps up retention. While the
   * disk has no room for a checkpoint, it refuses appends as it does when the log has none.
   */
  feeding(writer: LogWriter): LogWriter {
    let expiredAtMs = performance.now();
    const expireIfDue = async () => {
      if (performance.now() - expiredAtMs < EXPIRY_INTERVAL_MS) return;
      expiredAtMs = performance.now();
      await this.#expire();
    };
    return {
      epoch: writer.epoch,
      resumeVersions: (cluster) => writer.resumeVersions(cluster),
      close: () => writer.close(),
      append: async (records, resume) => {
        if (this.#checkpointer.refusal) await this.#demandRoom();
        const batches = await writer.append(records, resume);
        await fatalIfFailing(Promise.all([...batches.map((batch) => this.feed(batch)), expireIfDue()]));
        return batches;
      },
    };
  }

  /** Lets a second thread help while `work` folds much. Nobody may read `history` meanwhile. */
  async inBulk(work: (folded: FoldedLog) => Promise<void>): Promise<void> {
    this.#pipeline.open();
    this.#isInBulk = true;
    try {
      await work(this).finally(() => this.#failed || this.redrawPostponed());
    } finally {
      this.#isInBulk = false;
      this.#pipeline.close();
    }
  }

  /** Work in bulk leaves summaries out of date until its end, and so can a checkpoint that it made. */
  redrawPostponed(): Promise<void> {
    return this.#inTurn(async () => {
      const { mark } = this.#checkpointer;
      const ids = this.#pipeline.postponed();
      for (let from = 0; mark && from < ids.length; from += REDRAWN_AT_ONCE) {
        this.#projector.redraw(ids.slice(from, from + REDRAWN_AT_ONCE));
        await this.#advance({ ...mark }, REDRAWN_AT_ONCE);
      }
      await this.#pipeline.drain();
    });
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

  /** What lists and reports rest on. One that was stored before it had ended by `atMs` is drawn again. */
  *summaries(atMs: number): Generator<Summary> {
    yield* summariesOf(this.#projector.inMemory(), atMs);
    for (const stored of this.history.summaries()) {
      const facts = (stored.endedAtMs ?? Infinity) > atMs && this.factsOf(stored);
      yield* facts ? summariesOf([facts], atMs) : [stored];
    }
  }

  /** What reports read: every workload, drawn up to `atMs`. The window only spares reading. */
  *sheets(atMs: number, window: Window): Generator<Sheet> {
    yield* sheetsOf(summariesOf(this.#projector.inMemory(), atMs));
    yield* this.history.sheets(window, { atMsIn: () => atMs, factsOf: (id) => this.factsOf(id) });
  }

  /** Saves a checkpoint. Close the writer first. */
  async close(): Promise<void> {
    await Promise.allSettled([this.#queue]);
    try {
      if (this.#failed || !this.#cache.isShared || !this.#checkpointer.hasNews) return;
      this.#spill();
      if (this.#checkpointer.mark) putToRest(this, this.#cache.checkpoint, this.#checkpointer.mark);
      this.#checkpointer.save();
    } finally {
      this.#cache.close();
    }
  }

  async #read(signal: AbortSignal | undefined, follows: boolean): Promise<void> {
    const cluster = this.#log.cacheDirectory === undefined ? this.#options.cluster : undefined;
    const options = { after: this.position, follow: follows ? signal : undefined, cluster };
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

  async #advance(mark: Mark, records: number): Promise<void> {
    const isDue = this.#checkpointer.advance(mark, records);
    if (this.#isInBulk) await (isDue ? this.#pipeline.drain() : this.#pipeline.catchUp());
    if (isDue) this.#checkpointer.save();
  }

  #spill(): void {
    this.#announceRetired(this.#projector.spill().retired);
  }

  #announceRetired(retired: WorkloadId[]): void {
    if (retired.length > 0) for (const listener of this.#retireListeners) listener(retired);
  }

  async #demandRoom(): Promise<void> {
    await fatalIfFailing(this.#expire().then(() => this.#inTurn(async () => this.#checkpointer.save())));
    const { refusal } = this.#checkpointer;
    if (refusal) throw new UserError(`cannot write to the cache ${this.#log.cacheDirectory}: ${refusal.message}`);
  }

  #expire(): Promise<void> {
    const { retention, cluster = DEFAULT_CLUSTER } = this.#options;
    return this.#inTurn(async () => {
      const { mark } = this.#checkpointer;
      if (!retention || !mark) return;
      const nowMs = believedNowMs(this.fold.vouched(cluster), retention.ageMsMax ?? 0);
      const expired = await this.#log.expired?.(retention, nowMs);
      if (!expired || mark.era < expired.beforeEra) return;
      this.#spill();
      // With no room for what is carried, nothing has been deleted, and the next attempt may find some.
      await expire(expired, this).catch((error) => isDiskError(error) || Promise.reject(error));
      this.#origin = await this.#log.origin();
      this.#checkpointer.mark = { ...mark, origin: this.#origin };
      this.#checkpointer.save();
    });
  }
}

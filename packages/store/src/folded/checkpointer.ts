import type { Fold } from "@jobclock/engine";
import { CHECKPOINT_INTERVAL_MS, CHECKPOINT_PAUSE_FACTOR, CHECKPOINT_RECORDS, UNSAVED_WRITES_MAX } from "../limits.ts";
import type { Mark } from "../sqlite/checkpoint.ts";
import type { PipelinedStore } from "../threads/pipelined-store.ts";
import type { Cache } from "./cache.ts";

export const isDiskError = (error: unknown): boolean =>
  /^(SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT)/.test(String((error as { code?: unknown }).code));

/** Saves a fold with the workloads that have left it. One SQLite transaction runs from each checkpoint to the next. */
export class Checkpointer {
  /** How far the fold has come. Undefined before its first batch. */
  mark: Mark | undefined;
  /** Why the disk did not take the last checkpoint. All of that is still in memory, and goes with the next. */
  refusal: Error | undefined;
  readonly #cache: Cache;
  readonly #fold: Fold;
  readonly #pipeline: PipelinedStore;
  #savedMark: Mark | undefined;
  #unsavedRecords = 0;
  #last = { atMs: performance.now(), tookMs: 0 };

  constructor(cache: Cache, fold: Fold, pipeline: PipelinedStore) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#fold = fold;
    this.mark = cache.mark;
    this.#savedMark = cache.mark;
    cache.history.sql.begin();
  }

  get hasNews(): boolean {
    return this.mark !== this.#savedMark;
  }

  /** After each batch. */
  advance(mark: Mark, records: number): void {
    this.mark = mark;
    this.#unsavedRecords += records;
    if (this.#isDue()) this.save();
  }

  save(): void {
    this.#pipeline.flush();
    const startedAtMs = performance.now();
    const changes = this.#fold.takeUnsaved();
    if (this.mark && this.#cache.isShared) this.#cache.checkpoint.save(changes, this.mark);
    try {
      this.#cache.commit();
      this.#savedMark = this.mark;
      this.refusal = undefined;
    } catch (error) {
      if (!this.#cache.isShared || !isDiskError(error)) throw error;
      this.refusal = error as Error;
    }
    this.#cache.history.sql.begin();
    this.#unsavedRecords = 0;
    this.#last = { atMs: performance.now(), tookMs: performance.now() - startedAtMs };
  }

  #isDue(): boolean {
    if (!this.refusal && this.#cache.history.sql.unsavedWrites >= UNSAVED_WRITES_MAX) return true;
    const sinceMs = performance.now() - this.#last.atMs;
    if (sinceMs < this.#last.tookMs * CHECKPOINT_PAUSE_FACTOR) return false;
    return sinceMs >= CHECKPOINT_INTERVAL_MS || this.#unsavedRecords >= CHECKPOINT_RECORDS;
  }
}

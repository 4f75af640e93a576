import type { Fold } from "@jobclock/engine";
import {
  CHECKPOINT_INTERVAL_MS,
  CHECKPOINT_OBJECTS,
  CHECKPOINT_PAUSE_FACTOR,
  CHECKPOINT_RECORDS,
  CHECKPOINT_SLICE_OBJECTS,
  UNSAVED_WRITES_MAX,
} from "../limits.ts";
import type { Mark } from "../sqlite/checkpoint.ts";
import { isDiskError } from "../sqlite/damage.ts";
import type { PipelinedStore } from "../threads/pipelined-store.ts";
import type { Cache } from "./cache.ts";

/** Saves a fold with the workloads that have left it. One SQLite transaction runs from each checkpoint to the next. */
export class Checkpointer {
  /** How far the fold has come. Undefined before its first batch. */
  mark: Mark | undefined;
  /** Why the disk did not take the last checkpoint. All of that is still in memory, and goes with the next. */
  refusal: Error | undefined;
  readonly #cache: Cache;
  readonly #fold: Fold;
  readonly #pipeline: PipelinedStore;
  #unsavedRecords = 0;
  #isUnderWay = false;
  /** On the checkpoint that is under way. */
  #spentMs = 0;
  #last = { atMs: performance.now(), tookMs: 0 };

  constructor(cache: Cache, fold: Fold, pipeline: PipelinedStore) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#fold = fold;
    this.mark = cache.mark;
    cache.history.sql.begin();
  }

  /** Since the cache was opened. Also just after a checkpoint, which does not ready it for reports as closing does. */
  get hasNews(): boolean {
    return this.mark !== this.#cache.mark;
  }

  /**
   * After each batch. Tells whether it is time to `save`. A large checkpoint is spread over batches, so that it holds none
   * up for long. A slice outruns what a batch changes.
   */
  advance(mark: Mark, records: number): boolean {
    this.mark = mark;
    this.#unsavedRecords += records;
    this.#isUnderWay ||= this.#fold.unsavedCount >= CHECKPOINT_OBJECTS;
    if (!this.refusal && this.#cache.history.sql.unsavedWrites >= UNSAVED_WRITES_MAX) return true;
    if (!this.#isUnderWay && !this.#isDue()) return false;
    const sliceObjects = 2 * records + CHECKPOINT_SLICE_OBJECTS;
    if (this.#fold.unsavedCount <= sliceObjects) return true;
    this.#saveParts(sliceObjects);
    return false;
  }

  save(): void {
    this.#pipeline.flush();
    this.#saveParts(Infinity);
    if (this.mark && this.#cache.isShared) this.#cache.checkpoint.saveMark(this.mark);
    const startedAtMs = performance.now();
    try {
      this.#cache.commit();
      this.refusal = undefined;
    } catch (error) {
      if (!this.#cache.isShared || !isDiskError(error)) throw error;
      this.refusal = error as Error;
    }
    this.#cache.history.sql.begin();
    this.#unsavedRecords = 0;
    this.#last = { atMs: performance.now(), tookMs: this.#spentMs + performance.now() - startedAtMs };
    this.#spentMs = 0;
    this.#isUnderWay = false;
  }

  #saveParts(objects: number): void {
    const startedAtMs = performance.now();
    const changes = this.#fold.takeUnsaved(objects);
    if (this.mark && this.#cache.isShared) this.#cache.checkpoint.saveParts(changes);
    this.#spentMs += performance.now() - startedAtMs;
  }

  #isDue(): boolean {
    const sinceMs = performance.now() - this.#last.atMs;
    if (sinceMs < this.#last.tookMs * CHECKPOINT_PAUSE_FACTOR) return false;
    return sinceMs >= CHECKPOINT_INTERVAL_MS || this.#unsavedRecords >= CHECKPOINT_RECORDS;
  }
}

import {
  type Archive,
  Fold,
  type LogRecord,
  type Observation,
  observe,
  type SavedPart,
  type WorkloadFacts,
  type WorkloadId,
  workloadKey,
} from "@jobclock/engine";
import { QUIET_RECORDS, UNATTACHED_AGE_MS_MAX } from "../limits.ts";
import { Activity, type LogTime } from "./activity.ts";
import { LateEvidence } from "./late-evidence.ts";
import { isSelected, type Selection } from "./selection.ts";
import type { WorkloadStore } from "./store.ts";
import { startsSweep } from "./ticks.ts";

export interface Projected {
  /** The workloads that records touched, and objects that may have passed for one until now. */
  changed: WorkloadId[];
  /** The workloads that have moved from memory to the store. */
  retired: WorkloadId[];
}

/** As much of a log's `Batch` as a projector reads. */
export interface Records {
  records: LogRecord[];
  writtenAtMs?: number;
  era?: number;
}

/**
 * Folds records, and alone decides what stays in memory. It goes by the log's time:
 * - A workload that has ended moves to the store once it has been quiet for a while.
 * - It comes back for a record about it, and for late evidence that changes its ledger.
 * - At each cluster's first tick of an hour, what belongs to no workload and is a day old is pruned.
 * - Where there are no ticks, what pods held some hours ago moves to the store.
 */
export class Projector {
  /** The workloads in memory. Only the projector changes it. */
  readonly fold: Fold;
  readonly #store: WorkloadStore;
  readonly #lateEvidence = new LateEvidence();
  readonly #activity = new Activity();
  readonly #now: LogTime = { records: 0, lastTickMs: 0, receivedMs: 0, era: 0 };
  #allocationsDueAtRecord = QUIET_RECORDS;
  #news: Projected = { changed: [], retired: [] };

  /** With `saved`, the parts of a checkpoint and the era that it reaches to, the fold notes what changes. */
  constructor(store: WorkloadStore, saved?: { parts: Iterable<SavedPart>; era: number }) {
    const archive: Archive = {
      put: (facts, keys) => store.put(facts, keys, this.#activity.eraOf(facts) ?? this.#now.era),
      peek: (key) => store.peek(key),
      take: (key) => store.take(key),
      allocationsOf: store.allocationsOf?.bind(store),
    };
    this.#store = store;
    this.#now.era = saved?.era ?? 0;
    this.fold = new Fold(archive, saved?.parts);
    this.#activity.touch(this.fold.workloads(), this.#now);
  }

  /**
   * Each batch of a file that goes back in time bears on all waits since. With `postpones`, they are not drawn again for
   * each, and their stored summaries are out of date until `redraw`.
   */
  apply({ records, writtenAtMs = 0, era = 0 }: Records, postpones = false): Projected {
    this.#now.era = era;
    for (const record of records) {
      this.#lateEvidence.note(record, writtenAtMs, this.fold);
      this.merge(observe(record));
    }
    if (postpones) this.#lateEvidence.postpone(this.#store);
    this.#recallOutdated();
    return this.settle();
  }

  /** Takes these out of the store, and puts them back as they are now. */
  redraw(ids: WorkloadId[]): Projected {
    for (const id of ids) this.fold.recall(id);
    this.#noteChanged();
    this.#noteRetired(this.fold.retire(ids));
    return this.#takeNews();
  }

  /** One step of `apply`, for an input that other threads have observed. Call `settle` from time to time. */
  merge(seen: Observation): void {
    const isSweepDue = seen.type === "TICK" && startsSweep(seen, this.fold);
    this.fold.merge(seen);
    this.#now.records++;
    this.#now.receivedMs = Math.max(this.#now.receivedMs, seen.atMs ?? 0);
    if (seen.type !== "TICK") return;
    this.#now.lastTickMs = seen.atMs;
    if (isSweepDue) this.#sweep(seen.cluster, seen.atMs - UNATTACHED_AGE_MS_MAX);
  }

  /** Retires the workloads that have gone quiet, and gives all that has happened since the last call. */
  settle(): Projected {
    this.#noteChanged();
    const quiet = this.#activity.quietAt(this.#now);
    this.#noteRetired(this.fold.retire(quiet));
    this.#activity.drop(quiet);
    if (this.#now.records >= this.#allocationsDueAtRecord) this.#retireAllocations();
    this.#now.receivedMs = 0;
    return this.#takeNews();
  }

  /** Retires all that has ended, quiet or not, as when the input is over. No ledger depends on when this is called. */
  spill(): Projected {
    this.#noteChanged();
    this.#noteRetired(this.fold.retire());
    this.#retireAllocations();
    return this.#takeNews();
  }

  /** In memory or in the store. The result may share structure with the state: use it before the next record. */
  factsOf(id: WorkloadId): WorkloadFacts | undefined {
    const inMemory = this.fold.factsOf(id);
    if (inMemory) return inMemory;
    const stored = this.#store.peek(workloadKey(id));
    return stored?.uid === id.uid ? this.fold.withContext(stored) : undefined;
  }

  *inMemory(selection: Selection = {}): Generator<WorkloadFacts> {
    for (const id of this.fold.workloads()) {
      const facts = this.fold.factsOf(id);
      if (facts && isSelected(facts, selection)) yield facts;
    }
  }

  *workloads(selection: Selection = {}): Generator<WorkloadFacts> {
    yield* this.inMemory(selection);
    for (const facts of this.#store.workloads(selection)) {
      if (isSelected(facts, selection)) yield this.fold.withContext(facts);
    }
  }

  /** All that has ended leaves first, so that what pruning takes from it does not depend on earlier spills. */
  #sweep(cluster: string, beforeMs: number): void {
    for (const id of this.#store.postponed?.() ?? []) this.fold.recall(id);
    this.#recallOutdated();
    this.#noteChanged();
    this.#noteRetired(this.fold.retire(this.fold.workloads().filter((id) => id.cluster === cluster)));
    this.#noteRetired(this.fold.prune(cluster, beforeMs));
  }

  /** It looks at all that are in memory, so the next time waits for as many records. */
  #retireAllocations(): void {
    this.#allocationsDueAtRecord = this.#now.records + Math.max(this.fold.retireAllocations(), QUIET_RECORDS);
  }

  #recallOutdated(): void {
    for (const id of this.#lateEvidence.take(this.#store)) this.fold.recall(id);
  }

  #noteChanged(): void {
    const changed = this.fold.takeChanged();
    this.#activity.touch(changed, this.#now);
    this.#news.changed = this.#news.changed.concat(changed);
  }

  #noteRetired(retired: WorkloadId[]): void {
    this.#activity.drop(retired);
    this.#news.retired = this.#news.retired.concat(retired);
  }

  #takeNews(): Projected {
    const { changed, retired } = this.#news;
    this.#news = { changed: [], retired: [] };
    // A record after a sweep can have brought one back.
    return { changed, retired: retired.filter((id) => !this.fold.has(id)) };
  }
}

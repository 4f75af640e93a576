import {
  Fold,
  type Observation,
  type WorkloadFacts,
  type WorkloadId,
  withPreemptors,
  workloadKey,
} from "@jobclock/engine";
import { PackedArchive } from "./packed-archive.ts";

/** Packing takes time, so it starts only when the fold has about 200 MB. */
const PACE = { firstAfterRecords: 400_000, thenEveryRecords: 50_000 };

/** A fold for one pass over an input. It keeps nothing on disk, and packs finished workloads once there are many. */
export class PackingFold {
  readonly #archive = new PackedArchive();
  readonly #thenEveryRecords: number;
  #recordsToPacking: number;
  readonly fold = new Fold(this.#archive);

  constructor({ firstAfterRecords, thenEveryRecords } = PACE) {
    this.#recordsToPacking = firstAfterRecords;
    this.#thenEveryRecords = thenEveryRecords;
  }

  merge(seen: Observation): void {
    this.fold.merge(seen);
    if (--this.#recordsToPacking > 0) return;
    this.fold.retire();
    this.#recordsToPacking = this.#thenEveryRecords;
  }

  factsOf(id: WorkloadId): WorkloadFacts | undefined {
    const inMemory = this.fold.factsOf(id);
    const packed = inMemory ? undefined : this.#archive.peek(workloadKey(id));
    const facts = packed?.uid === id.uid ? this.fold.withContext(packed) : inMemory;
    return facts && this.#completed(facts);
  }

  *[Symbol.iterator](): Generator<WorkloadFacts> {
    for (const id of this.fold.workloads()) yield this.factsOf(id) as WorkloadFacts;
    for (const facts of this.#archive.workloads()) yield this.#completed(this.fold.withContext(facts));
  }

  #completed(facts: WorkloadFacts): WorkloadFacts {
    return this.#archive.isEmpty ? facts : withPreemptors(facts, (id) => this.#archive.peek(workloadKey(id)));
  }
}

import type { Fold, Observation, WorkloadFacts, WorkloadId } from "@jobclock/engine";
import { Projector } from "../projector/projector.ts";
import { MemoryStore } from "./memory-store.ts";

/** Packing takes time, so it starts only when the fold has about 200 MB. */
const PACE = { firstAfterRecords: 400_000, thenEveryRecords: 50_000 };

/** A projector for one pass over an input. It keeps nothing on disk, and packs finished workloads once there are many. */
export class PackingFold {
  readonly projector = new Projector(new MemoryStore());
  readonly fold: Fold = this.projector.fold;
  readonly #thenEveryRecords: number;
  #recordsToPacking: number;

  constructor({ firstAfterRecords, thenEveryRecords } = PACE) {
    this.#recordsToPacking = firstAfterRecords;
    this.#thenEveryRecords = thenEveryRecords;
  }

  merge(seen: Observation): void {
    this.projector.merge(seen);
    if (--this.#recordsToPacking > 0) return;
    this.projector.settle();
    this.#recordsToPacking = this.#thenEveryRecords;
  }

  factsOf(id: WorkloadId): WorkloadFacts | undefined {
    return this.projector.factsOf(id);
  }

  [Symbol.iterator](): Generator<WorkloadFacts> {
    return this.projector.workloads();
  }
}

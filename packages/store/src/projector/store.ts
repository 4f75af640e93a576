import type { AllocationArchive, WorkloadFacts, WorkloadId } from "@jobclock/engine";
import type { Selection } from "./selection.ts";

/** What a stored summary took from outside its workload: the ticks and gaps of its life, or who held what it waited for. */
export type Dependence = "coverage" | "holders";

/** Where a projector keeps the workloads that have left its memory. `contract.ts` tests what each one promises. */
export interface WorkloadStore {
  /** Replaces an earlier put. `era` is that of the batch that last touched the workload, and retention goes by it. */
  put(facts: WorkloadFacts, keys: string[], era: number): void;
  /** By any key that it was put with. */
  peek(key: string): WorkloadFacts | undefined;
  /** As `peek`, but the workload leaves the store: none is ever both in memory and here. */
  take(key: string): WorkloadFacts | undefined;
  /** Absent if what pods held is to stay in memory. */
  allocationsOf?(cluster: string): AllocationArchive;
  /** Those whose stored summaries depend on what happened after an instant. */
  dependentsOf(dependence: Dependence, cluster: string, afterMs: number): WorkloadId[];
  /** Marks those that depend on holders after an instant. The marks are saved with the store. */
  postpone?(cluster: string, afterMs: number): void;
  /** The marked ones, all of which the caller takes. */
  postponed?(): WorkloadId[];
  /** The selection only spares reading: more may come. */
  workloads(selection?: Selection): Iterable<WorkloadFacts>;
}

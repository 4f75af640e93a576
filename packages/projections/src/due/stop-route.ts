import { adapterOf, type Ledger, type StopMeans } from "@jobclock/engine";

/** One write that would stop a workload: to itself, or to what admits it. */
export interface StopRoute {
  means: StopMeans;
  through: "workload" | "admission";
}

/**
 * How a workload is stopped, or the reason why it cannot be. `isAdmittedWhole` says that its admission is the whole
 * workload's, and not one pod's.
 */
export function stopRouteOf(ledger: Ledger, isAdmittedWhole: boolean): StopRoute | string {
  const own = adapterOf(ledger)?.controls?.stop ?? "its kind cannot be suspended";
  const queue = isAdmittedWhole && ledger.admission && adapterOf(ledger.admission)?.controls?.stop;
  const isFinal = typeof own === "object" && own.isFinal;
  // A queue would undo a suspension of what it has admitted.
  if (typeof queue === "object" && !isFinal) return { means: queue, through: "admission" };
  return typeof own === "string" ? own : { means: own, through: "workload" };
}

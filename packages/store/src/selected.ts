import type { WorkloadFacts } from "@jobclock/engine";
import type { FoldedLog } from "./folded-log.ts";
import { isSelected, type Selection } from "./selection.ts";

/** The workloads that `--cluster`, `--namespace` and `--workload` name. */
export function* selectedIn(folded: FoldedLog, selection: Selection): Generator<WorkloadFacts> {
  const { cluster, namespace, workload } = selection;
  for (const facts of folded.workloads({ cluster, namespace, name: workload?.split("/").at(-1) }))
    if (isSelected(facts, selection)) yield facts;
}

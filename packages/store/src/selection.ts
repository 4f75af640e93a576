import type { WorkloadFacts } from "@jobclock/engine";

export interface Selection {
  cluster?: string;
  namespace?: string;
  workload?: string;
}

export function isSelected(facts: WorkloadFacts, { cluster, namespace, workload }: Selection): boolean {
  const [root] = facts.objects;
  if (!root || (cluster ?? facts.cluster) !== facts.cluster || (namespace ?? root.namespace) !== root.namespace) {
    return false;
  }
  const names = [root.name, root.uid, `${root.namespace}/${root.name}`, `${root.kind}/${root.name}`];
  return workload === undefined || names.some((name) => name.toLowerCase() === workload.toLowerCase());
}

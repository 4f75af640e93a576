import type { WorkloadFacts } from "@jobclock/engine";

/** Every field that is given must hold. */
export interface Selection {
  cluster?: string | undefined;
  namespace?: string | undefined;
  /** NAME, KIND/NAME, NAMESPACE/NAME, a UID, or the KIND/NAME of an owner. */
  workload?: string | undefined;
  /** A hint: a store may skip the workloads that had ended before this. */
  sinceMs?: number | undefined;
  /** A hint: a store may skip the workloads that were created after this. */
  untilMs?: number | undefined;
  /** A hint: a store may skip the workloads that no batch of this era, or of a later one, has touched. */
  sinceEra?: number | undefined;
}

export function isSelected(facts: WorkloadFacts, { cluster, namespace, workload }: Selection): boolean {
  const [root] = facts.objects;
  if (!root || (cluster ?? facts.cluster) !== facts.cluster || (namespace ?? root.namespace) !== root.namespace) {
    return false;
  }
  if (workload === undefined) return true;
  const names = [root.name, root.uid, `${root.namespace}/${root.name}`, `${root.kind}/${root.name}`];
  const owner = facts.above ?? root.owner;
  if (owner) names.push(`${owner.kind}/${owner.name}`);
  return names.some((name) => name.toLowerCase() === workload.toLowerCase());
}

import type { Registry } from "../kinds/registry.ts";
import { BUILT_IN_KINDS } from "../kinds/table.ts";
import { compareText, sumOf } from "../model/collections.ts";
import type { WorkloadId } from "../model/facts.ts";
import { eventsOf, type Identity, type ObjectFacts, type PodFacts, type WorkloadFacts } from "../model/facts.ts";
import type { Period } from "../model/ledger.ts";
import { HOLDERS_MAX } from "../model/limits.ts";
import type { DeviceAllocation, Neighbours } from "../model/neighbours.ts";
import type { Placement } from "../model/pod.ts";
import { earliest, latest } from "../model/time.ts";
import { holdingsAround } from "./device-allocations.ts";
import type { ClusterState } from "./state.ts";

type Requirement = NonNullable<NonNullable<Placement["nodeTerms"]>[number]["matchExpressions"]>[number];

function meets(value: string | undefined, { operator, values = [] }: Requirement): boolean {
  if (operator === "In") return value !== undefined && values.includes(value);
  if (operator === "NotIn") return value === undefined || !values.includes(value);
  if (operator === "Gt") return Number(value) > Number(values[0]);
  if (operator === "Lt") return Number(value) < Number(values[0]);
  return (value !== undefined) === (operator === "Exists");
}

/** Of a node that the input lacks only the name is known, so no other label can rule it out. */
function couldUse(cluster: ClusterState, { nodeSelector = {}, nodeTerms }: Placement, node: string): boolean {
  const known = cluster.nodeLabels.get(node);
  const holds = (requirement: Requirement) => {
    if (known) return meets(known[requirement.key ?? ""], requirement);
    return requirement.key !== "kubernetes.io/hostname" || meets(node, requirement);
  };
  for (const key in nodeSelector) if (!holds({ key, operator: "In", values: [nodeSelector[key] ?? ""] })) return false;
  const fits = nodeTerms?.some(
    ({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.every(holds) && matchFields.every((requirement) => meets(node, requirement)),
  );
  return fits ?? true;
}

const wordsOf = (object: ObjectFacts): (string | undefined)[] => [
  ...object.history.map((run) => run.message),
  ...eventsOf(object).map((event) => event.message),
];

interface Want extends Period {
  resource: string;
  placement: Placement;
}

/** The accelerators that the scheduler said were short, once for each distinct choice of nodes. */
function wantsOf(objects: ObjectFacts[]): Want[] {
  const wants = new Map<string, Want>();
  for (const pod of objects as PodFacts[]) {
    const placement = pod.head?.placement;
    for (const resource in placement?.accelerators) {
      if (!placement || !wordsOf(pod).some((words) => words?.includes(`Insufficient ${resource}`))) continue;
      const placedAtMs = pod.history.find(({ snapshot }) => snapshot.node !== undefined)?.snapshot.scheduledAtMs;
      const toMs = earliest([placedAtMs, pod.deletedAtMs, pod.gone?.atMs]) ?? Infinity;
      const key = JSON.stringify([resource, placement.nodeSelector, placement.nodeTerms]);
      const known = wants.get(key);
      const fromMs = Math.min(pod.createdAtMs ?? 0, known?.fromMs ?? Infinity);
      wants.set(key, { resource, placement, fromMs, toMs: Math.max(toMs, known?.toMs ?? 0) });
    }
  }
  return [...wants.values()];
}

function holdersFor(cluster: ClusterState, objects: ObjectFacts[], remembered: DeviceAllocation[]): DeviceAllocation[] {
  const wants = wantsOf(objects);
  if (!wants.length) return [];
  const own = new Set(objects.map((object) => object.uid));
  const holders: DeviceAllocation[] = [];
  const consider = (holding: DeviceAllocation) => {
    const { fromMs, toMs = Infinity, accelerators, node } = holding;
    const isInTheWay = (want: Want) =>
      fromMs < want.toMs &&
      toMs > want.fromMs &&
      accelerators[want.resource] &&
      couldUse(cluster, want.placement, node);
    if (wants.some(isInTheWay) && !own.has(holding.uid)) holders.push(holding);
  };
  const [fromMs, toMs] = [earliest(wants.map((want) => want.fromMs)) ?? 0, latest(wants.map((want) => want.toMs)) ?? 0];
  holdingsAround(cluster, { fromMs, toMs }).forEach(consider);
  for (const holding of remembered) if (!cluster.holdings.has(holding.uid)) consider(holding);
  return holders
    .map((holding) => ({ holding, size: sumOf(Object.values(holding.accelerators), Number) }))
    .sort((a, b) => b.size - a.size || a.holding.fromMs - b.holding.fromMs || compareText(a.holding.uid, b.holding.uid))
    .slice(0, HOLDERS_MAX)
    .map(({ holding }) => holding);
}

type FindObject = (uid: string) => Identity | undefined;

function preemptorsOf(objects: ObjectFacts[], remembered: Neighbours | undefined, find: FindObject, kinds: Registry) {
  const uids = new Set(
    objects.flatMap((object) => (object.kind === "Pod" ? [] : wordsOf(object).map(kinds.preemptorIn))),
  );
  return [...uids].sort().flatMap((uid) => {
    const known = remembered?.preemptors.find((other) => other.uid === uid) ?? (uid && find(uid));
    return known ? [{ uid: known.uid, kind: known.kind, namespace: known.namespace, name: known.name }] : [];
  });
}

/** Who held the accelerators that a workload waited for, and whom it was preempted for. */
export function neighboursOf(cluster: ClusterState, objects: ObjectFacts[]): Neighbours | undefined {
  const remembered = objects[0]?.neighbours;
  const holders = holdersFor(cluster, objects, remembered?.holders ?? []);
  const preemptors = preemptorsOf(objects, remembered, (uid) => cluster.objects.get(uid), cluster.kinds);
  return holders.length || preemptors.length ? { holders, preemptors } : undefined;
}

/** Adds the preemptors that the workload's own fold did not have, since it saw only some namespaces. */
export function withPreemptors(
  facts: WorkloadFacts,
  workloadWith: (id: WorkloadId) => WorkloadFacts | undefined,
  kinds = BUILT_IN_KINDS,
): WorkloadFacts {
  const find = (uid: string) =>
    workloadWith({ cluster: facts.cluster, uid })?.objects.find((object) => object.uid === uid);
  const preemptors = preemptorsOf(facts.objects, facts.neighbours, find, kinds);
  return preemptors.length ? { ...facts, neighbours: { holders: facts.neighbours?.holders ?? [], preemptors } } : facts;
}

import { disruptionIn } from "../context/messages/disruption.ts";
import type { Registry } from "../kinds/registry.ts";
import { BUILT_IN_KINDS } from "../kinds/table.ts";
import type { EventFact, ObjectFacts, WorkloadFacts, WorkloadId } from "../model/facts.ts";
import type { Neighbours, Preemptor } from "../model/neighbours.ts";
import { allocationOf } from "./archived-allocations.ts";
import { workloadAbove, workloadOf } from "./pod-allocation.ts";
import { contextReferredTo, hostsOf } from "./references.ts";
import type { ClusterState } from "./state.ts";
import { lineOf } from "./survey/line.ts";
import { surveyOf } from "./survey/survey.ts";
import { waitsOf } from "./survey/waits.ts";

function schedulersPreemptorIn({ signal, message }: EventFact): string | undefined {
  const disruption = signal.did === "mark-for-deletion" ? disruptionIn(message) : undefined;
  return disruption?.by === "scheduler" ? disruption.uid : undefined;
}

/** The UIDs that messages give of those for whom the workload, or one of its pods, had to make room. */
function preemptorUidsIn(objects: ObjectFacts[], kinds: Registry): string[] {
  const uids: string[] = [];
  const add = (uid: string | undefined) => uid !== undefined && uids.push(uid);
  for (const { kind, history, events = [] } of objects) {
    if (kind === "Pod") for (const event of events) add(schedulersPreemptorIn(event));
    else for (const { message } of [...events, ...history]) add(kinds.preemptorIn(message));
  }
  return uids.length > 1 ? [...new Set(uids)].sort() : uids;
}

type Find = (uid: string) => Omit<Preemptor, "uid"> | undefined;

function preemptorsOf(
  objects: ObjectFacts[],
  known: Preemptor[] | undefined,
  find: Find,
  kinds: Registry,
): Preemptor[] {
  return preemptorUidsIn(objects, kinds).flatMap((uid) => {
    const other = known?.find((preemptor) => preemptor.uid === uid) ?? find(uid);
    return other ? { uid, kind: other.kind, namespace: other.namespace, name: other.name } : [];
  });
}

function findIn(cluster: ClusterState, uid: string): ReturnType<Find> {
  const object = cluster.objects.get(uid);
  if (object) return { ...object, ...workloadAbove(cluster, uid) };
  const pod = allocationOf(cluster, uid);
  return pod && { ...pod, kind: "Pod", ...workloadOf(cluster, pod) };
}

const ifAny = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);

/** What a workload refers to, how the cluster stood while it waited, and whom it was preempted for. */
export function neighboursOf(cluster: ClusterState, objects: ObjectFacts[]): Neighbours | undefined {
  const { neighbours: remembered = {}, createdAtMs = 0 } = objects[0] as ObjectFacts;
  const context = cluster.context.size
    ? contextReferredTo(cluster, objects, remembered.context ?? [])
    : (remembered.context ?? []);
  const waits = waitsOf(objects, context);
  const waiter = {
    createdAtMs,
    own: new Set(waits.length ? objects.map(({ uid }) => uid) : []),
    remembered: remembered.surveys ?? [],
  };
  const surveys = waits.flatMap(({ demand, periods }) =>
    periods.map((period) => surveyOf(cluster, demand, period, waiter)),
  );
  const neighbours = {
    context: ifAny(context),
    hosts: ifAny(hostsOf(cluster, objects, remembered.hosts ?? [])),
    surveys: ifAny(surveys.filter(({ nodes, holders, holdsItself }) => nodes || holders.length || holdsItself)),
    preemptors: ifAny(preemptorsOf(objects, remembered.preemptors, (uid) => findIn(cluster, uid), cluster.kinds)),
    line: lineOf(cluster, context),
  };
  return Object.values(neighbours).some((part) => part !== undefined) ? neighbours : undefined;
}

/** Adds the preemptors that the workload's own fold did not have, since it saw only some namespaces. */
export function withPreemptors(
  facts: WorkloadFacts,
  workloadWith: (id: WorkloadId) => WorkloadFacts | undefined,
  kinds = BUILT_IN_KINDS,
): WorkloadFacts {
  const find = (uid: string) => workloadWith({ cluster: facts.cluster, uid })?.objects[0];
  const preemptors = preemptorsOf(facts.objects, facts.neighbours?.preemptors, find, kinds);
  return preemptors.length ? { ...facts, neighbours: { ...facts.neighbours, preemptors } } : facts;
}

import { compareText, sortBy } from "../model/collections.ts";
import {
  beganAtMs,
  eventWithKey,
  type Gap,
  type ObjectFacts,
  type OwnerFacts,
  type WorkloadFacts,
  type WorkloadId,
} from "../model/facts.ts";
import type { Period } from "../model/ledger.ts";
import { SKEW_MS_MAX } from "../model/limits.ts";
import { EVENTS_GROUP_KIND, groupKindOf } from "../model/record.ts";
import { newestIn } from "../model/time.ts";
import { neighboursOf } from "./neighbours.ts";
import { canBeRoot, childrenOf, isRoot, parentOf } from "./ownership.ts";
import { type ClusterState, type EngineState, nameKey } from "./state.ts";
import { gapsAfter, holesAfter } from "./vouching.ts";

/** Drops a gap that names only other objects. One that stays loses its UIDs, which can be of other namespaces. */
function ofTheseObjects(objects: ObjectFacts[]): (gap: Gap) => Gap[] {
  let own: Set<string> | undefined;
  return ({ uids, ...gap }) => {
    if (!uids) return [gap];
    own ??= new Set(objects.map(({ uid }) => uid));
    return uids.some((uid) => own?.has(uid)) ? [gap] : [];
  };
}

/** No gap after a workload's end is in its ledger. Without ticks, one can still tell when sight of a pod was lost. */
function gapsMatterUntilMs({ vouched, gaps }: ClusterState, objects: ObjectFacts[]): number {
  const root = objects[0] as OwnerFacts;
  const hasGaps = vouched.length > 1 || (vouched.length > 0 && gaps.length > 0);
  const hasEnded = root.gone?.atMs !== undefined || root.history.at(-1)?.snapshot.outcome !== undefined;
  return hasGaps && hasEnded ? (newestIn(objects) ?? Infinity) + SKEW_MS_MAX : Infinity;
}

function gapsFor(cluster: ClusterState, objects: ObjectFacts[], root: ObjectFacts, untilMs: number): Gap[] {
  const { vouched } = cluster;
  if (vouched.length < 2 && !cluster.gaps.length) return [];
  const kinds = new Set(["/Pod", EVENTS_GROUP_KIND, ...objects.map(groupKindOf)]);
  const fromMs = beganAtMs(objects) ?? 0;
  const logged = gapsAfter(cluster.gaps, fromMs, untilMs).filter(
    ({ groupKind, namespace = root.namespace }) => namespace === root.namespace && (!groupKind || kinds.has(groupKind)),
  );
  return [...holesAfter(vouched, fromMs, untilMs), ...logged]
    .flatMap(ofTheseObjects(objects))
    .sort((a, b) => a.fromMs - b.fromMs || a.toMs - b.toMs);
}

function eventGapsFor({ gaps }: ClusterState, root: ObjectFacts, untilMs: number): Period[] | undefined {
  const isOurs = ({ groupKind, namespace = root.namespace }: Gap) =>
    groupKind === "/Event" && namespace === root.namespace;
  const periods = gapsAfter(gaps, root.createdAtMs ?? 0, untilMs)
    .filter(isOurs)
    .map(({ fromMs, toMs }) => ({ fromMs, toMs }));
  return periods.length > 0 ? periods : undefined;
}

function above(cluster: ClusterState, root: ObjectFacts): OwnerFacts | undefined {
  const parent = parentOf(cluster, root) as OwnerFacts | undefined;
  // A workload that made this one comes and goes by itself.
  if (!parent || canBeRoot(cluster, parent)) return undefined;
  const events = (cluster.mentions.get(nameKey(root.namespace, root)) ?? [])
    .flatMap(({ parent: uid, key }) => (uid === parent.uid && eventWithKey(parent, key)) || [])
    .sort((a, b) => compareText(a.key, b.key));
  const { apiVersion, kind, namespace, name, uid } = parent;
  // Which annotations the root inherits depends on what its owner said when it was created, and since.
  const beforeMs = (root.createdAtMs ?? 0) - SKEW_MS_MAX;
  const inForce = parent.history.findLastIndex(({ firstSeenMs = Infinity }) => firstSeenMs < beforeMs);
  const isHandingDown = parent.history.some(({ snapshot }) => snapshot.annotations);
  const history = parent.history.slice(isHandingDown ? Math.max(0, inForce) : -1);
  return { apiVersion, kind, namespace, name, uid, history, events };
}

/** A root and all beneath it, in an order that does not depend on that of the records. */
export function membersOf(cluster: ClusterState, root: ObjectFacts): Pick<WorkloadFacts, "objects" | "parents"> {
  const [objects, parents] = [[root], [-1]];
  for (const [index, parent] of objects.entries()) {
    for (const child of sortBy(childrenOf(cluster, parent), (a, b) => compareText(a.uid, b.uid))) {
      if (child.uid === root.uid) continue;
      objects.push(child);
      parents.push(index);
    }
  }
  return { objects, parents };
}

/** What a workload has from outside itself. */
export function contextOf(cluster: ClusterState, objects: ObjectFacts[]) {
  const untilMs = gapsMatterUntilMs(cluster, objects);
  return {
    gaps: gapsFor(cluster, objects, objects[0] as ObjectFacts, untilMs),
    eventGaps: eventGapsFor(cluster, objects[0] as ObjectFacts, untilMs),
    vouchedToMs: cluster.vouched.at(-1)?.toMs,
    vouchedFromMs: cluster.vouched[0]?.fromMs,
    neighbours: neighboursOf(cluster, objects),
  };
}

export function factsOf(state: EngineState, { cluster: name, uid }: WorkloadId): WorkloadFacts | undefined {
  const cluster = state.clusters.get(name);
  const root = cluster?.objects.get(uid);
  if (!cluster || !root || !isRoot(cluster, root)) return undefined;
  const { objects, parents } = membersOf(cluster, root);
  return {
    cluster: name,
    uid,
    objects,
    parents,
    above: above(cluster, root),
    ...contextOf(cluster, objects),
    notes: Object.values(root.notes ?? {}),
  };
}

export function workloadsIn(state: EngineState): WorkloadId[] {
  const ids: WorkloadId[] = [];
  for (const [name, cluster] of state.clusters) {
    for (const object of cluster.objects.values())
      if (isRoot(cluster, object)) ids.push({ cluster: name, uid: object.uid });
  }
  return ids;
}

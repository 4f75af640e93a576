import { ofKind, type SnapshotOf } from "../context/adapter.ts";
import { deviceClaim, volumeClaim } from "../context/claims.ts";
import { namespace as namespaceKind } from "../context/namespace.ts";
import { CORDON_TAINT, modelOf, node } from "../context/node.ts";
import { admission, clusterQueue, groupAdmission, localQueue, volcanoQueue } from "../context/queues.ts";
import { resourceQuota } from "../context/quota.ts";
import { spellsOf } from "../context/spells.ts";
import { compareText } from "../model/collections.ts";
import type { ObjectFacts, PodFacts } from "../model/facts.ts";
import { SKEW_MS_MAX } from "../model/limits.ts";
import type { ContextFacts, Host } from "../model/neighbours.ts";
import { contextNamed } from "./context.ts";
import type { ClusterState } from "./state.ts";
import { quotasNamedBy } from "./survey/waits.ts";

const byUid = (a: { uid: string }, b: { uid: string }) => compareText(a.uid, b.uid);

/** The versions that stood at or after an instant, with those of them that the cluster has since pruned. */
function since(object: ContextFacts, fromMs: number, remembered: ContextFacts | undefined): ContextFacts {
  const keptFromMs = object.history[0]?.firstSeenMs ?? 0;
  const pruned = remembered?.history.filter(({ firstSeenMs = Infinity }) => firstSeenMs < keptFromMs) ?? [];
  const history = [...pruned, ...object.history];
  const standing = history.findLastIndex(({ firstSeenMs = Infinity }) => firstSeenMs < fromMs - SKEW_MS_MAX);
  return { ...object, history: history.slice(Math.max(0, standing)).map((version) => ({ ...version })) };
}

/** The context that a workload refers to, directly or through other context. */
export function contextReferredTo(
  cluster: ClusterState,
  objects: ObjectFacts[],
  remembered: ContextFacts[],
): ContextFacts[] {
  const { namespace, owner, createdAtMs = 0 } = objects[0] as ObjectFacts;
  const found = new Map(remembered.map((object) => [object.uid, object]));
  const add = (object: ContextFacts | undefined) => {
    if (object && (object.gone?.atMs ?? Infinity) >= createdAtMs)
      found.set(object.uid, since(object, createdAtMs, found.get(object.uid)));
  };
  const followed = new Set<string>();
  const follow = ({ kind, clusterScoped }: { kind: string; clusterScoped?: boolean }, name: string | undefined) => {
    if (name === undefined || followed.has(`${kind}/${name}`)) return;
    followed.add(`${kind}/${name}`);
    contextNamed(cluster, clusterScoped ? "" : namespace, kind, name).forEach(add);
  };
  const snapshotsOf = <Read extends object>(adapter: Parameters<typeof ofKind<Read>>[0]) =>
    ofKind(adapter, [...found.values()]).flatMap(({ history }) => history.map(({ snapshot }) => snapshot));

  follow(namespaceKind, namespace);
  if (owner) add(cluster.context.get(owner.uid));
  for (const object of objects) {
    const placement = object.head?.placement;
    for (const name of placement?.volumeClaims ?? []) follow(volumeClaim, name);
    for (const name of placement?.deviceClaims ?? []) follow(deviceClaim, name);
    if (object.kind === "Pod") continue;
    add(cluster.context.get(object.uid));
    for (const { quota } of quotasNamedBy(object)) follow(resourceQuota, quota);
  }
  for (const { localQueue: name } of snapshotsOf(admission)) follow(localQueue, name);
  for (const { clusterQueue: name } of [...snapshotsOf(admission), ...snapshotsOf(localQueue)])
    follow(clusterQueue, name);
  for (const { queue } of snapshotsOf(groupAdmission)) follow(volcanoQueue, queue);
  return [...found.values()].sort(byUid);
}

function hostOf(
  object: ContextFacts<SnapshotOf<typeof node>>,
  { fromMs, hasDevices }: Stay,
  remembered: Host | undefined,
  prunedBeforeMs: number,
): Host | undefined {
  const wasAlwaysOpen =
    !object.gone && !object.history.some(({ snapshot }) => snapshot.cordoned || snapshot.taints?.length);
  if (wasAlwaysOpen && !hasDevices && !remembered) return undefined;
  const spells = spellsOf(object).filter(({ toMs }) => toMs >= fromMs);
  const keptFromMs = remembered ? prunedBeforeMs : 0;
  const closed = remembered?.closed?.filter(({ toMs = Infinity }) => toMs <= keptFromMs) ?? [];
  for (const { snapshot, fromMs, toMs } of spells) {
    const taints = snapshot.taints?.flatMap(({ key = "" }) => (key === CORDON_TAINT ? [] : key)) ?? [];
    if (!snapshot.cordoned && !taints.length) continue;
    closed.push({ fromMs, toMs: toMs === Infinity ? undefined : toMs, cordoned: snapshot.cordoned, taints });
  }
  const model = hasDevices ? spells.map(({ snapshot }) => modelOf(snapshot)).find(Boolean) : undefined;
  const goneAtMs = object.gone?.atMs;
  const isWorthTelling = spells.length > 0 && (model || goneAtMs || closed.length);
  return isWorthTelling ? { name: object.name, uid: object.uid, model, goneAtMs, closed } : undefined;
}

interface Stay {
  fromMs: number;
  hasDevices: boolean;
}

/** The nodes that a workload's pods were placed on. */
export function hostsOf(cluster: ClusterState, objects: ObjectFacts[], remembered: Host[]): Host[] {
  const hosts = new Map(remembered.map((host) => [host.uid, host]));
  const stays = new Map<string, Stay>();
  for (const pod of cluster.contextOfKind.get(node.kind)?.size ? (objects as PodFacts[]) : []) {
    const name = pod.kind === "Pod" ? pod.history.at(-1)?.snapshot.node : undefined;
    if (!name) continue;
    const { accelerators, deviceClaims } = pod.head?.placement ?? {};
    const other = stays.get(name);
    const fromMs = Math.min(pod.createdAtMs ?? 0, other?.fromMs ?? Infinity);
    stays.set(name, { fromMs, hasDevices: Boolean(accelerators ?? deviceClaims ?? other?.hasDevices) });
  }
  for (const [name, stay] of stays) {
    for (const object of ofKind(node, contextNamed(cluster, "", node.kind, name))) {
      const host = hostOf(object, stay, hosts.get(object.uid), cluster.prunedBeforeMs);
      if (host) hosts.set(host.uid, host);
    }
  }
  return [...hosts.values()].sort(byUid);
}

import { valuesAt } from "../model/collections.ts";
import { childIn, eventsOf, eventWithKey, isInferred, type ObjectFacts, type OwnerFacts } from "../model/facts.ts";
import { OWNER_DEPTH_MAX, SKEW_MS_MAX } from "../model/limits.ts";
import { isPod } from "../model/record.ts";
import { type ClusterState, claimsOf, nameKey } from "./state.ts";

export const objectsNamed = (cluster: ClusterState, key: string): ObjectFacts[] =>
  valuesAt(cluster.objects, cluster.named.get(key));

/** Of the parents whose Events name an inferred object, the one that did so nearest in time: a name can be used again. */
function namerOf(cluster: ClusterState, inferred: ObjectFacts): ObjectFacts | undefined {
  let [namer, nearestMs]: [ObjectFacts | undefined, number] = [undefined, Infinity];
  for (const { parent: uid, key } of cluster.mentions.get(nameKey(inferred.namespace, inferred)) ?? []) {
    const parent = cluster.objects.get(uid);
    if (!parent || predates(inferred, parent)) continue;
    for (const atMs of eventWithKey(parent, key)?.timesMs ?? []) {
      const distanceMs = Math.abs(atMs - (inferred.eventsFromMs ?? atMs));
      if (distanceMs < nearestMs) [namer, nearestMs] = [parent, distanceMs];
    }
  }
  return namer;
}

const predates = (inferred: ObjectFacts, parent: ObjectFacts): boolean =>
  (inferred.eventsFromMs ?? Infinity) < (parent.createdAtMs ?? 0) - SKEW_MS_MAX;

/** A JobSet makes each restart's Jobs under the old names, and says nothing about it. */
function ownerOfSuccessor(cluster: ClusterState, inferred: ObjectFacts): ObjectFacts | undefined {
  for (const { owner, createdAtMs = 0 } of objectsNamed(cluster, nameKey(inferred.namespace, inferred))) {
    const parent = owner && cluster.objects.get(owner.uid);
    if (parent && createdAtMs >= (inferred.eventsFromMs ?? Infinity) && !predates(inferred, parent)) return parent;
  }
  return undefined;
}

export function parentOf(cluster: ClusterState, object: ObjectFacts): ObjectFacts | undefined {
  const { owner } = object;
  const claimant = owner && cluster.kinds.adapterOf(owner) ? undefined : cluster.claimants.get(object.uid);
  const uid = claimant ?? owner?.uid;
  if (uid !== undefined) return cluster.objects.get(uid);
  // Names prove nothing about an object that we have seen.
  return isInferred(object) ? (namerOf(cluster, object) ?? ownerOfSuccessor(cluster, object)) : undefined;
}

export function canBeRoot(cluster: ClusterState, object: ObjectFacts): boolean {
  const adapter = cluster.kinds.adapterOf(object);
  if (adapter) return adapter.isWorkload?.(object as OwnerFacts) ?? true;
  if (isPod(object)) return !object.owner && Boolean(cluster.kinds.barePod.isWorkload?.(object as OwnerFacts));
  // A node is the controller of its static pods.
  if (object.kind === "Node") return false;
  for (const uid of cluster.children.get(object.uid) ?? []) {
    if (cluster.objects.get(uid)?.kind === "Pod" && !cluster.claimants.has(uid)) return true;
  }
  return false;
}

/** An operator that we do not know takes its own pods with it, but the Jobs that it makes stand alone. */
function joins(cluster: ClusterState, child: ObjectFacts, parent: ObjectFacts): boolean {
  const adapter = cluster.kinds.adapterOf(parent);
  return (adapter ? !adapter.childrenStandAlone : isPod(parent)) || !canBeRoot(cluster, child);
}

/** The topmost object of the chain that can be a workload. */
export function rootOf(cluster: ClusterState, object: ObjectFacts): ObjectFacts | undefined {
  let root: ObjectFacts | undefined;
  for (let link = object, depth = 0; depth < OWNER_DEPTH_MAX; depth++) {
    if (canBeRoot(cluster, link)) root = link;
    const parent = parentOf(cluster, link);
    if (!parent || !joins(cluster, link, parent)) return root;
    link = parent;
  }
  // Owners that own each other: each stands alone.
  return canBeRoot(cluster, object) ? object : undefined;
}

export const isRoot = (cluster: ClusterState, object: ObjectFacts): boolean =>
  !(isPod(object) && object.owner) && rootOf(cluster, object)?.uid === object.uid;

export function childrenOf(cluster: ClusterState, parent: ObjectFacts): ObjectFacts[] {
  const uids = cluster.children.get(parent.uid);
  if (!uids && isPod(parent)) return [];
  const owned = valuesAt(cluster.objects, uids);
  const others = valuesAt(cluster.objects, claimsOf(parent));
  for (const child of cluster.inferred.has(parent.namespace) ? [...owned, ...eventsOf(parent).map(childIn)] : []) {
    if (child) others.push(...objectsNamed(cluster, nameKey(parent.namespace, child)).filter(isInferred));
  }
  const candidates = others.length ? [...new Set([...owned, ...others])] : owned;
  return candidates.filter((child) => parentOf(cluster, child)?.uid === parent.uid && joins(cluster, child, parent));
}

import type { Registry } from "../kinds/registry.ts";
import { BUILT_IN_KINDS } from "../kinds/table.ts";
import { getOrAdd } from "../model/collections.ts";
import {
  childIn,
  type EventFact,
  eventsOf,
  type Gap,
  type Identity,
  isInferred,
  type ObjectFacts,
} from "../model/facts.ts";
import type { Period } from "../model/ledger.ts";
import type { Allocation, ContextFacts } from "../model/neighbours.ts";
import type { NewestTime } from "../model/newest-time.ts";

/** An Event of `parent` that names a child. */
export interface Mention {
  parent: string;
  key: string;
}

/** Where one cluster's allocations can go once they have ended. None is ever both in memory and here. */
export interface AllocationArchive {
  put(allocation: Allocation & Period): void;
  get(uid: string): Allocation | undefined;
  /** Those that overlap it. */
  during(period: Period): Allocation[];
  remove(uid: string): void;
  /** Removes those that had ended by then. */
  prune(beforeMs: number): void;
}

export interface ClusterState {
  kinds: Registry;
  objects: Map<string, ObjectFacts>;
  context: Map<string, ContextFacts>;
  allocations: Map<string, Allocation>;
  archive: AllocationArchive | undefined;
  /** The hours in which an archived allocation began or ended. */
  archivedHours: Set<number>;
  /** Context and allocations that ended before this may have been dropped. */
  prunedBeforeMs: number;
  /** What ticks vouch for: ascending, and not touching. */
  vouched: Period[];
  gaps: Gap[];

  // These are indexes of `context` and `allocations`.
  contextNamed: Map<string, string[]>;
  contextOfKind: Map<string, Set<string>>;
  contextRevision: number;
  allocationsByHour: Map<number, Map<string, Allocation>>;
  eventfulHours: Set<number>;

  // These five are indexes of `objects`.
  /** By namespace. Only these can belong to a parent by their names, and most namespaces have none. */
  inferred: Map<string, Set<string>>;
  children: Map<string, Set<string>>;
  named: Map<string, string[]>;
  mentions: Map<string, Mention[]>;
  claimants: Map<string, string>;
}

export interface EngineState extends NewestTime {
  kinds: Registry;
  clusters: Map<string, ClusterState>;
  archiveFor?: ((cluster: string) => AllocationArchive | undefined) | undefined;
}

export const initialState = (kinds = BUILT_IN_KINDS): EngineState => ({ kinds, clusters: new Map() });

export const clusterIn = (state: EngineState, name: string): ClusterState =>
  getOrAdd(state.clusters, name, () => ({
    kinds: state.kinds,
    objects: new Map(),
    context: new Map(),
    allocations: new Map(),
    archive: state.archiveFor?.(name),
    archivedHours: new Set(),
    prunedBeforeMs: 0,
    vouched: [],
    gaps: [],
    contextNamed: new Map(),
    contextOfKind: new Map(),
    contextRevision: 0,
    allocationsByHour: new Map(),
    eventfulHours: new Set(),
    inferred: new Map(),
    children: new Map(),
    named: new Map(),
    mentions: new Map(),
    claimants: new Map(),
  }));

export const nameKey = (namespace: string, { kind, name }: { kind: string; name: string }): string =>
  `${namespace}/${kind}/${name}`;

export const HOUR_MS = 3_600_000;

export const hourOf = (ms: number): number => Math.floor(ms / HOUR_MS);

/** Beside the state, since the state may be frozen when its surveys are read. */
const changedFromMs = new WeakMap<ClusterState, number>();

/** A node or an allocation begins, ends or differs at this instant, so what was surveyed from then on is stale. */
export function noteChange(cluster: ClusterState, atMs = Infinity): void {
  if (atMs === Infinity) return;
  cluster.eventfulHours.add(hourOf(atMs));
  if (atMs < (changedFromMs.get(cluster) ?? Infinity)) changedFromMs.set(cluster, atMs);
}

export function takeChangedFromMs(cluster: ClusterState): number | undefined {
  const atMs = changedFromMs.get(cluster);
  changedFromMs.delete(cluster);
  return atMs;
}

export function removeFrom<Item>(index: Map<string, Item[]>, key: string, isRemoved: (item: Item) => boolean): void {
  const rest = index.get(key)?.filter((item) => !isRemoved(item));
  if (rest?.length) index.set(key, rest);
  else index.delete(key);
}

export function indexEvent(cluster: ClusterState, parent: Identity, event: EventFact): void {
  const { key } = event;
  const child = childIn(event);
  if (child) getOrAdd(cluster.mentions, nameKey(parent.namespace, child), () => []).push({ parent: parent.uid, key });
}

export function unindexEvent(cluster: ClusterState, parent: ObjectFacts, event: EventFact): void {
  const child = childIn(event);
  const isThisOne = (mention: Mention) => mention.parent === parent.uid && mention.key === event.key;
  if (child) removeFrom(cluster.mentions, nameKey(parent.namespace, child), isThisOne);
}

export function claimsOf({ kind, history }: ObjectFacts): string[] {
  return kind === "Pod" ? [] : history.flatMap(({ snapshot }) => ("claims" in snapshot && snapshot.claims) || []);
}

export function addObject(cluster: ClusterState, object: ObjectFacts): void {
  cluster.objects.set(object.uid, object);
  if (isInferred(object)) getOrAdd(cluster.inferred, object.namespace, () => new Set()).add(object.uid);
  getOrAdd(cluster.named, nameKey(object.namespace, object), () => []).push(object.uid);
  if (object.owner) getOrAdd(cluster.children, object.owner.uid, () => new Set()).add(object.uid);
  for (const event of eventsOf(object)) indexEvent(cluster, object, event);
  for (const uid of claimsOf(object)) cluster.claimants.set(uid, object.uid);
}

export function unindexInferred({ inferred }: ClusterState, { namespace, uid }: Identity): void {
  const uids = inferred.get(namespace);
  if (uids?.delete(uid) && uids.size === 0) inferred.delete(namespace);
}

export function removeObject(cluster: ClusterState, object: ObjectFacts): void {
  cluster.objects.delete(object.uid);
  unindexInferred(cluster, object);
  removeFrom(cluster.named, nameKey(object.namespace, object), (uid) => uid === object.uid);
  const siblings = object.owner && cluster.children.get(object.owner.uid);
  siblings?.delete(object.uid);
  if (object.owner && siblings?.size === 0) cluster.children.delete(object.owner.uid);
  for (const event of eventsOf(object)) unindexEvent(cluster, object, event);
  for (const uid of claimsOf(object)) cluster.claimants.delete(uid);
}

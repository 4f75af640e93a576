import { spellsOf } from "../context/spells.ts";
import { contextAdapterOf, isStanding } from "../context/table.ts";
import { compareText, getOrAdd, isSameJson, sortBy, valuesAt } from "../model/collections.ts";
import type { Allocation, ContextFacts } from "../model/neighbours.ts";
import { earlierOf, newestIn } from "../model/time.ts";
import { insertVersion } from "../model/versions.ts";
import { putAllocation, removeAllocation } from "./allocations.ts";
import type { ContextSighting } from "./read-context.ts";
import { type ClusterState, nameKey, noteChange, removeFrom } from "./state.ts";

/** A name can be used again, so there may be several. */
export function contextNamed(cluster: ClusterState, namespace: string, kind: string, name: string): ContextFacts[] {
  const uids = cluster.contextNamed.get(nameKey(namespace, { kind, name }));
  return sortBy(valuesAt(cluster.context, uids), (a, b) => compareText(a.uid, b.uid));
}

export const contextOfKind = (cluster: ClusterState, kind: string): ContextFacts[] =>
  valuesAt(cluster.context, cluster.contextOfKind.get(kind));

function allocationsOf(object: ContextFacts): Allocation[] {
  const holds = contextAdapterOf(object)?.holds;
  const allocations: Allocation[] = [];
  for (const spell of holds ? spellsOf(object) : []) {
    const held = holds?.(spell.snapshot);
    if (!held) continue;
    const workload = object.workload ?? held.workload;
    const { amounts, driver, sinceMs: fromMs = spell.fromMs, untilMs = spell.toMs } = held;
    const toMs = untilMs === Infinity ? undefined : untilMs;
    const last = allocations.at(-1);
    const { namespace, name, uid } = object;
    if (last && fromMs <= (last.toMs ?? Infinity) && isSameJson(last.amounts, amounts)) last.toMs = toMs;
    else
      allocations.push({
        uid: `${uid}#${allocations.length}`,
        namespace,
        name,
        amounts,
        driver,
        workload,
        fromMs,
        toMs,
      });
  }
  return allocations;
}

/** What an object holds follows from its history, so it is never saved. */
function replaceAllocations(cluster: ClusterState, uid: string, allocations: Allocation[]): void {
  for (const allocation of allocations) putAllocation(cluster, allocation);
  for (let index = allocations.length; ; index++) {
    const stale = cluster.allocations.get(`${uid}#${index}`);
    if (!stale) return;
    removeAllocation(cluster, stale);
  }
}

/** Tells the surveys from when the object reads otherwise than it did. */
function reindex(cluster: ClusterState, object: ContextFacts, before: ReturnType<typeof spellsOf>): void {
  cluster.contextRevision++;
  replaceAllocations(cluster, object.uid, allocationsOf(object));
  if (!contextAdapterOf(object)?.isSurveyed) return;
  const spells = spellsOf(object);
  for (const [index, { fromMs, toMs, snapshot }] of spells.entries()) {
    const old = before[index];
    if (old?.fromMs !== fromMs || old.snapshot !== snapshot) noteChange(cluster, fromMs);
    if (old?.toMs !== toMs) noteChange(cluster, toMs);
  }
}

export function addContext(cluster: ClusterState, object: ContextFacts): void {
  cluster.context.set(object.uid, object);
  getOrAdd(cluster.contextNamed, nameKey(object.namespace, object), () => []).push(object.uid);
  getOrAdd(cluster.contextOfKind, object.kind, () => new Set()).add(object.uid);
  reindex(cluster, object, []);
}

export function mergeContext(cluster: ClusterState, { version, ...seen }: ContextSighting): void {
  const known = cluster.context.get(seen.uid);
  if (!known) {
    addContext(cluster, { ...seen, history: version ? [{ ...version }] : [] });
    return;
  }
  const before = spellsOf(known);
  if (version) insertVersion(known.history, version);
  known.createdAtMs ??= seen.createdAtMs;
  known.workload ??= seen.workload;
  if (seen.gone) known.gone = { atMs: earlierOf(known.gone?.atMs, seen.gone.atMs) };
  reindex(cluster, known, before);
}

const isOver = (object: ContextFacts, beforeMs: number): boolean =>
  !isStanding(object) && (newestIn(object) ?? 0) < beforeMs;

/** Drops the objects that had ended by `beforeMs`, and the versions that had been replaced. Gives their UIDs. */
export function pruneContext(cluster: ClusterState, beforeMs: number): string[] {
  const pruned: string[] = [];
  for (const object of [...cluster.context.values()]) {
    const standing = object.history.findLastIndex(({ firstSeenMs = 0 }) => firstSeenMs <= beforeMs);
    if (isOver(object, beforeMs)) {
      cluster.context.delete(object.uid);
      cluster.contextOfKind.get(object.kind)?.delete(object.uid);
      removeFrom(cluster.contextNamed, nameKey(object.namespace, object), (uid) => uid === object.uid);
      replaceAllocations(cluster, object.uid, []);
    } else if (standing > 0 && !contextAdapterOf(object)?.holds) object.history = object.history.slice(standing);
    else continue;
    pruned.push(object.uid);
  }
  cluster.contextRevision++;
  return pruned;
}

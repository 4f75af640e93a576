import { contextAdapterOf } from "../context/table.ts";
import type { Registry } from "../kinds/registry.ts";
import type { Gap, ObjectFacts } from "../model/facts.ts";
import type { Period } from "../model/ledger.ts";
import type { Allocation, ContextFacts } from "../model/neighbours.ts";
import { putAllocation } from "./allocations.ts";
import { addContext } from "./context.ts";
import { addObject, type ClusterState, clusterIn, type EngineState, initialState } from "./state.ts";

/** A small piece of the state, as plain JSON. `key` is the same in every save. */
export type SavedPart = { key: string; cluster: string } & (
  | { part: "time"; newestMs?: number; vouched: Period[]; gaps: Gap[]; prunedBeforeMs: number }
  | { part: "object"; object: ObjectFacts }
  | { part: "allocation"; allocation: Allocation }
  | { part: "context"; context: ContextFacts }
);

/** A key, and its part. No part means that it is gone. */
export type SavedChange = [key: string, part: SavedPart | undefined];

/** By cluster, the UIDs of objects. */
export type Selected = Map<string, Set<string>>;

/** Moves up to `count` UIDs into a selection of their own. */
export function takeFirst(selected: Selected, count: number): Selected {
  const taken: Selected = new Map();
  let left = count;
  for (const [cluster, uids] of selected) {
    const part = uids.size <= left ? uids : new Set<string>();
    if (part === uids) selected.delete(cluster);
    else {
      for (const uid of uids) {
        if (part.size === left) break;
        part.add(uid);
        uids.delete(uid);
      }
    }
    taken.set(cluster, part);
    left -= part.size;
  }
  return taken;
}

/** The parts of these objects, and each cluster's time. */
export function* saveSome({ clusters, newestMs }: EngineState, uids: Selected): Iterable<SavedChange> {
  for (const [cluster, state] of clusters) {
    const { vouched, gaps, prunedBeforeMs } = state;
    const change = (path: string, part: object | undefined): SavedChange => {
      const key = `${cluster}/${path}`;
      return [key, part && ({ key, cluster, ...part } as SavedPart)];
    };
    yield change("time", { part: "time", newestMs, vouched, gaps, prunedBeforeMs });
    for (const uid of uids.get(cluster) ?? []) {
      const object = state.objects.get(uid);
      const context = state.context.get(uid);
      yield change(`object/${uid}`, object && { part: "object", object });
      if (object && object.kind !== "Pod" && !contextAdapterOf(object)) continue;
      // One UID is either a pod's or that of some context, so the two share a key.
      const allocation = state.allocations.get(uid);
      yield change(
        `context/${uid}`,
        context ? { part: "context", context } : allocation && { part: "allocation", allocation },
      );
    }
  }
}

export function* save(state: EngineState): Iterable<SavedPart> {
  const uidsIn = ({ objects, context, allocations }: ClusterState) => {
    const pods = [...allocations.values()].flatMap(({ uid, node }) => (node ? uid : []));
    return new Set([...objects.keys(), ...context.keys(), ...pods]);
  };
  const uids = new Map([...state.clusters].map(([name, cluster]) => [name, uidsIn(cluster)]));
  for (const [, part] of saveSome(state, uids)) if (part) yield part;
}

/** The parts may come in any order. The state takes them over. */
export function restore(parts: Iterable<SavedPart>, kinds: Registry): EngineState {
  const state = initialState(kinds);
  for (const saved of parts) {
    const cluster = clusterIn(state, saved.cluster);
    if (saved.part === "object") addObject(cluster, saved.object);
    else if (saved.part === "allocation") putAllocation(cluster, saved.allocation);
    else if (saved.part === "context") addContext(cluster, saved.context);
    else {
      cluster.vouched = saved.vouched;
      cluster.gaps = saved.gaps;
      cluster.prunedBeforeMs = saved.prunedBeforeMs;
      if ((saved.newestMs ?? 0) > (state.newestMs ?? 0)) state.newestMs = saved.newestMs;
    }
  }
  return state;
}

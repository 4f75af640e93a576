import type { Registry } from "../kinds/registry.ts";
import type { Gap, ObjectFacts } from "../model/facts.ts";
import type { Period } from "../model/ledger.ts";
import type { Allocation, ContextFacts } from "../model/neighbours.ts";
import { putAllocation } from "./allocations.ts";
import { addContext } from "./context.ts";
import { addObject, type ClusterState, clusterIn, type EngineState, initialState } from "./state.ts";

/** A small piece of the state, as plain JSON: a cluster's time, or all that is kept under one UID. */
export interface SavedPart {
  cluster: string;
  time?: { newestMs?: number; vouched: Period[]; gaps: Gap[]; prunedBeforeMs: number; archivedHours?: number[] };
  object?: ObjectFacts;
  allocation?: Allocation;
  context?: ContextFacts;
}

/** A key that is the same in every save, and its part. No part means that it is gone. */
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
    const archivedHours = state.archivedHours.size ? [...state.archivedHours] : undefined;
    yield [`${cluster}/time`, { cluster, time: { newestMs, vouched, gaps, prunedBeforeMs, archivedHours } }];
    for (const uid of uids.get(cluster) ?? []) {
      const [object, allocation, context] = [
        state.objects.get(uid),
        state.allocations.get(uid),
        state.context.get(uid),
      ];
      yield [`${cluster}/object/${uid}`, (object ?? allocation ?? context) && { cluster, object, allocation, context }];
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
export function restore(
  parts: Iterable<SavedPart>,
  kinds: Registry,
  archiveFor?: EngineState["archiveFor"],
): EngineState {
  const state = { ...initialState(kinds), archiveFor };
  for (const { cluster: name, time, object, allocation, context } of parts) {
    const cluster = clusterIn(state, name);
    if (object) addObject(cluster, object);
    if (allocation) putAllocation(cluster, allocation);
    if (context) addContext(cluster, context);
    if (!time) continue;
    cluster.vouched = time.vouched;
    cluster.gaps = time.gaps;
    cluster.prunedBeforeMs = time.prunedBeforeMs;
    cluster.archivedHours = new Set(time.archivedHours);
    for (const hour of cluster.archivedHours) cluster.eventfulHours.add(hour);
    if ((time.newestMs ?? 0) > (state.newestMs ?? 0)) state.newestMs = time.newestMs;
  }
  return state;
}

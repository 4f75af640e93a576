import type { Registry } from "../kinds/registry.ts";
import type { Gap, ObjectFacts } from "../model/facts.ts";
import type { Period } from "../model/ledger.ts";
import type { DeviceAllocation } from "../model/neighbours.ts";
import { putHolding } from "./device-allocations.ts";
import { addObject, type ClusterState, clusterIn, type EngineState, initialState } from "./state.ts";

/** A small piece of the state, as plain JSON. `key` is the same in every save. */
export type SavedPart = { key: string; cluster: string } & (
  | { part: "time"; newestMs?: number; vouched: Period[]; gaps: Gap[] }
  | { part: "object"; object: ObjectFacts }
  | { part: "holding"; holding: DeviceAllocation }
  | { part: "node"; name: string; labels: Record<string, string> }
);

/** A key, and its part. No part means that it is gone. */
export type SavedChange = [key: string, part: SavedPart | undefined];

/** By cluster, the UIDs of objects and holdings, and the names of nodes. */
export type Selected = Map<string, Set<string>>;

/** The parts of these objects and nodes, and each cluster's time. */
export function* saveSome({ clusters, newestMs }: EngineState, uids: Selected, nodes: Selected): Iterable<SavedChange> {
  for (const [cluster, { vouched, gaps, objects, holdings, nodeLabels }] of clusters) {
    const change = (path: string, part: object | undefined): SavedChange => {
      const key = `${cluster}/${path}`;
      return [key, part && ({ key, cluster, ...part } as SavedPart)];
    };
    yield change("time", { part: "time", newestMs, vouched, gaps });
    for (const uid of uids.get(cluster) ?? []) {
      const [object, holding] = [objects.get(uid), holdings.get(uid)];
      yield change(`object/${uid}`, object && { part: "object", object });
      if (holding || !object || object.kind === "Pod")
        yield change(`holding/${uid}`, holding && { part: "holding", holding });
    }
    for (const name of nodes.get(cluster) ?? []) {
      yield change(`node/${name}`, { part: "node", name, labels: nodeLabels.get(name) });
    }
  }
}

export function* save(state: EngineState): Iterable<SavedPart> {
  const all = (keysOf: (cluster: ClusterState) => Iterable<string>): Selected =>
    new Map([...state.clusters].map(([name, cluster]) => [name, new Set(keysOf(cluster))]));
  const uids = all(({ objects, holdings }) => [...objects.keys(), ...holdings.keys()]);
  for (const [, part] of saveSome(
    state,
    uids,
    all(({ nodeLabels }) => nodeLabels.keys()),
  ))
    if (part) yield part;
}

/** The parts may come in any order. The state takes them over. */
export function restore(parts: Iterable<SavedPart>, kinds: Registry): EngineState {
  const state = initialState(kinds);
  for (const saved of parts) {
    const cluster = clusterIn(state, saved.cluster);
    if (saved.part === "object") addObject(cluster, saved.object);
    else if (saved.part === "holding") putHolding(cluster, saved.holding);
    else if (saved.part === "node") cluster.nodeLabels.set(saved.name, saved.labels);
    else {
      cluster.vouched = saved.vouched;
      cluster.gaps = saved.gaps;
      if ((saved.newestMs ?? 0) > (state.newestMs ?? 0)) state.newestMs = saved.newestMs;
    }
  }
  return state;
}

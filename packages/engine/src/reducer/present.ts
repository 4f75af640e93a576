import { type Identity, isInferred } from "../model/facts.ts";
import type { ClusterState } from "./state.ts";

/** The objects that were seen and are not known to be gone, with the context and the pods that only hold resources. */
export function presentIn(cluster: ClusterState): Identity[] {
  const seen = [...cluster.objects.values()].filter((object) => !isInferred(object) && !object.gone);
  const holders = [...cluster.allocations.values()]
    .filter(({ uid, node, toMs }) => node && toMs === undefined && !cluster.objects.has(uid))
    .map(({ namespace, name, uid }) => ({ apiVersion: "v1", kind: "Pod", namespace, name, uid }));
  const context = [...cluster.context.values()].filter(({ uid, gone }) => !gone && !cluster.objects.has(uid));
  return [...seen, ...holders, ...context].map(({ apiVersion, kind, namespace, name, uid }) => ({
    apiVersion,
    kind,
    namespace,
    name,
    uid,
  }));
}

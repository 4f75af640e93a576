import { type Identity, isInferred } from "../model/facts.ts";
import type { ClusterState } from "./state.ts";

/** The objects that were seen and are not known to be gone, with the pods that only hold an accelerator. */
export function presentIn(cluster: ClusterState): Identity[] {
  const seen = [...cluster.objects.values()].filter((object) => !isInferred(object) && !object.gone);
  const holders = [...cluster.holdings.values()]
    .filter(({ uid, toMs }) => toMs === undefined && !cluster.objects.has(uid))
    .map((holding) => ({ ...holding, apiVersion: "v1", kind: "Pod" }));
  return [...seen, ...holders].map(({ apiVersion, kind, namespace, name, uid }) => ({
    apiVersion,
    kind,
    namespace,
    name,
    uid,
  }));
}

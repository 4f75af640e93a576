import { type Identity, isInferred } from "../model/facts.ts";
import type { ClusterState } from "./state.ts";

/** An allocation has no kind, and that of one with a node is Pod. */
function identityOf(object: Omit<Identity, "apiVersion" | "kind"> & Partial<Identity>): Identity {
  const { apiVersion = "v1", kind = "Pod", namespace, name, uid } = object;
  return { apiVersion, kind, namespace, name, uid };
}

/** The objects that were seen and are not known to be gone, with the context and the pods that only hold resources. */
export function presentIn({ objects, allocations, context }: ClusterState): Identity[] {
  const seen = [...objects.values()].filter((object) => !isInferred(object) && !object.gone);
  const holders = [...allocations.values()].filter(
    ({ uid, node, toMs }) => node && toMs === undefined && !objects.has(uid),
  );
  const others = [...context.values()].filter(({ uid, gone }) => !gone && !objects.has(uid));
  return [...seen.map(identityOf), ...holders.map(identityOf), ...others.map(identityOf)];
}

import { KINDS, type KindAdapter } from "@jobclock/engine";

export type Kind = Pick<KindAdapter, "group" | "kind" | "plural" | "runOnce">;

export const PODS: Kind = { group: "", kind: "Pod", plural: "pods" };
export const NODES: Kind = { group: "", kind: "Node", plural: "nodes" };
export const EVENTS: Kind = { group: "", kind: "Event", plural: "events" };

/** Events come last, since those about a pod are kept only if the pod is. */
export const WATCHED_KINDS: readonly Kind[] = [...KINDS, PODS, NODES, EVENTS];

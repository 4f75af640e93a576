import { CONTEXT_KINDS, KINDS, type KindAdapter } from "@jobclock/engine";

export interface Kind extends Pick<KindAdapter, "group" | "kind" | "plural" | "runOnce"> {
  /** It explains a ledger's states and decides none, so its watch holds back no tick and logs no gap. */
  isContext?: boolean;
  isClusterScoped?: boolean;
}

export const PODS: Kind = { group: "", kind: "Pod", plural: "pods" };
export const EVENTS: Kind = { group: "", kind: "Event", plural: "events" };

const CONTEXT: Kind[] = CONTEXT_KINDS.filter(
  (context) => !KINDS.some(({ group, kind }) => group === context.group && kind === context.kind),
).map(({ group, kind, plural, clusterScoped }) => ({
  group,
  kind,
  plural,
  isContext: true,
  isClusterScoped: clusterScoped,
}));

/** Events come last, since those about a pod are kept only if the pod is. */
export const WATCHED_KINDS: readonly Kind[] = [...KINDS, PODS, ...CONTEXT, EVENTS];

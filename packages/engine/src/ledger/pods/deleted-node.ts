import type { WorkloadFacts } from "../../model/facts.ts";
import { type Span, span } from "../../model/spans.ts";

/** A Node that is deleted is lost from then on, though its pods read as running until they are collected. */
export function onDeletedNode(node: string | undefined, placedAtMs = 0, { neighbours }: WorkloadFacts): Span[] {
  const host =
    node === undefined
      ? undefined
      : neighbours?.hosts?.find(({ name, goneAtMs = 0 }) => name === node && goneAtMs >= placedAtMs);
  if (host?.goneAtMs === undefined) return [];
  const more = {
    reason: "NodeLost",
    message: "the pod's node was deleted",
    evidence: `Node/${node}`,
    provedToMs: Infinity,
  };
  return [span(host.goneAtMs, Infinity, "blocked", more)];
}

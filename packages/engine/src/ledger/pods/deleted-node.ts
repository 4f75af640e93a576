import type { WorkloadFacts } from "../../model/facts.ts";
import { hostsNamed } from "../../model/neighbours.ts";
import { type Span, span } from "../../model/spans.ts";

/** A Node that is deleted is lost from then on, though its pods read as running until they are collected. */
export function onDeletedNode(node: string | undefined, placedAtMs = 0, { neighbours }: WorkloadFacts): Span[] {
  const goneAtMs = hostsNamed(neighbours, node).find((host) => (host.goneAtMs ?? -1) >= placedAtMs)?.goneAtMs;
  if (goneAtMs === undefined) return [];
  const more = { reason: "NodeLost", message: "the pod's node was deleted", evidence: `Node/${node}` };
  return [span(goneAtMs, Infinity, "blocked", { ...more, provedToMs: Infinity })];
}

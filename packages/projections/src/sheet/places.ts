import { lengthOf, overlapMs, overlapping, type Period } from "@jobclock/engine";
import type { End, Span, Summary } from "../summary/index.ts";

export const msAt = ({ createdAtMs, drawnToMs }: Summary, seconds: End): number =>
  seconds === null ? drawnToMs : Math.max(createdAtMs, Math.min(drawnToMs, createdAtMs + Math.round(seconds * 1000)));

export interface PlacedSpan extends Period {
  span: Span;
  /** Each node's weight. Empty if the time is no node's. */
  nodes: Map<string, number>;
}

const BLOCKED_ON_A_NODE = ["NodeLost", "NodeSetupFailed"];

function hasNoPlace([state, , reason]: Span): boolean {
  if (state === "blocked") return !BLOCKED_ON_A_NODE.includes(reason ?? "");
  return state === "queued" || state === "suspended" || state === "gated" || state === "unknown";
}

/** These states come of the pod that has just ended. */
const followsAnAttempt = ([state]: Span): boolean => state === "backoff" || state === "finishing";

/** The spans in absolute time. Each is shared among nodes by the time that pods spent on them in it. */
export function placedSpansOf(summary: Summary): PlacedSpan[] {
  let toMs = summary.createdAtMs;
  const spans = summary.spans.map((span): PlacedSpan => {
    const fromMs = toMs;
    toMs += Math.round(span[1] * 1000);
    return { fromMs, toMs, span, nodes: new Map() };
  });
  const shared: PlacedSpan[] = [];
  for (const placed of spans) {
    if (hasNoPlace(placed.span) || !lengthOf(placed)) continue;
    const heldUpOn = placed.span[5];
    if (heldUpOn) placed.nodes.set(heldUpOn, 1);
    else shared.push(placed);
  }
  for (const [from, to, node, pods] of summary.attempts ?? []) {
    const stay = { fromMs: msAt(summary, from), toMs: msAt(summary, to) };
    for (const placed of overlapping(shared, { fromMs: stay.fromMs, toMs: stay.toMs + 1 })) {
      const weight = overlapMs(placed, stay) || Number(followsAnAttempt(placed.span));
      if (weight) placed.nodes.set(node, (placed.nodes.get(node) ?? 0) + weight * pods);
    }
  }
  return spans;
}

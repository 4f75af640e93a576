import { type Span, span } from "../model/spans.ts";
import { ascending, firstFrom } from "../model/time.ts";
import type { Setting } from "./setting.ts";
import { happenings } from "./tree.ts";

/** From an owner's first refusal until it makes a pod. */
export function refusalSpans({ tree, rosters, holds }: Setting): Span[] {
  return tree.owners.flatMap((owner) => {
    const { createdMs = [], endedAtMs } = rosters.get(owner) ?? {};
    const refusals = happenings(owner.facts, "fail-to-create");
    // A hold that came and went in a gap shows only in Events.
    const toldMs = happenings(owner.facts, "hold").map(({ atMs }) => atMs);
    const holdsFromMs = ascending([...holds.map((hold) => hold.fromMs), ...toldMs]);
    return refusals.flatMap((refusal, index) => {
      const { atMs, evidence } = refusal;
      const madeAtMs = firstFrom(createdMs, atMs + 1) ?? Infinity;
      // A pod of the same second may be the answer to this refusal. If it is not, another refusal follows.
      const isAnswered = firstFrom(createdMs, atMs) === atMs && (refusals[index + 1]?.atMs ?? Infinity) >= madeAtMs;
      if (isAnswered) return [];
      const toMs = Math.min(madeAtMs, firstFrom(holdsFromMs, atMs) ?? Infinity, endedAtMs ?? Infinity);
      const last = refusals.findLast((other) => other.atMs < toMs) ?? refusal;
      const more = { reason: "PodCreateFailed", message: last.message, evidence, provedToMs: last.atMs };
      return [span(atMs, toMs, "blocked", more)];
    });
  });
}

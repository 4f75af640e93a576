import { type Span, span } from "../model/spans.ts";
import type { ReportedState } from "../model/status.ts";
import { receivedAt } from "../model/versions.ts";
import { evidenceFor, type Owner, type Tree } from "./tree.ts";

const keyOf = ({ state, reason, sinceMs }: ReportedState): string => `${state} ${reason} ${sinceMs}`;

function reportedBy({ facts, deletedAtMs = Infinity }: Owner, gang: boolean, undatedMs: () => number): Span[] {
  const { history } = facts;
  const spans = new Map<string, Span>();
  const undated: Span[] = [];
  for (const [index, version] of history.entries()) {
    const next = history[index + 1];
    for (const reported of version.snapshot.reported ?? []) {
      const { state, reason, message, sinceMs, untilMs, isOfSome } = reported;
      if (gang && isOfSome) continue;
      // A state that nothing dates is known only for the instant asked for.
      const fromMs = sinceMs ?? version.firstSeenMs ?? (next ? Infinity : undatedMs());
      const shownToMs = next ? (receivedAt(next) ?? version.lastSeenMs ?? fromMs) : Infinity;
      const more = {
        reason,
        message,
        evidence: evidenceFor(facts, version),
        provedToMs: untilMs ?? version.lastSeenMs,
      };
      const claim = span(fromMs, Math.min(untilMs ?? shownToMs, deletedAtMs), state, more);
      if (sinceMs === undefined) undated.push(claim);
      // A later version knows better when it ended.
      else spans.set(keyOf(reported), claim);
    }
  }
  return [...spans.values(), ...undated];
}

/** The states that the status of the root, or of a step beneath it, proves. They may overlap. */
export function reportedSpans({ root, core, owners, newestMs }: Tree, gang: boolean, atMs: number): Span[] {
  const speakers = root.adapter?.hasSteps ? owners : [...new Set([root, core])];
  return speakers.flatMap((owner) => reportedBy(owner, gang, () => Math.max(newestMs(), atMs)));
}

import type { PodFacts } from "../../model/facts.ts";
import { type Span, span } from "../../model/spans.ts";
import { ascending, firstFrom } from "../../model/time.ts";
import { happenings } from "../tree.ts";

/** The times of whatever a kubelet does only once the pod has its sandbox and its devices. */
function signsOfSetup(facts: PodFacts): number[] {
  const inStatus = facts.history.flatMap(({ snapshot }) => [
    snapshot.setUpAtMs,
    ...(snapshot.runs ?? []).map((run) => run.startedAtMs ?? run.finishedAtMs),
  ]);
  const pulls = happenings(facts, "explain").filter(({ topic }) => topic.startsWith("pull"));
  const failures = happenings(facts, "stick").filter(({ container }) => container !== undefined);
  const told = [...pulls, ...failures, ...happenings(facts, "start")];
  return ascending([...inStatus, ...told.map(({ atMs }) => atMs)]);
}

/** From each failure of the node to set the pod up, until a sign that it succeeded. `orElseMs` is for want of one. */
export function setupClaims(facts: PodFacts, orElseMs: (lastFailureMs: number) => number): Span[] {
  const failures = happenings(facts, "fail-setup");
  const lastMs = failures.at(-1)?.atMs;
  if (lastMs === undefined) return [];
  const signs = signsOfSetup(facts);
  return failures.map(({ atMs, message, evidence }, index) => {
    const toMs = Math.min(firstFrom(signs, atMs) ?? orElseMs(lastMs), failures[index + 1]?.atMs ?? Infinity);
    return span(atMs, toMs, "blocked", { reason: "NodeSetupFailed", message, evidence, provedToMs: atMs });
  });
}

import type { PodFacts } from "../../model/facts.ts";
import { SKEW_MS_MAX } from "../../model/limits.ts";
import { type Span, span } from "../../model/spans.ts";
import { ascending, earliest, firstFrom } from "../../model/time.ts";
import { receivedAt } from "../../model/versions.ts";
import { evidenceFor, happenings } from "../tree.ts";
import type { SeenRun } from "./container-runs.ts";

export function lostClaims(facts: PodFacts, containers: SeenRun[][]): Span[] {
  const { history } = facts;
  const claims: Span[] = [];
  const more = { reason: "NodeLost", message: "the pod's node is not ready" };
  const heardFrom = (fromMs: number) =>
    firstFrom(ascending(containers.flat().flatMap((run) => [run.startedAtMs, run.finishedAtMs])), fromMs + 1);
  for (const [index, version] of history.entries()) {
    const { lostAtMs } = version.snapshot;
    if (lostAtMs === undefined) continue;
    // A kubelet that returns restores Ready with its old timestamp, so only the receive time dates that.
    const back = history.find(({ snapshot }, later) => later > index && snapshot.lostAtMs === undefined);
    const toMs = back ? receivedAt(back) : Infinity;
    const evidence = evidenceFor(facts, version);
    const wasDeletedMeanwhile = facts.deletedAtMs !== undefined && happenings(facts, "mark-for-deletion").length > 0;
    if (toMs === undefined && !wasDeletedMeanwhile) claims.push(...doubtful(lostAtMs, heardFrom(lostAtMs)));
    else
      claims.push(span(lostAtMs, toMs ?? Infinity, "blocked", { ...more, evidence, provedToMs: version.lastSeenMs }));
  }
  if (claims.length) return claims;

  // A pod that was not ready anyway shows nothing in its status.
  for (const { atMs, evidence } of happenings(facts, "lose-node")) {
    const later = history.find((version) => (receivedAt(version) ?? 0) > atMs + SKEW_MS_MAX);
    const toMs = earliest([receivedAt(later), heardFrom(atMs)]);
    const isTimed = receivedAt(history.at(-1)) !== undefined;
    const isGivenUp = happenings(facts, "mark-for-deletion").length > 0 || history.at(-1)?.snapshot.phase === "Pending";
    if (isTimed || isGivenUp) claims.push(span(atMs, toMs ?? Infinity, "blocked", { ...more, evidence }));
    else claims.push(...doubtful(atMs, toMs));
  }
  return claims;
}

/** The node was lost, and nothing tells when it came back. Marked by its reason, since it must outrank `running`. */
const doubtful = (fromMs: number, toMs = Infinity): Span[] => [span(fromMs, toMs, "unknown", { reason: "NodeLost" })];

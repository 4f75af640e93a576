import type { PodFacts } from "../../model/facts.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import { type Span, span } from "../../model/spans.ts";
import { earliest, latest } from "../../model/time.ts";
import { receivedAt } from "../../model/versions.ts";
import { evidenceFor, happenings, type Member } from "../tree.ts";

export interface WaitForNode {
  claims: Span[];
  node?: string;
  placedAtMs?: number;
}

/** A pod's time from its creation until it was bound to a node. */
export function waitForNode({ facts, createdAtMs }: Member<PodFacts>): WaitForNode {
  const { history } = facts;
  const boundIndex = history.findIndex(({ snapshot }) => snapshot.node !== undefined);
  const bound = history[boundIndex];
  const unbound = bound ? history.slice(0, boundIndex) : history;
  const rejections = happenings(facts, "reject");
  // Later versions can carry a later time: the kubelet writes the condition again when it has lost its own.
  const stampedAtMs = earliest(
    history.map(({ snapshot }) => (snapshot.node === undefined ? undefined : snapshot.scheduledAtMs)),
  );
  const datedAtMs =
    stampedAtMs ?? happenings(facts, "place")[0]?.atMs ?? (unbound.length ? receivedAt(bound) : undefined);
  const placedAtMs = bound && (datedAtMs ?? latest([createdAtMs, rejections.at(-1)?.atMs]));
  const untilMs = placedAtMs ?? Infinity;
  const claims: Span[] = [];

  const rejectedIndex = unbound.findIndex(({ snapshot }) => snapshot.unplaced === "Unschedulable");
  const rejected = unbound[rejectedIndex];
  // A condition's time moves only with its status, so after a gate or an error it still dates that.
  const isRestated = unbound.slice(0, Math.max(0, rejectedIndex)).some(({ snapshot }) => snapshot.unplaced);
  const toldAtMs = rejections[0]?.atMs;
  // Events fill in only what the pod's own versions cannot have shown.
  const isWatched =
    unbound.length > 0 && !history[0]?.snapshot.unplaced && !history.some((run, n) => n > 0 && run.listed);
  const conditionAtMs = isRestated ? undefined : rejected?.snapshot.scheduledAtMs;
  const fromEventsAtMs = isWatched || !bound ? undefined : toldAtMs;
  const rejectedAtMs = rejected
    ? (conditionAtMs ?? earliest([receivedAt(rejected), toldAtMs]) ?? rejected.firstSeenMs)
    : fromEventsAtMs;
  if (rejectedAtMs !== undefined) {
    const lastWords = unbound.findLast(({ snapshot }) => snapshot.unplaced === "Unschedulable")?.message;
    claims.push(
      span(rejectedAtMs, untilMs, "blocked", {
        reason: "Unschedulable",
        message: lastWords ?? rejections.at(-1)?.message,
        evidence: rejected ? evidenceFor(facts, rejected) : rejections[0]?.evidence,
        provedToMs: stampedAtMs ?? latest([facts.deletedAtMs, ...unbound.map((run) => run.lastSeenMs)]),
      }),
    );
  }

  // Gates can only be removed, so a pod that has one has had it from the start.
  const gatedIndex = unbound.findLastIndex(({ snapshot }) => snapshot.unplaced === "SchedulingGated");
  const [gated, ungated] = [unbound[gatedIndex], history[gatedIndex + 1]];
  const decidedAtMs = Math.min(rejectedAtMs ?? Infinity, untilMs);
  if (gated) {
    const toMs = ungated ? (receivedAt(ungated) ?? (ungated.listed ? gated.lastSeenMs : decidedAtMs)) : Infinity;
    const more = { reason: "SchedulingGated", evidence: evidenceFor(facts, gated), provedToMs: gated.lastSeenMs };
    claims.push(span(createdAtMs, Math.min(toMs ?? createdAtMs, decidedAtMs), "gated", more));
  }

  const sawAll = gated ? !ungated?.listed : isWatched || (!bound && !rejected);
  if (!sawAll && decidedAtMs - createdAtMs > REACTION_MS_MAX) {
    claims.push(
      span(claims.at(-1)?.state === "gated" ? (claims.at(-1)?.toMs ?? 0) : createdAtMs, decidedAtMs, "unknown", {
        reason: "NoHistory",
      }),
    );
  }
  return { claims, node: bound?.snapshot.node || undefined, placedAtMs };
}

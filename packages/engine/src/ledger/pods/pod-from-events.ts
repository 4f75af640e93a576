import { isInferred, type PodFacts } from "../../model/facts.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import { type Span, span } from "../../model/spans.ts";
import { earliest } from "../../model/time.ts";
import { happenings, type Member, type Owner } from "../tree.ts";
import type { PodStory } from "./pod-story.ts";
import { setupClaims } from "./setup.ts";

/** When the nearest deleted ancestor was deleted. */
const ownerDeletedAtMs = (owner: Owner | undefined): number | undefined =>
  owner && (owner.deletedAtMs ?? ownerDeletedAtMs(owner.parent));

/** A deadline that ends its owner ends the wait of a pod too, though no Event may say that it was deleted. */
const ownerKilledAtMs = (owner: Owner | undefined): number | undefined =>
  owner && (owner.snapshot.outcome?.killedBy ? owner.snapshot.outcome.atMs : ownerKilledAtMs(owner.parent));

/** Where the input has only Events, the absence of the pod itself does not show that it is gone. */
const mayStillWant = (owner: Owner | undefined): boolean =>
  owner !== undefined && isInferred(owner.facts) && !happenings(owner.facts, "end").length;

/** A pod known from Events, or from its owner's status, alone. It is `unknown` wherever they are silent, since the spam filter drops them. */
export function podFromEvents(
  { facts, parent, createdAtMs, deletedAtMs: toldAtMs, report }: Member<PodFacts>,
  nowMs?: number,
): PodStory {
  const [placed] = happenings(facts, "place");
  const [rejections, starts] = [happenings(facts, "reject"), happenings(facts, "start")];
  const [[start], [stop], [lost]] = [starts, happenings(facts, "stop"), happenings(facts, "lose-node")];
  const failures = happenings(facts, "stick");
  const marks = [...happenings(facts, "mark-for-deletion"), ...happenings(facts, "evict")];
  const deletedAtMs = earliest([toldAtMs, ...marks.map((mark) => mark.atMs)]);
  // A failed liveness probe also stops a container, which then starts again.
  const startedOnce = starts.length === 1 && start?.count === 1 && !happenings(facts, "crash").length;
  const stoppedAtMs = earliest([deletedAtMs, startedOnce ? stop?.atMs : undefined]);
  const [expiry] = happenings(facts, "expire");
  const endMs = report?.ending?.atMs ?? stoppedAtMs ?? ownerDeletedAtMs(parent);
  // A pod that waits complains every few minutes, so it waits still if its next complaint is not yet due.
  const untilNowFrom = (lastMs: number) =>
    endMs === undefined && (nowMs ?? Infinity) - lastMs <= COMPLAINT_INTERVAL_MS_MAX && mayStillWant(parent)
      ? Infinity
      : lastMs;

  const claims: Span[] = [span(createdAtMs, Infinity, "unknown", { reason: "PodGone", weak: true })];
  const heardAtMs = earliest([rejections[0]?.atMs, placed?.atMs]);
  if (heardAtMs !== undefined && heardAtMs - createdAtMs <= REACTION_MS_MAX) {
    claims.push(span(createdAtMs, heardAtMs, "starting"));
  }

  const [firstRejection, lastRejection] = [rejections[0], rejections.at(-1)];
  if (firstRejection && lastRejection) {
    // Where a dump once showed the pod, the Events of its later life may have expired.
    const killedAtMs = isInferred(facts) ? ownerKilledAtMs(parent) : undefined;
    const reachedNode = start ?? failures[0] ?? stop ?? lost ?? happenings(facts, "crash")[0];
    const toMs =
      placed?.atMs ?? (reachedNode ? lastRejection.atMs : (endMs ?? killedAtMs ?? untilNowFrom(lastRejection.atMs)));
    const more = { reason: "Unschedulable", message: lastRejection.message, evidence: firstRejection.evidence };
    claims.push(span(firstRejection.atMs, toMs, "blocked", more));
  }

  const [firstFailure, lastFailure] = [failures[0], failures.at(-1)];
  const onNodeUntilMs = earliest([firstFailure?.atMs, start?.atMs]);
  if (placed && onNodeUntilMs !== undefined)
    claims.push(span(placed.atMs, onNodeUntilMs, "starting", { evidence: placed.evidence }));
  if (firstFailure && lastFailure) {
    // A stuck pod complains all the time, so one that has fallen silent may have started unheard.
    const isStuckToTheEnd = endMs !== undefined && endMs - lastFailure.atMs <= COMPLAINT_INTERVAL_MS_MAX;
    const toMs = start?.atMs ?? (isStuckToTheEnd ? endMs : untilNowFrom(lastFailure.atMs));
    claims.push(span(firstFailure.atMs, toMs, "stuck", firstFailure));
  }

  // The end of a container that exits by itself leaves no Event.
  if (start && startedOnce && stoppedAtMs !== undefined) {
    claims.push(
      span(start.atMs, earliest([lost?.atMs, stoppedAtMs]) ?? stoppedAtMs, "running", { evidence: start.evidence }),
    );
  }
  if (lost && marks.length) claims.push(span(lost.atMs, Infinity, "blocked", { ...lost, reason: "NodeLost" }));

  claims.push(
    ...setupClaims(facts, (lastMs) =>
      endMs !== undefined && endMs - lastMs <= COMPLAINT_INTERVAL_MS_MAX ? endMs : lastMs,
    ),
  );
  if (report?.ranAtMs !== undefined) {
    const toMs = report.ending?.atMs ?? Infinity;
    claims.push(span(report.ranAtMs, toMs, "running", { evidence: report.evidence, provedToMs: report.ending?.atMs }));
  }

  const taken = {
    succeeded: false,
    reason: stoppedAtMs === undefined ? "Gone" : "Deleted",
    atMs: endMs,
    deleted: true,
  };
  const expired = expiry && { succeeded: false, reason: "DeadlineExceeded", atMs: expiry.atMs };
  return {
    claims,
    node: placed?.node ?? report?.node,
    placedAtMs: placed?.atMs,
    ranAtMs: report?.ranAtMs ?? start?.atMs,
    ending: report?.ending ? { ...report.ending } : (expired ?? taken),
  };
}

/** The spam filter lets one Event through every five minutes. */
const COMPLAINT_INTERVAL_MS_MAX = 6 * 60_000;

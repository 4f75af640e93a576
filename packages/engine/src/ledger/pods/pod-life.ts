import { isInferred, type PodFacts, type WorkloadFacts } from "../../model/facts.ts";
import { clip, isEmpty, overlapping, rankBy, type Span, strongest } from "../../model/spans.ts";
import { latest } from "../../model/time.ts";
import { isUnrecorded, lastSeenAtMs } from "../out-of-sight.ts";
import type { Member } from "../tree.ts";
import { onDeletedNode } from "./deleted-node.ts";
import { podFromEvents } from "./pod-from-events.ts";
import { podFromStatus } from "./pod-from-status.ts";
import type { PodStory } from "./pod-story.ts";

export interface PodLife extends Member<PodFacts>, Omit<PodStory, "claims"> {
  /** From its creation until it stops counting. */
  spans: Span[];
  /** For `oncePerPod`. A WeakMap would keep each ledger's garbage alive through a collection. */
  workedOut?: Map<unknown, Map<unknown, unknown>> | undefined;
}

export interface PodContext {
  workload: WorkloadFacts;
  runOnce: boolean;
  /** Those that a recorder logged, or left between its ticks. */
  gaps: Span[];
  atMs: number;
}

/**
 * A pod that was once bound stays bound, and a recorder catches up before it ticks again. So a pod that still waits
 * for a node after a gap has waited all through it.
 */
function provedThroughGaps(wait: Span, gaps: Span[]): void {
  let seenToMs: number | undefined;
  for (const gap of overlapping(gaps, wait).toReversed()) {
    if (gap.toMs < (seenToMs ?? wait.toMs)) {
      seenToMs ??= gap.toMs;
      break;
    }
    seenToMs = Math.min(gap.fromMs, seenToMs ?? Infinity);
  }
  wait.provedToMs = latest([wait.provedToMs, seenToMs]);
}

const RANK = rankBy("blocked", "stuck", "running", "unknown", "gated", "backoff", "starting");

/** Once the input has lost sight of a pod, only Events tell of it, as of one that was never seen. */
function storyOf(pod: Member<PodFacts>, { runOnce, workload, atMs }: PodContext): PodStory {
  if (isInferred(pod.facts)) return podFromEvents(pod, workload.vouchedToMs === undefined ? atMs : undefined);
  const seen = podFromStatus(pod, runOnce, atMs);
  const lostAtMs = seen.ending ? undefined : lastSeenAtMs(pod, workload);
  if (lostAtMs === undefined) return seen;
  const told = podFromEvents({ ...pod, deletedAtMs: pod.toldDeletedAtMs });
  return {
    ...seen,
    claims: [
      ...seen.claims.map((claim) => clip(claim, 0, lostAtMs)),
      ...told.claims.map((claim) => clip(claim, lostAtMs, Infinity)),
    ],
    node: seen.node ?? told.node,
    placedAtMs: seen.placedAtMs ?? told.placedAtMs,
    ranAtMs: seen.ranAtMs ?? told.ranAtMs,
    ending: told.ending,
  };
}

export function podLife(pod: Member<PodFacts>, context: PodContext): PodLife {
  const { facts, parent, createdAtMs, deletedAtMs, report } = pod;
  const { workload, gaps } = context;
  const { claims, node, placedAtMs, ending, ranAtMs, rerunAtMs } = storyOf(pod, context);
  // A node whose clock is behind can date a start, or even an end, before the pod was made.
  if (ending?.atMs !== undefined) ending.atMs = Math.max(ending.atMs, createdAtMs);
  claims.push(...onDeletedNode(node, placedAtMs, workload));
  const clipped = strongest(claims, RANK).map((part) => clip(part, createdAtMs, ending?.atMs ?? Infinity));
  const spans = clipped.filter((part) => !isEmpty(part));
  const { vouchedFromMs, vouchedToMs } = workload;
  if (vouchedToMs !== undefined && !isInferred(facts) && !isUnrecorded({ objects: [facts], vouchedFromMs })) {
    for (const part of spans) if (part.reason === "Unschedulable") provedThroughGaps(part, gaps);
  }
  // Field by field, which is several times as fast as spreading.
  return {
    facts,
    parent,
    createdAtMs,
    deletedAtMs,
    report,
    node,
    placedAtMs,
    ending,
    ranAtMs,
    rerunAtMs,
    spans,
    workedOut: undefined,
  };
}

import { isInferred, type PodFacts, type WorkloadFacts } from "../../model/facts.ts";
import { clip, isEmpty, rankBy, type Span, strongest } from "../../model/spans.ts";
import { lastSeenAtMs } from "../out-of-sight.ts";
import type { Member } from "../tree.ts";
import { onDeletedNode } from "./deleted-node.ts";
import { podFromEvents } from "./pod-from-events.ts";
import { podFromStatus } from "./pod-from-status.ts";
import type { PodStory } from "./pod-story.ts";

export interface PodLife extends Member<PodFacts>, Omit<PodStory, "claims"> {
  /** From its creation until it stops counting. */
  spans: Span[];
}

const RANK = rankBy("blocked", "stuck", "running", "unknown", "gated", "backoff", "starting");

/** Once the input has lost sight of a pod, only Events tell of it, as of one that was never seen. */
function storyOf(pod: Member<PodFacts>, runOnce: boolean, workload: WorkloadFacts): PodStory {
  if (isInferred(pod.facts)) return podFromEvents(pod);
  const seen = podFromStatus(pod, runOnce);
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

export function podLife(pod: Member<PodFacts>, runOnce: boolean, workload: WorkloadFacts): PodLife {
  const { facts, parent, createdAtMs, deletedAtMs } = pod;
  const { claims, node, placedAtMs, ending, ranAtMs, rerunAtMs } = storyOf(pod, runOnce, workload);
  // A node whose clock is behind can date a start, or even an end, before the pod was made.
  if (ending?.atMs !== undefined) ending.atMs = Math.max(ending.atMs, createdAtMs);
  claims.push(...onDeletedNode(node, placedAtMs, workload));
  const clipped = strongest(claims, RANK).map((part) => clip(part, createdAtMs, ending?.atMs ?? Infinity));
  const spans = clipped.filter((part) => !isEmpty(part));
  // Field by field, which is several times as fast as spreading.
  return { facts, parent, createdAtMs, deletedAtMs, node, placedAtMs, ending, ranAtMs, rerunAtMs, spans };
}

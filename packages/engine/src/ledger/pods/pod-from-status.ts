import type { PodFacts } from "../../model/facts.ts";
import { SKEW_MS_MAX } from "../../model/limits.ts";
import { span } from "../../model/spans.ts";
import { earliest } from "../../model/time.ts";
import { evidenceFor, type Member } from "../tree.ts";
import { containerClaims, runsByContainer } from "./container-runs.ts";
import { lostClaims } from "./node-lost.ts";
import { waitForNode } from "./placement.ts";
import { podEndingOf } from "./pod-ending.ts";
import type { PodStory } from "./pod-story.ts";
import { setupClaims } from "./setup.ts";
import { stuckClaims } from "./stuck.ts";
import { unanswered } from "./unanswered.ts";

/** A pod that was seen itself. Its status decides, and Events only date and explain. */
export function podFromStatus(pod: Member<PodFacts>, runOnce: boolean, atMs: number): PodStory {
  const { facts, createdAtMs } = pod;
  const wait = waitForNode(pod);
  const placedAtMs = wait.placedAtMs ?? createdAtMs;
  const containers = runsByContainer(facts);
  const mains = containers.filter(([run]) => !run?.init);
  const ending = podEndingOf(pod, mains, runOnce);
  const isOverUndated = ending !== undefined && ending.atMs === undefined;

  let claims = containers.flatMap((runs) => containerClaims(runs, placedAtMs, isOverUndated));
  if (ending?.deleted && ending.atMs !== undefined) {
    const skewedFromMs = ending.atMs - SKEW_MS_MAX;
    for (const claim of claims) if (claim.state === "running" && claim.toMs >= skewedFromMs) claim.toMs = Infinity;
  }
  const lost = lostClaims(facts, containers);
  for (const { state, fromMs, toMs } of lost) {
    if (state !== "unknown") continue;
    claims = claims.flatMap((claim) => [
      { ...claim, toMs: Math.min(claim.toMs, fromMs) },
      { ...claim, fromMs: Math.max(claim.fromMs, toMs) },
    ]);
  }
  const startedAtMs = earliest(mains.map(([run]) => run?.startedAtMs));
  const evidence = evidenceFor(facts, facts.history[0]);
  claims.push(span(createdAtMs, Infinity, "starting", { evidence }));
  // An evicted pod can lose its container statuses, and with them all trace of whether it ran.
  const leftNoTrace = ending && !ending.deleted && !containers.length && facts.history.length === 1;
  if (isOverUndated || leftNoTrace) {
    claims.push(span(startedAtMs ?? placedAtMs, Infinity, "unknown", { reason: "NoHistory" }));
  }

  const reruns = mains.map((runs) => runs.find((_, index) => runs[index - 1]?.exitCode === 0)?.startedAtMs);
  return {
    claims: [
      ...wait.claims,
      ...unanswered(pod, wait, atMs),
      ...setupClaims(facts, () => Infinity),
      ...lost,
      ...stuckClaims(facts, containers, placedAtMs),
      ...claims,
    ],
    node: wait.node,
    placedAtMs: wait.placedAtMs,
    ending,
    ranAtMs: startedAtMs,
    rerunAtMs: earliest(reruns),
  };
}

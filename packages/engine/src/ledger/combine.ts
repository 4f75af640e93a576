import { clip, lengthOf, overlapping, type Span, span, strongest } from "../model/spans.ts";
import { latest } from "../model/time.ts";
import { refineRunning } from "./phases.ts";
import type { WorkloadView } from "./view.ts";

/** The controller looks at a workflow every ten seconds. A longer time without a pod is not its overhead. */
const BETWEEN_STEPS_MS_MAX = 60_000;

/** Between steps nothing is finishing. And a step can wait for an approval, a lock or a request, with no pod to show it. */
function acrossSteps(view: WorkloadView): Span[] {
  const lastStepAtMs = view.ending ? (latest(view.pods.map((pod) => pod.createdAtMs)) ?? 0) : Infinity;
  return view.spansOf().map((part) => {
    if (!part.weak || part.state === "unknown") return part;
    const isLong = lengthOf({ ...part, toMs: Math.min(part.toMs, view.untilMs) }) > BETWEEN_STEPS_MS_MAX;
    if (isLong) return span(part.fromMs, part.toMs, "unknown", { reason: "NoPod" });
    return part.toMs <= lastStepAtMs ? { ...part, state: "starting" } : part;
  });
}

/** Blocked wherever the leader runs and every worker has no place. */
function starved(led: Span[], workers: Span[]): Span[] {
  const unplaced = workers.filter(({ state }) => state === "blocked");
  const waits = led.flatMap((whole) =>
    whole.state === "running" ? overlapping(unplaced, whole).map((wait) => clip(wait, whole.fromMs, whole.toMs)) : [],
  );
  return strongest([...waits, ...led], ({ state }) => (state === "blocked" ? 0 : 1));
}

/** The workload's states as its pods give them, in the way that its kind asks for. */
export function combinedSpans(view: WorkloadView): Span[] {
  const { follows, stateInPhase, hasSteps } = view.tree.root.adapter ?? {};
  if (hasSteps) return acrossSteps(view);
  const led = view.spansOf(follows?.leader);
  const phased = stateInPhase ? refineRunning(view, led, (phase) => stateInPhase[phase] ?? "starting") : led;
  return follows?.workers ? starved(phased, view.spansOf(follows.workers)) : phased;
}

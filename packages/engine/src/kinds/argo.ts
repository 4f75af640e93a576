import type { WorkloadView } from "../ledger/view.ts";
import { lengthOf, type Span, span } from "../model/spans.ts";
import { ACTIVE_DEADLINE } from "../model/status.ts";
import { instant, latest } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { activeDeadline, indexIn } from "./common.ts";

const WORKFLOW = "workflows.argoproj.io/workflow";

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

export const argoWorkflow = defineKind({
  group: "argoproj.io",
  kind: "Workflow",
  plural: "workflows",
  suspendPath: ["spec", "suspend"],
  keepKeys: [WORKFLOW],
  helperContainers: ["wait", "supervisor"],
  keep: {
    spec: { suspend: "boolean", activeDeadlineSeconds: "number" },
    // The message and the nodes are left out: they hold termination messages and the steps' arguments.
    status: {
      phase: "string",
      startedAt: "string",
      finishedAt: "string",
      progress: "string",
      storedWorkflowTemplateSpec: { activeDeadlineSeconds: "number" },
    },
  },

  read({ spec = {}, status = {} }) {
    const { phase = "" } = status;
    const limitSeconds = spec.activeDeadlineSeconds ?? status.storedWorkflowTemplateSpec?.activeDeadlineSeconds;
    const [startMs, atMs] = [instant(status.startedAt), instant(status.finishedAt)];
    const result = phase === "Succeeded" ? "succeeded" : phase === "Failed" || phase === "Error" ? "failed" : undefined;
    const isLate = (atMs ?? 0) >= (startMs ?? Infinity) + (limitSeconds ?? Infinity) * 1000;
    // Pending is the wait for a lock, or for the controller's limit on workflows at once.
    const waits = phase === "Pending" ? ({ state: "queued", reason: phase, sinceMs: startMs } as const) : undefined;
    return {
      fresh: phase === "",
      hold: spec.suspend && !result ? { state: "suspended" } : waits,
      outcome: result && {
        result,
        reason: phase,
        atMs,
        killedBy: result === "failed" && isLate ? ACTIVE_DEADLINE : undefined,
      },
      // It counts on while the workflow is suspended.
      deadlines: activeDeadline(limitSeconds, startMs),
      podsMade: indexIn(status.progress?.split("/")[0]),
    };
  },

  // A pod's name is WORKFLOW-TEMPLATE-HASH.
  slotOf({ name, labels }) {
    const stem = name.replace(/-\d+$/, "");
    const prefix = `${labels[WORKFLOW]}-`;
    return { role: stem.startsWith(prefix) ? stem.slice(prefix.length) : "main" };
  },

  signalOf: (reason) =>
    reason === "WorkflowSucceeded" ? { did: "end", outcome: { result: "succeeded", reason: "Succeeded" } } : undefined,

  combine: acrossSteps,
});

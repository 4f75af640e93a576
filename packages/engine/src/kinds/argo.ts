import { ACTIVE_DEADLINE } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { activeDeadline, indexIn } from "./common.ts";
import { argoControls } from "./controls/index.ts";

const WORKFLOW = "workflows.argoproj.io/workflow";

export const argoWorkflow = defineKind({
  group: "argoproj.io",
  kind: "Workflow",
  plural: "workflows",
  controls: argoControls,
  keepKeys: [WORKFLOW],
  helperContainers: () => ["wait", "supervisor"],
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

  hasSteps: true,
});

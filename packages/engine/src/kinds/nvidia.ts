import { CONDITIONS, condition } from "../model/conditions.ts";
import type { Deadline } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { limitIn, outcomeOf } from "./common.ts";

const TIMEOUT = "timeoutPerJob";
const BLOCKED_TIMEOUT = "timeoutPerJob while blocked";

/** The clock pauses while a pod is unschedulable. The controller then moves its start on by the pause. */
function timeoutOf(
  startMs?: number,
  blockedAtMs?: number,
  resumedAtMs?: number,
): Pick<Deadline, "startMs" | "usedSeconds"> {
  if (startMs === undefined) return {};
  if (blockedAtMs !== undefined) return { usedSeconds: Math.max(0, blockedAtMs - startMs) / 1000 };
  if (resumedAtMs === undefined || resumedAtMs <= startMs) return { startMs };
  return { startMs: resumedAtMs, usedSeconds: (resumedAtMs - startMs) / 1000 };
}

export const nvidiaJob = defineKind({
  group: "nvcre.nvidia.com",
  kind: "Job",
  plural: "jobs",
  parts: ["workflows.nvcre.nvidia.com", "trainjobs.trainer.kubeflow.org", "jobsets.jobset.x-k8s.io", "jobs"],
  gang: true,
  keep: {
    spec: { schedulingStallGraceSeconds: "number" },
    status: {
      conditions: CONDITIONS,
      workloadStartTime: "string",
      schedulingBlockedSince: "string",
      schedulingResumedTime: "string",
    },
  },

  read({ spec = {}, status = {} }) {
    const blockedAtMs = instant(status.schedulingBlockedSince);
    const timeout = timeoutOf(instant(status.workloadStartTime), blockedAtMs, instant(status.schedulingResumedTime));
    const outcome = outcomeOf(status.conditions, { Failed: "failed", Succeeded: "succeeded" });
    if (outcome?.reason === "JobTimedOut") outcome.killedBy = blockedAtMs === undefined ? TIMEOUT : BLOCKED_TIMEOUT;
    const isHeld = !outcome && condition(status.conditions, "InProgress")?.reason === "WorkloadPending";
    return {
      fresh: !status.conditions?.length,
      hold: isHeld ? { state: "suspended" } : undefined,
      outcome,
      graceSeconds: spec.schedulingStallGraceSeconds,
      // The limits are the Workflow's to set.
      deadlines: [
        { name: TIMEOUT, limitSeconds: 0, ...timeout },
        { name: BLOCKED_TIMEOUT, limitSeconds: 0, startMs: blockedAtMs, partial: true },
      ],
    };
  },

  deadlinesUnder({ deadlines }, workflow) {
    const limitSeconds = workflow?.deadlines?.[0]?.limitSeconds;
    return limitSeconds ? deadlines?.map((deadline) => ({ ...deadline, limitSeconds })) : [];
  },
});

/** No workload itself. It holds the limit of its Jobs. */
export const nvidiaWorkflow = defineKind({
  group: "nvcre.nvidia.com",
  kind: "Workflow",
  plural: "workflows",
  keep: { spec: { orchestration: { execution: { timeoutPerJob: "string" } } } },
  isWorkload: () => false,

  read({ spec }) {
    const limitSeconds = limitIn(spec?.orchestration?.execution?.timeoutPerJob);
    return { deadlines: limitSeconds === undefined ? undefined : [{ name: TIMEOUT, limitSeconds }] };
  },
});

import { CONDITIONS, condition } from "../model/conditions.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { indexIn } from "./common.ts";
import { volcanoControls } from "./controls/index.ts";

const TASK = "volcano.sh/task-spec";
const TASK_INDEX = "volcano.sh/task-index";

// Completing and Terminating are the decision: the phases after them only wait for the pods to stop.
const RESULTS = new Map<string | undefined, "succeeded" | "failed">([
  ["Completing", "succeeded"],
  ["Completed", "succeeded"],
  ["Terminating", "failed"],
  ["Terminated", "failed"],
  ["Failed", "failed"],
]);

/** `vcctl job suspend` aborts a job, and an aborted one can be resumed. */
const isAborted = (phase: string | undefined) => phase === "Aborting" || phase === "Aborted";

export const volcanoJob = defineKind({
  group: "batch.volcano.sh",
  kind: "Job",
  plural: "jobs",
  controls: volcanoControls,
  parts: ["podgroups.scheduling.volcano.sh"],
  gang: true,
  keepKeys: [TASK, TASK_INDEX],
  keep: {
    spec: { queue: "string", tasks: [{ name: "string", replicas: "number", dependsOn: { name: ["string"] } }] },
    status: {
      state: { phase: "string", lastTransitionTime: "string" },
      conditions: [{ status: "string", lastTransitionTime: "string" }],
      pending: "number",
      running: "number",
      succeeded: "number",
      failed: "number",
    },
  },

  read({ spec = {}, status = {} }) {
    const { state = {}, conditions = [], pending = 0, running = 0, succeeded = 0, failed = 0 } = status;
    const { phase } = state;
    const enteredAtMs = (isAlike: (other: string | undefined) => boolean) => {
      const first = conditions[conditions.findLastIndex((past) => !isAlike(past.status)) + 1];
      return instant((first ?? state).lastTransitionTime);
    };
    const result = RESULTS.get(phase);
    const reason = result === "succeeded" ? "Completed" : phase === "Failed" ? phase : "Terminated";
    return {
      fresh: !phase,
      hold: isAborted(phase) ? { state: "suspended", reason: "Aborted", sinceMs: enteredAtMs(isAborted) } : undefined,
      outcome: result && { result, reason, atMs: enteredAtMs((other) => RESULTS.has(other)) },
      // A task that depends on another holds nothing up before its pods exist.
      podSets: spec.tasks?.map(({ name = "", replicas = 0, dependsOn }) => ({
        role: name,
        firstIndex: 0,
        size: dependsOn ? 0 : replicas,
      })),
      podsMade: pending + running + succeeded + failed,
      queue: spec.queue,
    };
  },

  slotOf({ name, labels, annotations }, podSets) {
    const [, stem = "", index] = /^(.*)-(\d+)$/.exec(name) ?? [];
    const role = labels[TASK] ?? annotations[TASK] ?? podSets.find((podSet) => stem.endsWith(`-${podSet.role}`))?.role;
    return { role: role ?? "main", index: indexIn(labels[TASK_INDEX] ?? index) };
  },

  signalOf: (reason) => (reason === "FailedCreate" ? { did: "fail-to-create" } : undefined),
});

/** While it is Pending its queue has not let it in, and the job above it gets no pods, or no nodes for them. */
export const podGroup = defineKind({
  group: "scheduling.volcano.sh",
  kind: "PodGroup",
  plural: "podgroups",
  admits: "by-withholding",
  keep: { spec: { queue: "string" }, status: { phase: "string", conditions: CONDITIONS } },
  isWorkload: () => false,

  read({ spec, status: { phase = "Pending", conditions } = {} }) {
    const isPending = phase === "Pending";
    return {
      fresh: isPending && !condition(conditions, "Scheduled"),
      hold: isPending ? { state: "queued", reason: "Pending" } : undefined,
      message: isPending ? condition(conditions, "Unschedulable")?.message : undefined,
      queue: spec?.queue,
    };
  },
});

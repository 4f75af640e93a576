import { sumOf } from "../model/collections.ts";
import { CONDITIONS, condition } from "../model/conditions.ts";
import type { ReportedState } from "../model/status.ts";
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

const PROVEN = new Map<string | undefined, Pick<ReportedState, "state" | "reason">>([
  ["Running", { state: "running" }],
  ["Restarting", { state: "backoff", reason: "Restarting" }],
  ["Aborting", { state: "suspended", reason: "Aborted" }],
  ["Aborted", { state: "suspended", reason: "Aborted" }],
]);

/** Its conditions are the history of its phase, with an entry for each change of its pods' counts too. */
function reportedIn(conditions: { status?: string; lastTransitionTime?: string }[]): ReportedState[] {
  const changes = conditions.filter(({ status }, index) => status !== conditions[index - 1]?.status);
  return changes.flatMap(({ status, lastTransitionTime }, index) => {
    const proven = PROVEN.get(status);
    const untilMs = instant(changes[index + 1]?.lastTransitionTime);
    return proven ? { ...proven, sinceMs: instant(lastTransitionTime), untilMs } : [];
  });
}

export const volcanoJob = defineKind({
  group: "batch.volcano.sh",
  kind: "Job",
  plural: "jobs",
  controls: volcanoControls,
  parts: ["podgroups.scheduling.volcano.sh"],
  gang: true,
  keepKeys: [TASK, TASK_INDEX],
  keep: {
    spec: {
      queue: "string",
      minAvailable: "number",
      tasks: [{ name: "string", replicas: "number", minAvailable: "number", dependsOn: { name: ["string"] } }],
    },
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
    const { tasks = [], minAvailable = Infinity } = spec;
    const isElastic = minAvailable < sumOf(tasks, ({ replicas = 0 }) => replicas);
    // The scheduler ignores the tasks' minimums where they add up to more than the job's.
    const checksTasks = minAvailable >= sumOf(tasks, (task) => task.minAvailable ?? 0);
    return {
      fresh: !phase,
      hold: isAborted(phase) ? { state: "suspended", reason: "Aborted", sinceMs: enteredAtMs(isAborted) } : undefined,
      outcome: result && { result, reason, atMs: enteredAtMs((other) => RESULTS.has(other)) },
      reported: reportedIn(conditions),
      startedAtMs: instant(conditions[0]?.lastTransitionTime),
      // A task that depends on another holds nothing up before its pods exist.
      podSets: tasks.map(({ name = "", replicas = 0, minAvailable: ofTask, dependsOn }) => ({
        role: name,
        firstIndex: 0,
        size: dependsOn ? 0 : replicas,
        minimum: isElastic && checksTasks ? ofTask : undefined,
      })),
      minimum: isElastic ? minAvailable : undefined,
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
  keep: { spec: { queue: "string", minMember: "number" }, status: { phase: "string", conditions: CONDITIONS } },
  isWorkload: () => false,

  read({ spec, status: { phase = "Pending", conditions } = {} }) {
    const isPending = phase === "Pending";
    // Volcano makes a group of one for any pod that comes without, which declares nothing.
    const minimum = (spec?.minMember ?? 0) > 1 ? spec?.minMember : undefined;
    return {
      fresh: isPending && !condition(conditions, "Scheduled"),
      hold: isPending ? { state: "queued", reason: "Pending" } : undefined,
      message: isPending ? condition(conditions, "Unschedulable")?.message : undefined,
      queue: spec?.queue,
      gang: minimum !== undefined || undefined,
      minimum,
    };
  },
});

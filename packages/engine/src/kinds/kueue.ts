import { CONDITIONS, type Condition, condition, sinceOf } from "../model/conditions.ts";
import type { StatusSnapshot } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { indexIn, naming } from "./common.ts";
import { kueueControls } from "./controls/index.ts";

const POD_GROUP_LABEL = "kueue.x-k8s.io/pod-group-name";
const POD_GROUP_INDEX = "kueue.x-k8s.io/pod-group-pod-index";
const TIME_EXCEEDED = "MaximumExecutionTimeExceeded";

function admissionOf(
  conditions: Condition[] | undefined,
  active: boolean,
  createdAtMs: number | undefined,
): StatusSnapshot {
  const evicted = condition(conditions, "Evicted");
  const admitted = condition(conditions, "Admitted");
  if (!active) {
    const cause = /^(Deactivated|InactiveWorkload)/.test(evicted?.reason ?? "") ? evicted : undefined;
    return { hold: { state: "suspended", reason: "Deactivated", sinceMs: sinceOf(cause) }, message: cause?.message };
  }
  if (evicted) {
    return { hold: { state: "queued", reason: evicted.reason, sinceMs: sinceOf(evicted) }, message: evicted.message };
  }
  // Readmission turns Evicted false and overwrites its time. Requeued still has it.
  const wasEvicted = condition(conditions, "Evicted", "False");
  const sinceMs = wasEvicted ? sinceOf(condition(conditions, "Requeued")) : createdAtMs;
  if (admitted) {
    const hold = sinceMs === undefined ? undefined : ({ state: "queued", sinceMs, lifted: true } as const);
    return { hold, releasedAtMs: sinceOf(admitted) };
  }
  // Finishing withdraws the admission.
  if (condition(conditions, "Finished")) return {};
  const refused = condition(conditions, "QuotaReserved", "False");
  return { hold: { state: "queued", reason: "Pending", sinceMs }, message: refused?.message };
}

function outcomeOfGroup(conditions: Condition[] | undefined): StatusSnapshot["outcome"] {
  const finished = condition(conditions, "Finished");
  if (!finished) return undefined;
  const { reason = "Finished", message } = finished;
  const result = reason === "Succeeded" ? "succeeded" : reason === "OwnerNotFound" ? "deleted" : "failed";
  return { result, reason, message, atMs: sinceOf(finished) };
}

export const kueueWorkload = defineKind({
  group: "kueue.x-k8s.io",
  kind: "Workload",
  plural: "workloads",
  controls: kueueControls,
  admits: "by-suspending",
  gang: true,
  queues: {
    label: "kueue.x-k8s.io/queue-name",
    signalOfManaged: (reason, message) =>
      reason === "CreatedWorkload"
        ? naming("create", "Workload", /Created Workload: [^/\s]+\/(\S+)/, message)
        : undefined,
    preemptorIn: (message) => /^Preempted .*JobUID: ([\w-]+)/.exec(message)?.[1],
  },
  keepKeys: [POD_GROUP_LABEL, POD_GROUP_INDEX],
  keep: {
    spec: {
      active: "boolean",
      queueName: "string",
      priority: "number",
      maximumExecutionTimeSeconds: "number",
      podSets: [{ name: "string", count: "number", template: { spec: { restartPolicy: "string" } } }],
    },
    status: {
      conditions: CONDITIONS,
      admission: { clusterQueue: "string" },
      accumulatedPastExecutionTimeSeconds: "number",
      // v1beta1 has this spelling.
      accumulatedPastExexcutionTimeSeconds: "number",
    },
  },

  // A pod group has no job above it: there the pods own the Workload, and the Workload stands for them.
  isWorkload: ({ history }) => history.some(({ snapshot }) => snapshot.claims),

  read({ metadata, spec = {}, status = {} }) {
    const { conditions } = status;
    const exceeded = conditions?.find((found) => found.status === "True" && found.reason?.endsWith(TIME_EXCEEDED));
    const limitSeconds = spec.maximumExecutionTimeSeconds;
    const deadline = {
      name: "kueue",
      startMs: sinceOf(condition(conditions, "Admitted")),
      usedSeconds: status.accumulatedPastExecutionTimeSeconds ?? status.accumulatedPastExexcutionTimeSeconds ?? 0,
      ranOutAtMs: sinceOf(exceeded),
    };
    const pods = metadata.ownerReferences?.filter((owner) => owner.kind === "Pod" && !owner.controller);
    const isBatch = spec.podSets?.every((set) => set.template?.spec?.restartPolicy !== "Always") ?? true;
    return {
      fresh: !conditions?.length,
      ...admissionOf(conditions, spec.active ?? true, instant(metadata.creationTimestamp)),
      outcome: outcomeOfGroup(conditions),
      deadlines: limitSeconds === undefined ? undefined : [{ ...deadline, limitSeconds }],
      queue: spec.queueName,
      claims: pods?.length && isBatch ? pods.map((pod) => pod.uid) : undefined,
    };
  },

  slotOf: ({ labels }) => ({ role: "main", index: indexIn(labels[POD_GROUP_INDEX]) }),

  signalOf(reason) {
    if (reason === "Admitted") return { did: "release" };
    const cause = /^EvictedDueTo(\w+)/.exec(reason)?.[1];
    if (cause?.startsWith("Deactivated")) return { did: "hold", state: "suspended", reason: "Deactivated" };
    return cause === undefined ? undefined : { did: "hold", state: "queued", reason: cause };
  },
});

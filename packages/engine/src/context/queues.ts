import { condition, sinceOf } from "../model/conditions.ts";
import { defineContext } from "./adapter.ts";

const KUEUE = "kueue.x-k8s.io";
const VOLCANO = "scheduling.volcano.sh";
const CONDITIONS = [{ type: "string", status: "string", reason: "string", lastTransitionTime: "string" }] as const;

/** A queue's quota among the resources that can be held. No resource of a node has a colon in its name. */
export const queueResource = (kind: string, name: string): string => `${kind}:${name}`;

export const clusterQueue = defineContext({
  group: KUEUE,
  kind: "ClusterQueue",
  plural: "clusterqueues",
  clusterScoped: true,
  // v1beta1 has `cohort`.
  keep: { spec: { cohort: "string", cohortName: "string", stopPolicy: "string" } },
  read: ({ spec = {} }) => ({ cohort: spec.cohortName ?? spec.cohort, isStopped: /^Hold/.test(spec.stopPolicy ?? "") }),
});

export const localQueue = defineContext({
  group: KUEUE,
  kind: "LocalQueue",
  plural: "localqueues",
  crossesNamespaces: true,
  keep: { spec: { clusterQueue: "string" } },
  read: ({ spec }) => ({ clusterQueue: spec?.clusterQueue }),
});

/** A Kueue Workload as others in its queue see it, and as its admission checks stand. */
export const admission = defineContext({
  group: KUEUE,
  kind: "Workload",
  plural: "workloads",
  crossesNamespaces: true,
  keep: {
    spec: { active: "boolean", queueName: "string", priority: "number" },
    status: {
      conditions: CONDITIONS,
      admission: { clusterQueue: "string" },
      admissionChecks: [{ name: "string", state: "string" }],
    },
  },

  read({ spec = {}, status: { conditions, admission, admissionChecks = [] } = {} }) {
    const reserved = condition(conditions, "QuotaReserved");
    const finished = condition(conditions, "Finished");
    const evicted = condition(conditions, "Evicted");
    return {
      localQueue: spec.queueName,
      clusterQueue: admission?.clusterQueue,
      priority: spec.priority ?? 0,
      isWaiting: !reserved && !finished && spec.active !== false,
      isReserved: reserved !== undefined,
      isFinished: finished !== undefined,
      reservedAtMs: sinceOf(reserved),
      finishedAtMs: sinceOf(finished),
      evictedFor: evicted?.reason,
      evictedAtMs: sinceOf(evicted),
      checks: admissionChecks,
    };
  },

  holds: ({ clusterQueue: name, isReserved, reservedAtMs, finishedAtMs }) =>
    name && isReserved
      ? { amounts: { [queueResource(clusterQueue.kind, name)]: 1 }, sinceMs: reservedAtMs, untilMs: finishedAtMs }
      : undefined,
  isSpent: ({ isFinished }) => isFinished,
});

export const volcanoQueue = defineContext({
  group: VOLCANO,
  kind: "Queue",
  plural: "queues",
  clusterScoped: true,
  keep: { spec: { capability: { "*": "scalar" } }, status: { state: "string" } },
  read: ({ spec, status }) => ({ capability: spec?.capability, isStopped: /^Clos/.test(status?.state ?? "") }),
});

/** A Volcano PodGroup as others in its queue see it. */
export const groupAdmission = defineContext({
  group: VOLCANO,
  kind: "PodGroup",
  plural: "podgroups",
  crossesNamespaces: true,
  keep: { spec: { queue: "string" }, status: { phase: "string" } },
  read: ({ spec, status }) => ({ queue: spec?.queue ?? "default", phase: status?.phase ?? "Pending" }),
  holds: ({ queue, phase }) =>
    phase === "Pending" || phase === "Completed"
      ? undefined
      : { amounts: { [queueResource(volcanoQueue.kind, queue)]: 1 } },
  isSpent: ({ phase }) => phase === "Completed",
});

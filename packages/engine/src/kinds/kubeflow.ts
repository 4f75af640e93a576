import { sumOf } from "../model/collections.ts";
import { CONDITIONS, type Condition } from "../model/conditions.ts";
import { ACTIVE_DEADLINE, type StatusSnapshot } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind, type KindAdapter } from "./adapter.ts";
import { activeDeadline, indexIn, managerOf, naming, outcomeOf, suspensionOf } from "./common.ts";
import { mpiJobControls, trainingJobControls } from "./controls/index.ts";

const REPLICA_TYPE = "training.kubeflow.org/replica-type";
const REPLICA_INDEX = "training.kubeflow.org/replica-index";
const REPLICAS = { "*": { replicas: "number" } } as const;

/** The reason is the kind's general one for a failure: only the message tells of the deadline. */
const killerIn = (message: string | undefined) =>
  message?.includes("active longer than specified deadline") ? ACTIVE_DEADLINE : undefined;

function endOf(conditions: Condition[] | undefined, completionTime: string | undefined): StatusSnapshot["outcome"] {
  const outcome = outcomeOf(conditions, { Failed: "failed", Succeeded: "succeeded" });
  if (!outcome) return undefined;
  // Old operators give every condition the time of the creation.
  const atMs = instant(completionTime) ?? outcome.atMs;
  return { ...outcome, atMs, killedBy: outcome.killedBy ?? killerIn(outcome.message) };
}

const trainingJob = (kind: string): KindAdapter =>
  defineKind({
    group: "kubeflow.org",
    kind,
    plural: `${kind.toLowerCase()}s`,
    gang: true,
    controls: kind === "MPIJob" ? mpiJobControls : trainingJobControls,
    keepKeys: [REPLICA_TYPE, REPLICA_INDEX],
    // The MPI operator runs its launcher as a Job.
    ...(kind === "MPIJob" && { parts: ["jobs"], childRoles: { Job: "launcher" } }),
    keep: {
      spec: {
        runPolicy: {
          suspend: "boolean",
          activeDeadlineSeconds: "number",
          managedBy: "string",
          schedulingPolicy: { minAvailable: "number" },
        },
        elasticPolicy: { minReplicas: "number" },
        // Old versions have it here.
        activeDeadlineSeconds: "number",
        launcherCreationPolicy: "string",
        pytorchReplicaSpecs: REPLICAS,
        tfReplicaSpecs: REPLICAS,
        mpiReplicaSpecs: REPLICAS,
        xgbReplicaSpecs: REPLICAS,
        paddleReplicaSpecs: REPLICAS,
        jaxReplicaSpecs: REPLICAS,
      },
      status: {
        conditions: CONDITIONS,
        startTime: "string",
        completionTime: "string",
        replicaStatuses: { "*": { active: "number", succeeded: "number", failed: "number" } },
      },
    },

    read({ spec = {}, status = {} }) {
      const { runPolicy = {}, activeDeadlineSeconds, launcherCreationPolicy, elasticPolicy, ...replicaSpecs } = spec;
      const replicas = Object.values(replicaSpecs).flatMap(Object.entries<{ replicas?: number }>);
      // A launcher that waits for its workers has a clock that starts later, on its own Job.
      const limitSeconds =
        launcherCreationPolicy === "WaitForWorkersReady"
          ? undefined
          : (runPolicy.activeDeadlineSeconds ?? activeDeadlineSeconds);
      const counts = Object.values(status.replicaStatuses ?? {}).flatMap(Object.values<number>);
      const podSets = replicas.map(([type, { replicas: size = 1 }]) => {
        const role = type.toLowerCase();
        return { role, firstIndex: 0, size, minimum: role === "worker" ? elasticPolicy?.minReplicas : undefined };
      });
      const { minAvailable = Infinity } = runPolicy.schedulingPolicy ?? {};
      return {
        fresh: !status.startTime && !status.conditions?.length,
        ...suspensionOf(runPolicy.suspend, status.conditions),
        outcome: endOf(status.conditions, status.completionTime),
        deadlines: activeDeadline(limitSeconds, runPolicy.suspend ? undefined : instant(status.startTime)),
        podSets,
        minimum: minAvailable < sumOf(podSets, ({ size }) => size) ? minAvailable : undefined,
        podsMade: kind === "MPIJob" ? undefined : sumOf(counts, Number),
        runsElsewhere: managerOf(runPolicy.managedBy, "kubeflow.org/"),
      };
    },

    // The name comes first: pods that are gone have left nothing else, and the MPI operator can shift its index label.
    slotOf({ name, labels }, podSets) {
      const [, role = "", index] = /-([a-z]+)(?:-(\d+))?$/.exec(name) ?? [];
      const label = labels[REPLICA_TYPE]?.toLowerCase();
      if (label === undefined || podSets.some((podSet) => podSet.role === role))
        return { role, index: indexIn(index) ?? 0 };
      return { role: label, index: indexIn(labels[REPLICA_INDEX]) };
    },

    signalOf(reason, message) {
      switch (reason) {
        case "SuccessfulCreatePod":
          return naming("create", "Pod", /Created pod: (\S+)/, message);
        case "SuccessfulDeletePod":
          return naming("delete", "Pod", /Deleted pod: (\S+)/, message);
        case "FailedCreatePod":
          return { did: "fail-to-create" };
        case `${kind}Suspended`:
          return { did: "hold", state: "suspended" };
        case `${kind}Resumed`:
          return { did: "release" };
        case `${kind}Succeeded`:
          return { did: "end", outcome: { result: "succeeded", reason } };
        case `${kind}Failed`: {
          // The MPI operator also uses this reason for a pod that it could not create, and then tries again.
          if (/^(worker|launcher) pod created failed/.test(message)) return { did: "fail-to-create" };
          const killedBy = killerIn(message);
          return killedBy || kind !== "MPIJob"
            ? { did: "end", outcome: { result: "failed", reason, killedBy } }
            : undefined;
        }
        default:
          return undefined;
      }
    },
  });

export const trainingJobs = ["PyTorchJob", "TFJob", "MPIJob", "XGBoostJob", "PaddleJob", "JAXJob"].map(trainingJob);

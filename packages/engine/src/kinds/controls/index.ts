// What really stops each kind, and which deadlines can be raised on a live object, as their controllers' source has it.
import type { KubeObject } from "../../model/record.ts";
import { ACTIVE_DEADLINE } from "../../model/status.ts";
import { type Controls, inSeconds, labelledWithName, suspending } from "./means.ts";

const SPEC_DEADLINE = inSeconds("spec", ACTIVE_DEADLINE);
const IMMUTABLE = "the field cannot be changed on a live object";

interface JobSpec {
  selector?: { matchLabels?: Record<string, string> };
}

export const jobControls: Controls = {
  stop: { action: "deadline", path: SPEC_DEADLINE.path, value: 1, isFinal: true },
  deadlines: { [ACTIVE_DEADLINE]: SPEC_DEADLINE },
  podSelectors({ spec }) {
    const labels = Object.entries((spec as JobSpec | undefined)?.selector?.matchLabels ?? {});
    return [labels.map((pair) => pair.join("=")).join(",")];
  },
};

export const jobSetControls: Controls = {
  stop: suspending("spec", "suspend"),
  deadlines: { [ACTIVE_DEADLINE]: SPEC_DEADLINE },
  podSelectors: labelledWithName("jobset.sigs.k8s.io/jobset-name"),
};

/** Its JobSet has its name. */
export const trainJobControls: Controls = { ...jobSetControls, deadlines: { [ACTIVE_DEADLINE]: IMMUTABLE } };

export const trainingJobControls: Controls = {
  stop: suspending("spec", "runPolicy", "suspend"),
  deadlines: { [ACTIVE_DEADLINE]: inSeconds("spec", "runPolicy", ACTIVE_DEADLINE) },
  podSelectors: labelledWithName("training.kubeflow.org/job-name"),
};

export const mpiJobControls: Controls = {
  stop: trainingJobControls.stop,
  deadlines: { [ACTIVE_DEADLINE]: "the MPI operator copies it into the launcher's Job once, and never reads it again" },
};

interface RayJobSpec {
  shutdownAfterJobFinishes?: boolean;
  clusterSelector?: Record<string, string>;
}

/** In the first two cases KubeRay answers `suspend` with `ValidationFailed`, and leaves the cluster running. */
function raySuspensionRefusal({ spec, status }: KubeObject): string | undefined {
  const { shutdownAfterJobFinishes, clusterSelector = {} } = (spec ?? {}) as RayJobSpec;
  const { jobDeploymentStatus } = (status ?? {}) as { jobDeploymentStatus?: string };
  if (Object.keys(clusterSelector).length > 0) return "KubeRay does not suspend a RayJob that has a clusterSelector";
  if (!shutdownAfterJobFinishes) return "KubeRay suspends a RayJob only if shutdownAfterJobFinishes is set";
  return jobDeploymentStatus === "Waiting" ? "KubeRay does not suspend a RayJob that waits for its job" : undefined;
}

export const rayJobControls: Controls = {
  stop: { ...suspending("spec", "suspend"), refusal: raySuspensionRefusal },
  deadlines: {
    [ACTIVE_DEADLINE]: SPEC_DEADLINE,
    preRunningDeadlineSeconds: inSeconds("spec", "preRunningDeadlineSeconds"),
  },
};

export const kueueControls: Controls = {
  stop: { action: "deactivate", path: ["spec", "active"], value: false },
  deadlines: { kueue: "Kueue does not let it change while the workload is admitted" },
};

export const kubeflowSparkControls: Controls = {
  stop: suspending("spec", "suspend"),
  podSelectors: labelledWithName("sparkoperator.k8s.io/app-name"),
};

const APACHE_TIMEOUTS = ["driverStartTimeoutMillis", "driverReadyTimeoutMillis", "executorStartTimeoutMillis"];

export const apacheSparkControls: Controls = {
  stop: "its spec.suspend holds back only what has not started",
  deadlines: Object.fromEntries(
    APACHE_TIMEOUTS.map((name) => [
      name,
      { path: ["spec", "applicationTolerations", "applicationTimeoutConfig", name], unitsPerSecond: 1000 },
    ]),
  ),
};

export const argoControls: Controls = {
  stop: "suspending a workflow leaves its steps running",
  deadlines: { [ACTIVE_DEADLINE]: "Argo copies it into each pod, where it can only go down" },
};

export const volcanoControls: Controls = { stop: "Volcano has no field that suspends a job" };

const STARTED_RUN = "Tekton allows no change to a run that has started";

export const tektonControls: Controls = {
  stop: "Tekton can cancel a run, but cannot suspend it",
  deadlines: { timeout: STARTED_RUN, "timeouts.tasks": STARTED_RUN, "timeouts.finally": STARTED_RUN },
};

export const appWrapperControls: Controls = { stop: suspending("spec", "suspend") };

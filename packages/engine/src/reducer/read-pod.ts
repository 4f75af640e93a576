import { condition, sinceOf } from "../model/conditions.ts";
import type { Placement, Pod, PodSnapshot, Run, STATUSES, StuckReason, TERMINATED } from "../model/pod.ts";
import { DEFAULT_SCHEDULER } from "../model/pod.ts";
import { amountOf } from "../model/quantity.ts";
import type { Shaped } from "../model/shape.ts";
import { instant } from "../model/time.ts";
import { acceleratorsIn, requestsOf } from "./requests.ts";

const PROXIES = new Set([
  "istio-proxy",
  "linkerd-proxy",
  "envoy-sidecar",
  "consul-dataplane",
  "kuma-sidecar",
  "cloud-sql-proxy",
  "cloudsql-proxy",
  "vault-agent",
  "daprd",
  "gke-gcsfuse-sidecar",
]);

export const isProxy = (container: string | undefined): boolean => PROXIES.has(container ?? "");

const STUCK_BY_WAITING_REASON = new Map<string | undefined, StuckReason>([
  ["ErrImagePull", "ImagePull"],
  ["ImagePullBackOff", "ImagePull"],
  ["ErrImageNeverPull", "ImagePull"],
  ["InvalidImageName", "ImagePull"],
  ["ImageInspectError", "ImagePull"],
  ["RegistryUnavailable", "ImagePull"],
  ["SignatureValidationFailed", "ImagePull"],
  ["CreateContainerConfigError", "ContainerConfig"],
  ["CreateContainerError", "ContainerConfig"],
]);

/** Whether a waiting container's message is stored. The runtime's other errors quote the command. */
export const isWaitingMessageSafe = (reason: string | undefined): boolean =>
  STUCK_BY_WAITING_REASON.has(reason) && reason !== "CreateContainerError";

/** Only for a pod that ran out of memory, since nothing else reads them. */
function memoryLimitsOf({ containers = [], initContainers = [] }: NonNullable<Pod["spec"]>, status: Pod["status"]) {
  const wasKilled = ({ state, lastState }: Shaped<typeof STATUSES>[number]) =>
    state?.terminated?.reason === "OOMKilled" || lastState?.terminated?.reason === "OOMKilled";
  if (!status?.containerStatuses?.some(wasKilled) && !status?.initContainerStatuses?.some(wasKilled)) return undefined;
  return Object.fromEntries(
    [...initContainers, ...containers].map(({ name = "", resources }) => [
      name,
      amountOf("memory", resources?.limits?.memory),
    ]),
  );
}

function disruptionOf(status: NonNullable<Pod["status"]>): PodSnapshot["disruption"] {
  const target = condition(status.conditions, "DisruptionTarget");
  return target || status.message
    ? { reason: target?.reason, atMs: sinceOf(target), message: status.message }
    : undefined;
}

export function placementOf({ spec = {}, status }: Pod, helpers: string[] = []): Placement {
  const requests = requestsOf(spec);
  const claims = [...(spec.resourceClaims ?? []), ...(status?.resourceClaimStatuses ?? [])];
  return {
    restartPolicy: spec.restartPolicy,
    mainContainers: spec.containers?.filter(({ name = "" }) => !isProxy(name) && !helpers.includes(name)).length || 1,
    requests,
    accelerators: acceleratorsIn(requests),
    memoryLimits: memoryLimitsOf(spec, status),
    scheduler: spec.schedulerName === DEFAULT_SCHEDULER ? undefined : spec.schedulerName,
    tolerations: spec.tolerations?.length ? spec.tolerations : undefined,
    volumeClaims: spec.volumes?.length
      ? spec.volumes.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? [])
      : undefined,
    deviceClaims: claims.length ? claims.flatMap(({ resourceClaimName }) => resourceClaimName ?? []) : undefined,
    nodeSelector: spec.nodeSelector,
    nodeTerms: spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms,
  };
}

function runsOf(status: Shaped<typeof STATUSES>[number], init: boolean | undefined, runs: Run[]): void {
  const { name: container = "", restartCount = 0, state = {}, lastState } = status;
  const add = (ordinal: number, { startedAt, finishedAt, exitCode, reason }: Shaped<typeof TERMINATED>) => {
    const [startedAtMs, finishedAtMs] = [instant(startedAt), instant(finishedAt)];
    // The kubelet makes up a termination with no times for a container that it cannot find.
    if (startedAtMs === undefined && finishedAtMs === undefined) return;
    runs.push({ container, init, ordinal, startedAtMs, finishedAtMs, exitCode, reason });
  };
  const current = state.running ?? state.terminated;
  // While a container waits to restart, the count has not moved on from its last run.
  if (lastState?.terminated) add(Math.max(0, current ? restartCount - 1 : restartCount), lastState.terminated);
  if (current) add(restartCount, current);
}

export function readPod(
  { spec = {}, status = {} }: Pod,
  helpers: string[] = [],
): { snapshot: PodSnapshot; message?: string } {
  const { conditions } = status;
  const scheduled = conditions?.find(({ type }) => type === "PodScheduled");
  const ready = conditions?.find(({ type }) => type === "Ready");
  const isPlaced = Boolean(spec.nodeName) || scheduled?.status === "True";
  // The node controller turns Ready off and leaves ContainersReady alone. A readiness gate does too, but says so.
  const isLost =
    ready?.status === "False" && ready.reason !== "ReadinessGatesNotReady" && condition(conditions, "ContainersReady");

  const limitSeconds = spec.activeDeadlineSeconds;
  const runs: Run[] = [];
  const snapshot: PodSnapshot = {
    phase: status.phase,
    reason: status.reason,
    node: isPlaced ? (spec.nodeName ?? "") : undefined,
    unplaced: isPlaced ? undefined : unplacedReason(spec, scheduled?.reason),
    scheduledAtMs: isPlaced && scheduled?.status !== "True" ? undefined : sinceOf(scheduled),
    lostAtMs: isLost && status.phase === "Running" ? sinceOf(ready) : undefined,
    changedAtMs: status.phase === "Failed" ? sinceOf(condition(conditions, "DisruptionTarget") ?? ready) : undefined,
    setUpAtMs: sinceOf(condition(conditions, "PodReadyToStartContainers")),
    deadline: limitSeconds === undefined ? undefined : { limitSeconds, startMs: instant(status.startTime) },
    disruption: disruptionOf(status),
    runs,
    stuck: undefined,
    proxyRuns: undefined,
  };
  let message = snapshot.unplaced === "Unschedulable" ? scheduled?.message : undefined;

  const read = (statuses: Shaped<typeof STATUSES> | undefined, init?: boolean) => {
    for (const container of statuses ?? []) {
      const { name = "", state } = container;
      const reason = STUCK_BY_WAITING_REASON.get(state?.waiting?.reason);
      if (!init && isProxy(name) && spec.containers?.length !== 1) {
        if (state?.running) snapshot.proxyRuns = true;
        continue;
      }
      if (reason && !snapshot.stuck) {
        snapshot.stuck = { container: name, reason };
        message = state?.waiting?.message;
      }
      if (!init && helpers.includes(name)) continue;
      // A native sidecar is stopped by a signal, which is no failure. Only its start matters.
      const isSidecar = init && spec.initContainers?.some((other) => other.name === name && other.restartPolicy);
      const from = runs.length;
      runsOf(container, init, runs);
      if (isSidecar) for (const run of runs.slice(from)) Object.assign(run, { exitCode: undefined, sidecar: true });
    }
  };
  read(status.initContainerStatuses, true);
  read(status.containerStatuses);
  return { snapshot, message };
}

function unplacedReason(spec: NonNullable<Pod["spec"]>, reason: string | undefined): string | undefined {
  if (spec.schedulingGates?.length) return "SchedulingGated";
  // The condition keeps this reason after the last gate is gone, until the scheduler gets to the pod.
  return reason === "SchedulingGated" ? "Ungated" : reason;
}

import type { Allocation, Reference } from "../model/neighbours.ts";
import type { PodSnapshot } from "../model/pod.ts";
import { earliest, latest } from "../model/time.ts";
import { putAllocation } from "./allocations.ts";
import { allocationOf, unarchiveAllocation } from "./archived-allocations.ts";
import type { ObjectObservation } from "./observe.ts";
import { rootOf } from "./ownership.ts";
import type { ClusterState } from "./state.ts";

/** The workload that an object in memory is part of. */
export function workloadAbove(cluster: ClusterState, uid: string | undefined): Reference | undefined {
  const object = uid === undefined ? undefined : cluster.objects.get(uid);
  const root = object && rootOf(cluster, object);
  return root && { kind: root.kind, name: root.name, uid: root.uid };
}

/** Whom an allocation is for. A claim is for a pod, and a pod for the workload above it, if it has one. */
export function workloadOf(cluster: ClusterState, { uid, workload }: Allocation): Reference | undefined {
  const inMemory = workloadAbove(cluster, uid) ?? workloadAbove(cluster, workload?.uid);
  if (inMemory) return inMemory;
  return (workload?.kind === "Pod" && allocationOf(cluster, workload.uid)?.workload) || workload;
}

/** A pod holds what it asks for from its placement until it has finished or is gone. */
export function mergePodAllocation(cluster: ClusterState, seen: ObjectObservation): void {
  const { requests, deviceClaims, nodeSelector } = seen.head.placement ?? {};
  const amounts = requests ?? (deviceClaims && {});
  // Of a pod that has vanished, a record has only the name.
  if (!amounts && !seen.gone) return;
  const { uid, namespace, name } = seen.identity;
  const {
    node,
    scheduledAtMs: fromMs = seen.createdAtMs,
    phase,
    runs = [],
  } = (seen.version?.snapshot ?? {}) as PodSnapshot;
  const known = allocationOf(cluster, uid);
  const isHeld = amounts && node && fromMs !== undefined;
  const allocation =
    known ??
    (isHeld
      ? { uid, namespace, name, node, amounts, nodeSelector, workload: seen.heldFor, fromMs, toMs: undefined }
      : undefined);
  if (!allocation) return;

  const isOver = seen.gone !== undefined || phase === "Succeeded" || phase === "Failed";
  const exitsMs = runs.filter(({ init }) => !init).map((run) => run.finishedAtMs);
  const exitedAtMs = exitsMs.includes(undefined) ? undefined : latest(exitsMs);
  const toMs = isOver ? earliest([allocation.toMs, exitedAtMs ?? seen.gone?.atMs ?? seen.atMs]) : allocation.toMs;
  if (toMs === allocation.toMs) {
    if (!known) putAllocation(cluster, allocation);
    return;
  }
  // Its workload will leave memory before this does.
  const workload = workloadOf(cluster, allocation);
  if (known) unarchiveAllocation(cluster, uid);
  putAllocation(cluster, { ...allocation, workload: workload?.uid === uid ? undefined : workload, toMs });
}

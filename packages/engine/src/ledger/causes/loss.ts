// What ended an attempt that did not finish.

import { type Disruption, disruptionIn } from "../../context/messages/disruption.ts";
import type { Culprit, LostWork } from "../../model/causes.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import { hostsNamed } from "../../model/neighbours.ts";
import type { Run } from "../../model/pod.ts";
import { formatBytes } from "../../model/quantity.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { happenings } from "../tree.ts";
import { nodesNamed, type Scene } from "./why.ts";

export type Loss = Pick<LostWork, "code" | "summary" | "by" | "detail">;

/** A pod at the end of an attempt. */
interface End {
  scene: Scene;
  pod: PodLife;
  atMs: number;
  /** The reason of its `DisruptionTarget` condition. */
  target?: string | undefined;
  /** What its Events and its status say. */
  told: Disruption[];
  /** Its node's name, or words for one that is not known. */
  node: string;
}

const toldBy = <By extends Disruption["by"]>({ told }: End, by: By) =>
  told.find((disruption): disruption is Extract<Disruption, { by: By }> => disruption.by === by);

function closureOf({ scene, pod, atMs }: End): { cordoned?: boolean; taints?: string[] } {
  const closed = hostsNamed(scene.neighbours, pod.node).flatMap((host) => host.closed ?? []);
  return closed.findLast(({ fromMs, toMs = Infinity }) => fromMs <= atMs + REACTION_MS_MAX && toMs >= atMs) ?? {};
}

function preemptorsIn({ neighbours }: Scene, uid: string | undefined): Culprit[] {
  return neighbours.preemptors?.flatMap(({ uid: other, ...culprit }) => (other === uid ? culprit : [])) ?? [];
}

function preempted(end: End): Loss | undefined {
  const { scene, pod, target } = end;
  const byScheduler = toldBy(end, "scheduler");
  const byVolcano = toldBy(end, "volcano");
  if (byVolcano && !/preempt|reclaim/.test(byVolcano.action))
    return { code: "evicted", summary: `Volcano evicted its pod (${byVolcano.action})`, by: [] };
  if (byVolcano)
    return {
      code: "preempted",
      summary: `Volcano ${byVolcano.action === "reclaim" ? "reclaimed its share" : "preempted it"}`,
      by: [],
    };
  if (pod.ending?.reason === "Preempting")
    return { code: "preempted", summary: `the kubelet of ${end.node} preempted it to admit a critical pod`, by: [] };
  if (!byScheduler && !target?.startsWith("PreemptionBy")) return undefined;
  const [namespace = "", name] = byScheduler?.pod?.split("/") ?? [];
  const by = name ? [{ kind: "Pod", namespace, name }] : preemptorsIn(scene, byScheduler?.uid);
  return { code: "preempted", summary: "the scheduler preempted it", by };
}

const NOT_READY = /^node\.kubernetes\.io\/(unreachable|not-ready|out-of-service)$/;

function nodeLost(end: End): Loss | undefined {
  const { scene, pod, atMs, target, node } = end;
  const loss = (fate: string): Loss => ({ code: "node-lost", summary: `${node} ${fate}`, by: nodesNamed([pod.node]) });
  if (/^(Terminated|Shutdown|NodeShutdown)$/.test(pod.ending?.reason ?? "")) return loss("was shut down");
  const isDeleted = hostsNamed(scene.neighbours, pod.node).some(
    ({ goneAtMs = Infinity }) => goneAtMs < atMs && goneAtMs >= (pod.placedAtMs ?? 0),
  );
  if (isDeleted || target === "DeletionByPodGC") return loss(isDeleted ? "was deleted" : "went away");
  const wasLost =
    pod.spans.findLast(({ fromMs }) => fromMs < atMs)?.reason === "NodeLost" || pod.ending?.reason === "NodeLost";
  const isUnreachable =
    target === "DeletionByTaintManager" && closureOf(end).taints?.some((taint) => NOT_READY.test(taint));
  if (wasLost || isUnreachable) return loss("stopped responding");
  return target === "TerminationByKubelet" && pod.ending?.reason !== "Evicted" && !end.told.length
    ? loss("was shut down")
    : undefined;
}

/** The taints by which those who empty a node announce it. */
const DRAINERS: [taint: RegExp, words: (node: string) => string][] = [
  [/^ToBeDeletedByClusterAutoscaler$/, (node) => `the cluster autoscaler removed ${node}`],
  [/^karpenter\.sh\/disrupt/, (node) => `Karpenter removed ${node}`],
  [
    /impending-node-termination|spot-itn|rebalance-recommendation/,
    (node) => `${node} was drained before its cloud took it back`,
  ],
];

function evicted(end: End): Loss | undefined {
  const { pod, target, node } = end;
  const loss = (summary: string, rule: string, resource?: string): Loss => ({
    code: "evicted",
    summary,
    by: nodesNamed([pod.node]),
    detail: { rule, resource },
  });
  const pressure = toldBy(end, "node-pressure");
  if (pressure)
    return loss(
      `the kubelet evicted it, because ${node} ${/^[A-Z]/.test(pressure.resource) ? "had" : "was low on"} ${pressure.resource}`,
      "pressure",
      pressure.resource,
    );
  if (toldBy(end, "storage-limit"))
    return loss("the kubelet evicted it for using more ephemeral-storage than its limit", "storage-limit");
  const karpenter = toldBy(end, "karpenter");
  if (karpenter)
    return loss(`Karpenter evicted it from ${node}${karpenter.reason ? ` (${karpenter.reason})` : ""}`, "karpenter");
  if (toldBy(end, "autoscaler")) return loss(`the cluster autoscaler removed ${node}`, "autoscaler");
  if (pod.ending?.reason === "Evicted") return loss(`the kubelet of ${node} evicted it`, "pressure");

  const { cordoned, taints = [] } = closureOf(end);
  const isMarked = happenings(pod.facts, "mark-for-deletion").some(({ message }) =>
    message?.startsWith("Marking for deletion Pod"),
  );
  if (target === "DeletionByDeviceTaintManager") return loss("a taint on one of its devices evicted it", "taint");
  if (target === "DeletionByTaintManager" || isMarked)
    return loss(`a NoExecute taint on ${node}${taints.length === 1 ? `, ${taints[0]},` : ""} evicted it`, "taint");
  if (target !== "EvictionByEvictionAPI") return undefined;
  const drainer = DRAINERS.find(([pattern]) => taints.some((taint) => pattern.test(taint)));
  return loss(drainer?.[1](node) ?? (cordoned ? `${node} was drained` : `it was evicted from ${node}`), "drain");
}

/** A container that failed by itself. */
export function failureOf({ facts }: PodLife, { container, exitCode, reason }: Partial<Run>, restarts = false): Loss {
  const who = container ? `container ${container}` : "a container";
  if (reason !== "OOMKilled") {
    const summary =
      exitCode === undefined ? `its pod failed${reason ? ` (${reason})` : ""}` : `${who} exited with code ${exitCode}`;
    return {
      code: "crashed",
      summary,
      by: [],
      detail: { container, pod: facts.name, rule: restarts ? "restarted" : undefined },
    };
  }
  const bytes = facts.head?.placement?.memoryLimits?.[container ?? ""];
  const amount = bytes ? formatBytes(bytes) : undefined;
  const limit = amount ? ` at its limit of ${amount}` : bytes === 0 ? ", with no limit of its own" : "";
  return { code: "out-of-memory", summary: `${who} ran out of memory${limit}`, by: [], detail: { container, amount } };
}

/** The pod was taken away because the whole workload was held or had ended. */
function stopped({ scene, atMs }: End): Loss | undefined {
  const { holds, ending, tree } = scene.view;
  if (ending && ending.atMs <= atMs + REACTION_MS_MAX && ending.atMs <= scene.view.untilMs) {
    const { killedBy, result } = ending.outcome;
    if (killedBy) return { code: "deadline", summary: `${killedBy} ran out`, by: [] };
    if (result === "deleted") return { code: "deleted", summary: "it was deleted", by: [] };
  }
  const meant = holds.filter(
    ({ fromMs, toMs, state }) =>
      state !== "unknown" && fromMs <= atMs + REACTION_MS_MAX && toMs >= atMs && fromMs > tree.root.createdAtMs,
  );
  const { state, reason, message } = meant.find((hold) => hold.reason) ?? meant[0] ?? {};
  if (!state) return undefined;
  if (reason === "Preempted")
    return {
      code: "preempted",
      summary: "Kueue preempted it",
      by: preemptorsIn(scene, tree.kinds.preemptorIn(message)),
    };
  if (message?.includes("maximum execution time"))
    return { code: "deadline", summary: "Kueue's maximum execution time ran out", by: [] };
  if (state === "queued")
    return {
      code: "evicted",
      summary: `its queue evicted it${reason ? ` (${reason})` : ""}`,
      by: [],
      detail: { rule: "queue" },
    };
  return { code: "suspended", summary: "it was suspended", by: [] };
}

/** `hasEnded` is false for a pod that was still running when its workload ended. */
export function lossOf(scene: Scene, pod: PodLife, atMs: number, hasEnded: boolean): Loss {
  const { history } = pod.facts;
  const isInTime = (toldAtMs = 0) => toldAtMs <= atMs + REACTION_MS_MAX;
  const disruptions = history.flatMap(({ snapshot: { disruption } }) =>
    disruption && isInTime(disruption.atMs) ? disruption : [],
  );
  const events = (["mark-for-deletion", "evict", "explain"] as const)
    .flatMap((did) => happenings(pod.facts, did))
    .filter((event) => isInTime(event.atMs));
  const told = [...disruptions, ...events].flatMap(({ message }) => disruptionIn(message) ?? []);
  const end = {
    scene,
    pod,
    atMs,
    told,
    target: history.at(-1)?.snapshot.disruption && disruptions.at(-1)?.reason,
    node: pod.node ?? "its node",
  };
  const { reason, exitCode, deleted } = hasEnded
    ? (pod.ending ?? {})
    : { reason: undefined, exitCode: undefined, deleted: true };

  const disrupted = preempted(end) ?? nodeLost(end) ?? evicted(end);
  if (disrupted) return disrupted;
  if (reason === "DeadlineExceeded")
    return { code: "deadline", summary: "its pod's activeDeadlineSeconds ran out", by: [] };
  // Argo and Tekton stop a step by a signal, and delete nothing.
  const wasStopped = deleted || ((exitCode === 143 || exitCode === 137) && reason !== "OOMKilled");
  const byWorkload = wasStopped ? stopped(end) : undefined;
  if (byWorkload) return byWorkload;
  // A drain leaves its mark on the pod, and none in the Events.
  const removal = history.length ? "its pod was deleted" : "its pod was deleted or evicted";
  if (deleted)
    return {
      code: "deleted",
      summary: hasEnded ? removal : "it failed, and its other pods were stopped",
      by: [],
    };
  const run = history
    .flatMap(({ snapshot }) => snapshot.runs ?? [])
    .findLast((other) => !other.init && other.exitCode === exitCode && other.reason === reason);
  return failureOf(pod, run ?? { exitCode, reason });
}

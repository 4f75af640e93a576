// The words of those who take a running pod away: the kubelet, the scheduler, Karpenter and Volcano.
import { bare, type Forms, readBy, whole } from "./grammar.ts";

export type Disruption =
  | { by: "node-pressure"; resource: string }
  | { by: "storage-limit" }
  | { by: "karpenter"; reason?: string }
  | { by: "autoscaler" }
  | { by: "scheduler"; uid?: string; pod?: string }
  | { by: "volcano"; action: string };

const FORMS: Forms<Disruption> = [
  [/^(?:Pod )?The node was low on resource: \[?([\w/-]+)/, (resource) => ({ by: "node-pressure", resource })],
  [/^(?:Pod |Pod was rejected: )?The node had condition: \[(\w+)/, (resource) => ({ by: "node-pressure", resource })],
  [
    /^(?:Usage of EmptyDir volume|Pod ephemeral local storage usage|Container \S+ exceeded its local ephemeral)/,
    () => ({ by: "storage-limit" }),
  ],
  [/^Evicted pod(?:: ([A-Za-z /]{1,40})$)?/, (reason) => ({ by: "karpenter", reason: reason || undefined })],
  [/^deleting pod for node scale down/, () => ({ by: "autoscaler" })],
  [/^Preempted by (?:pod )?([\w.-]+\/[\w.-]+) on node/, (pod) => ({ by: "scheduler", pod })],
  [/^Preempted by (?:pod|podgroup) ([\w-]+) on node/, (uid) => ({ by: "scheduler", uid })],
  [/^Preempted (?:by a pod|in order to admit critical pod)/, () => ({ by: "scheduler" })],
  [/^Pod is evicted, because of (\w+)/, (action) => ({ by: "volcano", action })],
];

export const disruptionIn = (message: string | undefined): Disruption | undefined => readBy(FORMS, message);

const WHOLE = whole(
  /Evicted pod(?:: [A-Za-z /]{1,40})?|deleting pod for node scale down|Preempted by (?:a pod|(?:pod |podgroup )?NAME) on node NAME|Preempted in order to admit critical pod|Pod is evicted, because of \w+/,
);

/** The message if all of it has a known form, or else only the resource that it names. */
export function restateDisruption(message: string): string | undefined {
  if (WHOLE.test(bare(message))) return message;
  const disruption = disruptionIn(message);
  if (disruption?.by === "node-pressure") return `The node was low on resource: ${disruption.resource}.`;
  return disruption?.by === "storage-limit" ? "Pod ephemeral local storage usage exceeds its limit." : undefined;
}

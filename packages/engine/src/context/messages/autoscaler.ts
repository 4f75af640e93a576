// The words of the cluster autoscaler and of Karpenter, in their Events about a pod that waits.
import { bare, type Forms, readBy, whole } from "./grammar.ts";

export interface ScaleUp {
  by: "the cluster autoscaler" | "Karpenter";
  /** `unfit` means that no node which it could bring would take the pod. */
  outcome: "coming" | "failed" | "unfit";
  /** The node group or claim that is coming, or why none is. Never free text. */
  detail?: string;
}

const CLUSTER_AUTOSCALER = "the cluster autoscaler";

/** Each cloud words its errors in its own way, and may quote anything, so only these phrases are taken from them. */
const FAILURE =
  /max node group size reached|max total nodes in cluster reached|max cluster [\w./, -]{1,80}? limit reached|in backoff after failed scale-up|not ready for scale-up|out of resources|quota exceeded|IP space exhausted|service account deleted|exceed limits for nodepool|insufficient capacity|InsufficientInstanceCapacity|InsufficientCapacity/i;

const MISFIT =
  /no instance type (?:has the required offering|has enough resources|satisfied resources|met all requirements)|did not tolerate(?: taint)?|incompatible requirements|no nodepools found/;

const failureIn = (text: string) => FAILURE.exec(text)?.[0];

const FORMS: Forms<ScaleUp> = [
  [
    /^pod triggered scale-up(?:: \[\{(?:\S*\/)?([\w.-]+) )?/i,
    (group) => ({ by: CLUSTER_AUTOSCALER, outcome: "coming", detail: group && `node group ${group}` }),
  ],
  [
    /^Pod should schedule on:? (?:(nodeclaim|machine|node)\/([\w.-]+))?/,
    (kind, name) => ({ by: "Karpenter", outcome: "coming", detail: name && `${kind} ${name}` }),
  ],
  [/^Node scale up (.*)/s, (rest) => ({ by: CLUSTER_AUTOSCALER, outcome: "failed", detail: failureIn(rest) })],
  [
    /^pod didn't trigger scale-up(.*)/is,
    (rest) => ({ by: CLUSTER_AUTOSCALER, outcome: failureIn(rest) ? "failed" : "unfit", detail: failureIn(rest) }),
  ],
  [
    /^Failed to schedule pod, (.*)/s,
    (rest) => ({
      by: "Karpenter",
      outcome: failureIn(rest) ? "failed" : "unfit",
      detail: failureIn(rest) ?? MISFIT.exec(rest)?.[0],
    }),
  ],
];

export const scaleUpIn = (message: string | undefined): ScaleUp | undefined => readBy(FORMS, message);

/** The same meaning in a fixed form, with nothing but the phrases and names that were read from it. */
export function restateScaleUp(message: string): string | undefined {
  if (WHOLE.test(bare(message))) return message;
  const scaleUp = scaleUpIn(message);
  if (!scaleUp) return undefined;
  const { by, outcome, detail = "" } = scaleUp;
  if (by === "Karpenter")
    return outcome === "coming"
      ? "Pod should schedule on: a new node"
      : `Failed to schedule pod, ${detail || "no node pool fits"}`;
  if (outcome === "coming") return "pod triggered scale-up";
  return `${message.includes("Node scale up") ? "Node scale up failed" : "pod didn't trigger scale-up"}${detail && `: ${detail}`}`;
}

const WHOLE = whole(
  /[Pp]od triggered scale-up: \[(?:\{NAME \d+->\d+ \(max: \d+\)\} ?)+\]|Pod should schedule on: NAME(?:, NAME)?|[Pp]od didn't trigger scale-up: \d+ (?:max node group size reached|in backoff after failed scale-up)/,
);

export const CAUSE_CODES = [
  "no-room",
  "fragmented",
  "too-big",
  "no-matching-node",
  "tainted",
  "cordoned",
  "spread",
  "scaling-up",
  "scale-up-failed",
  "volume",
  "device-claim",
  "no-scheduler",
  "quota",
  "refused",
  "queue-full",
  "admission-check",
  "lock",
  "approval",
  "node-setup",
  "node-lost",
  "image",
  "config",
  "init",
] as const;

export type CauseCode = (typeof CAUSE_CODES)[number];

/** Who could have ended a wait. */
export type Side = "workload" | "cluster" | "unknown";

/** An object to look at, or whose owner to ask. It may lie in a namespace that the reader is not allowed to see. */
export interface Culprit {
  kind: string;
  /** Empty for a Node, or another object that has none. */
  namespace: string;
  name: string;
  node?: string;
  amount?: number;
  /** It holds, or held, what was waited for. */
  holds?: boolean;
  /** There were more holders than are listed. */
  amongOthers?: boolean;
  /** When its own deadline makes it let go. */
  untilMs?: number;
}

/** The names and figures in a sentence, for advice that fits it. */
export type Detail = Partial<
  Record<
    | "resource"
    | "amount"
    | "selector"
    | "taint"
    | "rule"
    | "driver"
    | "autoscaler"
    | "scheduler"
    | "lock"
    | "key"
    | "image"
    | "container"
    | "pod",
    string | undefined
  >
>;

/** All the time that one cause cost a workload. */
export interface Cause {
  code: CauseCode;
  side: Side;
  ms: number;
  message: string;
  /** The part of `message` that names no other workload. */
  summary: string;
  by: Culprit[];
  detail?: Detail | undefined;
  /** The instant asked for, if the wait lasts. `message` is then about the present. */
  nowMs?: number | undefined;
}

/** What the input lacks that would have told more of a cause. */
export type Unseen = "nodes" | "namespaces";

const LOSS_CODES = [
  "preempted",
  "evicted",
  "node-lost",
  "out-of-memory",
  "crashed",
  "deadline",
  "suspended",
  "deleted",
] as const;

export type LossCode = (typeof LOSS_CODES)[number];

/** The work of an attempt that ran and did not finish. An upper bound, since checkpoints cannot be seen. */
export interface LostWork {
  code: LossCode;
  ms: number;
  /** When the attempt ended. */
  atMs: number;
  /** As `role/index`. */
  slot: string;
  pod: string;
  node?: string;
  by: Culprit[];
  message: string;
  /** The part of `message` that follows "lost when", and the part of that which names no other workload. */
  when: string;
  summary: string;
  detail?: Detail | undefined;
}

import type { Cause, CauseCode, Culprit, LossCode, LostWork, Unseen } from "./causes.ts";
import type { EnforcementNote, PauseNote } from "./record.ts";

export const STATES = [
  "queued",
  "suspended",
  "blocked",
  "unknown",
  "gated",
  "starting",
  "stuck",
  "running",
  "backoff",
  "finishing",
] as const;

export type State = (typeof STATES)[number];

/** Time that the workload is known to have waited through no fault of its own. */
export const isWaiting = (state: State): boolean => state === "queued" || state === "suspended" || state === "blocked";

/** Whether the fair clock counts this state. */
export const isCharged = (state: State): boolean => !isWaiting(state) && state !== "unknown";

export interface Period {
  fromMs: number;
  toMs: number;
}

export interface Interval extends Period {
  state: State;
  reason?: string;
  cause?: CauseCode;
  /** The cluster's own latest words. */
  message?: string;
  /** From when it said so, if it said something else earlier in this interval. */
  messageFromMs?: number;
  /** The records that show it, as `Kind/name@resourceVersion`. That of `message` is the first. */
  evidence: string[];
  /** In a gang that is not running: the slot, as `role/index`, that held it up longest in this interval. */
  heldUpBy?: string;
  /** How many more slots did. */
  heldUpByOthers?: number;
}

export interface Stall {
  fromMs: number;
  /** Absent while it lasts. */
  toMs?: number;
  reason: string;
  message?: string;
  surfacedAtMs?: number;
}

/** jobclock's latest write to a native deadline, and what others have done to it. */
export interface DeadlineEdits extends Omit<PauseNote, "did" | "topic" | "clock"> {
  writtenAtMs: number;
}

export interface DeadlinePause extends DeadlineEdits {
  /** The value on the object. While the workload waits, it runs ahead of what has been given back. */
  presentLimitSeconds: number;
  /** The waiting for which the clock stood still, over the workload's whole life. */
  givenBack: Period[];
  givenBackSeconds: number;
  /** When its controller would have killed it without the pause, once that time has come. */
  wouldHaveExpiredAtMs?: number;
}

/** A part of a workload, such as a JobSet's Job, and its own name for one of its clocks. */
export interface PartDeadline {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  clock: string;
}

export interface Clock {
  /** `fair`, `max-wait`, or a native clock such as `activeDeadlineSeconds` or `kueue`. */
  name: string;
  limitSeconds?: number;
  chargedSeconds: number;
  /** When it ran out or, if it is counting, when it will. Absent while paused, or if the workload ended first. */
  expiresAtMs?: number;
  /** It limits one phase or one part, and not the whole run. */
  partial?: boolean;
  /** When it counted, over the workload's whole life. `resets` marks a period that began with a full budget. */
  counted: (Period & { resets?: boolean })[];
  /**
   * jobclock has moved this deadline. `limitSeconds` is then the workload's own limit, `chargedSeconds` and `counted`
   * leave out what was given back, and `expiresAtMs` follows the value on the object.
   */
  pause?: DeadlinePause;
  part?: PartDeadline;
  /** `--enforce` or a person has set it below its original limit. */
  shortened?: boolean;
}

export interface Slot {
  role: string;
  index: number;
  /** The current pod. */
  pod: string;
  node?: string;
  attempts: number;
}

/** Accelerators of one resource name that the workload's pods held on one node. */
export interface AcceleratorUse extends Period {
  resource: string;
  node: string;
  amount: number;
  use: "running" | "idle" | "unknown";
  /** The kind of device, as its node's labels give it. */
  model?: string;
  /** Of `running` time: what became of the work, if it was lost. */
  lostTo?: LossCode;
}

export interface Outcome {
  result: "succeeded" | "failed" | "deleted";
  reason: string;
  message?: string;
  /** The clock that ended it: a native one, or `fair` or `max-wait` when jobclock enforced it. */
  killedBy?: string;
}

/** A run that had ended when the workload was run again under the same UID. */
export interface EarlierRun extends Period {
  outcome: Outcome;
}

export interface Finding {
  code: string;
  message: string;
  /** How often it happened, where that is counted. */
  count?: number;
  /** The others that `message` names. `hideOtherNamespaces` rewrites both. */
  culprits?: Culprit[];
  /** The part of `message` before their names. */
  lead?: string;
}

/** What the workload asks for: by a field of its kind, or by an annotation on it, its CronJob or its Namespace. */
export interface Declared {
  timeoutSeconds?: number;
  maxWaitSeconds?: number;
  graceSeconds?: number;
  checkpointEverySeconds?: number;
  gang?: boolean;
  runOnce?: boolean;
  pausesDeadline?: boolean;
  /** Where each limit that is not its own comes from. */
  inherited?: Partial<Record<"timeoutSeconds" | "maxWaitSeconds", { kind: string; name: string }>>;
  /** One sentence for each `jobclock.dev/` annotation that cannot be read, or has no effect where it is. */
  malformed: string[];
}

/** jobclock's latest attempt to stop the workload. The write may have failed, or stopped nothing. */
export interface Stop extends Pick<EnforcementNote, "clock" | "action" | "limitSeconds" | "originalLimitSeconds"> {
  askedAtMs: number;
  /** Of the pods that it had then, those that have neither finished nor gone. */
  podsLeft: number;
  /** The workload, or its queue, shows the hold that was asked for. Pods that stay can keep it `running` all the same. */
  isHeld: boolean;
}

/** The evidence whose absence left time `unknown`. */
export type Missing = "workload" | "pods" | "events" | "history" | "watch";

export interface Ledger {
  cluster: string;
  apiVersion: string;
  kind: string;
  namespace: string;
  name: string;
  uid: string;
  /** Its controller, when that is no workload: a CronJob, or an operator's kind. */
  owner?: { kind: string; name: string };
  /** That owner's labels, and the Namespace's. */
  ownerLabels?: Record<string, string>;
  namespaceLabels?: Record<string, string>;
  queue?: string;
  clusterQueue?: string;
  /** The Kueue Workload that admits it. */
  admission?: { apiVersion: string; kind: string; name: string; uid: string };
  labels: Record<string, string>;
  gang: boolean;
  declared: Declared;
  createdAtMs: number;
  endedAtMs?: number;
  /** Where the last interval ends: the workload's end, or the instant that was asked for. */
  drawnToMs: number;
  state: State | "ended";
  /** Why it is in that state. `WorkloadSchedulingBlocked` once a stall has surfaced. */
  reason?: string;
  message?: string;
  /** Absent while it is open, and if it has `ended` only in that its owner is not in the input and its pods are over. */
  outcome?: Outcome;
  /** The record that shows the outcome. */
  outcomeEvidence?: string;
  runs?: EarlierRun[];
  stop?: Stop;
  totalsMs: Record<State, number>;
  intervals: Interval[];
  stalls: Stall[];
  /** While it is `stuck`: since when, and when its grace ends. */
  stuck?: { fromMs: number; surfacesAtMs: number };
  /** `fair` first. */
  clocks: Clock[];
  slots: Slot[];
  /** Every pod, slot by slot and oldest first. */
  attempts: Attempt[];
  /** Longest first. */
  causes: Cause[];
  /** What the input lacks that would have told more of its causes. */
  unseen?: Unseen[];
  lostWork: LostWork[];
  accelerators: AcceleratorUse[];
  findings: Finding[];
  missing: Missing[];
}

/** One pod, from its creation until it stopped counting or the ledger ends. */
export interface Attempt extends Period {
  /** As `role/index`. */
  slot: string;
  pod: string;
  uid: string;
  node?: string;
  placedAtMs?: number;
  /** When a main container first started. */
  ranAtMs?: number;
  /** How it ended, in Kubernetes' words: `Completed`, `OOMKilled`, `Evicted`, `Deleted`. */
  ending?: { succeeded: boolean; reason: string; exitCode?: number };
  /** Its accelerators times milliseconds. `lost` is a part of `running`. */
  gpuMs?: Record<AcceleratorUse["use"] | "lost", number>;
}

export interface DrawnAttempt extends Attempt {
  intervals: Interval[];
}

/** A slot's attempts, oldest first. */
export interface Lane {
  role: string;
  index: number;
  attempts: DrawnAttempt[];
}

/** How time is judged. Each option overrides what a workload declares. */
export interface Policy {
  graceSeconds?: number;
  timeoutSeconds?: number;
  chargeGrace?: boolean;
  onResume?: "keep" | "reset";
}

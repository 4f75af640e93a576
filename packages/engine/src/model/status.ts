import type { Outcome, State } from "./ledger.ts";

/** Time in which the workload is kept from running on purpose. It overrides the pods. */
export interface Hold {
  state: "queued" | "suspended";
  reason?: string;
  /** When it began, if the object says. */
  sinceMs?: number;
  /** It is over, but the object still shows when it began. */
  lifted?: boolean;
}

/** A native clock, as its controller counts it. */
export interface Deadline {
  name: string;
  limitSeconds: number;
  /** Absent while it does not count. A new value is a fresh budget, less `usedSeconds`. */
  startMs?: number;
  /** For a clock that accumulates: what earlier periods used. */
  usedSeconds?: number;
  /** For a clock that stops the workload without ending it. */
  ranOutAtMs?: number;
  /** It limits one phase and not the whole run, so it is no model for the fair clock's limit. */
  partial?: boolean;
  /** It counts, but its controller does not look at it for now. */
  unchecked?: boolean;
}

export interface Retry {
  delayMsMax: number;
  /** More failed pods than this end it. */
  failuresMax?: number;
  /** The indexes that have failed for good, as Kubernetes writes them: `1,3-5`. */
  failedIndexes?: string;
}

/** The pods that an object asks for in one role. */
export interface PodSet {
  role: string;
  firstIndex: number;
  /** How many run at once. */
  size: number;
  /** How many must succeed, if the object says. */
  completions?: number;
  /** Its pods carry their index. Otherwise they take slots as those fall free. */
  indexed?: boolean;
  /** How many of them must run for their gang to run. By default all. */
  minimum?: number;
  /** How a pod that fails is replaced, if that takes longer than a controller needs to react. */
  retry?: Retry;
}

export interface Phase {
  name: string;
  /** When it began, if the object says. */
  atMs?: number;
}

/** A state that an object's own status proves. It counts only where no pod says otherwise. */
export interface ReportedState {
  state: State;
  reason?: string;
  message?: string;
  /** Where the status does not say, the versions that show it date it. */
  sinceMs?: number;
  untilMs?: number;
  /** Some of its slots have no pod, so it does not hold for a gang. */
  isOfSome?: boolean;
}

/** A pod as its owner's status tells of it. It stands in for the pod if that is not in the input. */
export interface ReportedPod {
  name: string;
  /** The pod is no older than this. */
  sinceMs: number;
  /** Pods with the same key are attempts at one step. */
  step?: { role: string; key: string };
  node?: string;
  /** It ran, whether or not `ranAtMs` says from when. */
  ran?: boolean;
  ranAtMs?: number;
  ending?: { atMs: number; succeeded: boolean; reason: string; exitCode?: number };
}

/** What one version of an object says, in words that hold for every kind. Times are fields that end in `Ms`. */
export interface StatusSnapshot {
  /** Its controller has not acted on it yet. A history that starts here is whole. */
  fresh?: boolean;
  /** When its controller took up its present run, for an object that can be run again or may lack its creation time. */
  startedAtMs?: number;
  hold?: Hold;
  /** When the latest hold ended, if the object says. */
  releasedAtMs?: number;
  /** `killedByGuess` marks a `killedBy` that rests on the time of the end alone, and that the pods can refute. */
  outcome?: Outcome & { atMs?: number; killedByGuess?: boolean };
  reported?: ReportedState[];
  /** It is a gang, though its kind need not be. */
  gang?: boolean;
  /** How many of all its pods must run for it to run. */
  minimum?: number;
  /** How many children it makes in all, some perhaps only after others have finished. */
  parts?: number;
  /** When a part fails, it makes all of them anew. */
  restartsParts?: boolean;
  /** The pod that it follows belongs to something else. */
  borrowsLeader?: boolean;
  /** It ended before it could make any pod. */
  madeNoPod?: boolean;
  deadlines?: Deadline[];
  podSets?: PodSet[];
  /** At least this many pods were made. Fewer in the input means that some are gone. */
  podsMade?: number;
  /** Oldest first, for a kind that has `stateInPhase`. */
  phases?: Phase[];
  queue?: string;
  graceSeconds?: number;
  /** The `jobclock.dev/` annotations that it hands down to the workloads that it makes. */
  annotations?: Record<string, string>;
  /** The UIDs of pods that belong to it although it does not own them. */
  claims?: string[];
  /** The controller that runs its pods in another cluster. */
  runsElsewhere?: string;
  /** The controller's words about the hold. Only the latest are kept. */
  message?: string;
}

/** The state that its hold puts it in, unless that has been lifted. */
export const heldStateOf = ({ hold }: StatusSnapshot): Hold["state"] | undefined =>
  hold?.lifted ? undefined : hold?.state;

export const ACTIVE_DEADLINE = "activeDeadlineSeconds";

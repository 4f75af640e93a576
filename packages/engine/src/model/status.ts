import type { Outcome } from "./ledger.ts";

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
}

export interface Phase {
  name: string;
  /** When it began, if the object says. */
  atMs?: number;
}

/** What one version of an object says, in words that hold for every kind. Times are fields that end in `Ms`. */
export interface StatusSnapshot {
  /** Its controller has not acted on it yet. A history that starts here is whole. */
  fresh?: boolean;
  hold?: Hold;
  /** When the latest hold ended, if the object says. */
  releasedAtMs?: number;
  outcome?: Outcome & { atMs?: number };
  deadlines?: Deadline[];
  podSets?: PodSet[];
  /** At least this many pods were made. Fewer in the input means that some are gone. */
  podsMade?: number;
  /** Phases, oldest first, for a `combine` that needs them. */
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

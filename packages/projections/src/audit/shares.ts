import { type Interval, type Ledger, lengthOf, type State } from "@jobclock/engine";

/** The time that went to one cause. */
export interface Share {
  state: State;
  /** Completes "it was" or "it spent 5m". */
  words: string;
  ms: number;
}

const WORDS_BY_STATE: Record<State, string> = {
  queued: "queued",
  suspended: "suspended",
  blocked: "blocked",
  unknown: "in an unknown state",
  gated: "behind a scheduling gate",
  starting: "starting",
  stuck: "stuck",
  running: "running",
  backoff: "between failed attempts",
  finishing: "finishing",
};

const WORDS_BY_REASON = new Map([
  ["blocked Unschedulable", "unschedulable"],
  ["blocked PodCreateFailed", "unable to create pods"],
  ["blocked NodeLost", "on a lost node"],
  ["blocked NotScheduled", "unanswered by any scheduler"],
  ["blocked NodeSetupFailed", "on a node that could not set its pod up"],
  ["stuck SubmitterFailed", "without its submitter"],
  ["queued Lock", "waiting for a lock"],
  ["suspended Approval", "waiting for approval"],
  ["suspended BetweenRuns", "between two runs"],
  ["suspended AdmittedButSuspended", "admitted but still suspended"],
  ["stuck ImagePull", "unable to pull an image"],
  ["stuck ContainerConfig", "unable to configure a container"],
  ["stuck VolumeMount", "unable to mount a volume"],
  ["suspended Deactivated", "deactivated by Kueue"],
]);

export const wordsFor = ({ state, reason }: Pick<Interval, "state" | "reason">): string =>
  WORDS_BY_REASON.get(`${state} ${reason}`) ?? WORDS_BY_STATE[state];

/** Largest first. */
export function sharesOf({ intervals }: Ledger): Share[] {
  const shares = new Map<string, Share>();
  for (const interval of intervals) {
    const words = wordsFor(interval);
    shares.set(words, { state: interval.state, words, ms: lengthOf(interval) + (shares.get(words)?.ms ?? 0) });
  }
  return [...shares.values()].sort((a, b) => b.ms - a.ms);
}

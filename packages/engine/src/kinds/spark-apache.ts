import { restateRejection } from "../context/messages/stored.ts";
import { CONDITIONS, type Condition, sinceOf } from "../model/conditions.ts";
import type { State } from "../model/ledger.ts";
import type { Shaped } from "../model/shape.ts";
import type { Deadline, Hold, ReportedState, StatusSnapshot } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { apacheSparkControls } from "./controls/index.ts";
import { DRIVER, SPARK_ROLE, sparkSlotOf } from "./spark.ts";

const POD_CONDITIONS = [{ ...CONDITIONS[0], message: restateRejection }] as const;
// A state's message is left out: it can hold a stack trace with the submitted configuration.
const STATE = {
  currentStateSummary: "string",
  lastTransitionTime: "string",
  lastObservedDriverStatus: { conditions: POD_CONDITIONS },
} as const;
const STATUS = {
  currentState: STATE,
  stateTransitionHistory: { "*": STATE },
  currentAttemptSummary: { attemptInfo: { id: "number" } },
} as const;

const TIMEOUT_MS_DEFAULT = 300_000;
const TIMEOUTS = [
  { name: "driverStartTimeoutMillis", during: ["DriverRequested"], expired: "DriverStartTimedOut" },
  { name: "driverReadyTimeoutMillis", during: ["DriverStarted"], expired: "DriverReadyTimedOut" },
  {
    name: "executorStartTimeoutMillis",
    during: ["DriverReady", "InitializedBelowThresholdExecutors"],
    expired: "ExecutorsStartTimedOut",
  },
] as const;

interface Entry {
  state: string;
  atMs?: number;
  /** Its driver's condition, if that had found no node by then. */
  rejection?: Condition;
}

/** The present attempt's states, oldest first. The history is a map whose keys are numbers. */
function attemptIn({ currentState, stateTransitionHistory = {} }: Shaped<typeof STATUS>): Entry[] {
  const states = Object.entries(stateTransitionHistory)
    .sort(([a], [b]) => Number(a) - Number(b))
    .map(([, state]) => state);
  if (currentState && states.at(-1)?.currentStateSummary !== currentState.currentStateSummary)
    states.push(currentState);
  const entries = states.map((one) => ({
    state: one.currentStateSummary ?? "",
    atMs: instant(one.lastTransitionTime),
    rejection: one.lastObservedDriverStatus?.conditions?.find(({ reason }) => reason === "Unschedulable"),
  }));
  const restartedAt = entries.findLastIndex(({ state }) => state === "ScheduledToRestart");
  return entries.slice(Math.max(0, restartedAt));
}

const isReleased = ({ state }: Entry) => state === "ResourceReleased" || state === "TerminatedWithoutReleaseResources";

/** A failure may still be followed by a restart. Only the release makes it the end, which it then dates. */
function outcomeOf(attempt: Entry[]): StatusSnapshot["outcome"] {
  const releasedAt = attempt.findIndex(isReleased);
  if (releasedAt < 0) return undefined;
  const { state: reason = "", atMs } = attempt[releasedAt - 1] ?? attempt[releasedAt] ?? {};
  if (reason === "Succeeded") return { result: "succeeded", reason, atMs };
  const killedBy = TIMEOUTS.find(({ expired }) => expired === reason)?.name;
  if (killedBy || /^(Failed|DriverEvicted|SchedulingFailure)$/.test(reason))
    return { result: "failed", reason, killedBy, atMs };
  // Released in mid-run, as when it is deleted.
  return { result: "deleted", reason: "ResourceReleased", atMs: attempt[releasedAt]?.atMs };
}

/** The flag only holds back what has not been requested yet: it stops nothing that runs. */
function holdOf(suspend: boolean | undefined, attempt: Entry[]): Hold | undefined {
  const { state = "Submitted", atMs } = attempt.at(-1) ?? {};
  const isHeld = state === "Suspended" || (suspend && (state === "Submitted" || state === "ScheduledToRestart"));
  return isHeld
    ? { state: "suspended", reason: "SuspendHeld", sinceMs: state === "Submitted" ? undefined : atMs }
    : undefined;
}

/** Each starts anew at every change of state. Zero or less turns one off. */
function deadlinesOf(attempt: Entry[], limitsMs: Record<string, number | undefined> = {}): Deadline[] {
  return TIMEOUTS.flatMap(({ name, during, expired }) => {
    const limitMs = limitsMs[name] ?? TIMEOUT_MS_DEFAULT;
    const index = attempt.findLastIndex(({ state }) => during.some((counted) => counted === state));
    const next = index < 0 ? undefined : attempt[index + 1];
    const ranOutAtMs = next?.state === expired ? next.atMs : undefined;
    const startMs = next && next.state !== expired ? undefined : attempt[index]?.atMs;
    return limitMs > 0 ? { name, limitSeconds: limitMs / 1000, startMs, ranOutAtMs, partial: true } : [];
  });
}

const PROVEN = new Map<string, State>([
  ["RunningHealthy", "running"],
  ["RunningWithPartialCapacity", "running"],
  ["ScheduledToRestart", "backoff"],
]);

function reportedIn(attempt: Entry[]): ReportedState[] {
  return attempt.flatMap(({ state: summary, atMs, rejection }, index): ReportedState[] => {
    const state = PROVEN.get(summary);
    if (state) return [{ state, sinceMs: atMs, untilMs: attempt[index + 1]?.atMs }];
    if (!rejection || atMs === undefined) return [];
    const { message } = rejection;
    return [{ state: "blocked", reason: "Unschedulable", message, sinceMs: sinceOf(rejection), untilMs: atMs }];
  });
}

const isFresh = (attempt: Entry[]) => attempt.every(({ state }) => state === "Submitted");

export const apacheSparkApplication = defineKind({
  group: "spark.apache.org",
  kind: "SparkApplication",
  plural: "sparkapplications",
  controls: apacheSparkControls,
  holdSparesPods: true,
  keepKeys: [SPARK_ROLE],
  keep: {
    spec: { suspend: "boolean", applicationTolerations: { applicationTimeoutConfig: { "*": "number" } } },
    status: STATUS,
  },

  read({ spec = {}, status = {} }) {
    const attempt = attemptIn(status);
    return {
      fresh: isFresh(attempt),
      hold: holdOf(spec.suspend, attempt),
      outcome: outcomeOf(attempt),
      deadlines: deadlinesOf(attempt, spec.applicationTolerations?.applicationTimeoutConfig),
      reported: reportedIn(attempt),
      podSets: DRIVER,
      podsMade: attempt.some(({ state }) => state === "DriverRequested") ? 1 : 0,
    };
  },

  reportedPods({ metadata, status = {} }) {
    const attempt = attemptIn(status);
    // The operator stamps the request after it has made the pod.
    const sinceMs = attempt.some(({ state }) => state === "DriverRequested") ? attempt[0]?.atMs : undefined;
    const name = `${metadata.name}-${status.currentAttemptSummary?.attemptInfo?.id ?? 0}-driver`;
    return sinceMs === undefined ? [] : [{ name, sinceMs }];
  },

  slotOf: sparkSlotOf,
  follows: { leader: "driver" },
});

export const sparkCluster = defineKind({
  group: "spark.apache.org",
  kind: "SparkCluster",
  plural: "sparkclusters",
  parts: ["statefulsets"],
  keep: { spec: { suspend: "boolean" }, status: STATUS },

  read({ spec = {}, status = {} }) {
    const attempt = attemptIn(status);
    return { fresh: isFresh(attempt), hold: holdOf(spec.suspend, attempt), outcome: outcomeOf(attempt) };
  },

  follows: { leader: "master" },
});

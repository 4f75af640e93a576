import { type Period, STATES, UNFAIR_SHARE_MIN } from "@jobclock/engine";
import { ABSENT, holds, type Measure, periodOf, type Sheet, wordAt } from "../sheet/index.ts";
import { isAtRisk, type Summary } from "../summary/index.ts";
import { amountsIn, isIdle, type PerWorkload } from "./amounts.ts";

type Test = (sheet: Sheet, window: Period) => PerWorkload<boolean>;

export const isStalled = ({ stall }: Summary): boolean => stall !== undefined;

/** A limit that has passed, for a workload that is now held, has done its work. */
export const hasDeadlineAhead = ({ deadline, state, drawnToMs }: Summary): boolean =>
  deadline !== undefined && (deadline.expiresAtMs > drawnToMs || (state !== "suspended" && state !== "queued"));

const openAnd =
  (test?: (summary: Summary) => boolean): Test =>
  (sheet) => {
    const { names, codes } = sheet.words("status");
    const isOpen = names.map((status) => STATES.some((state) => state === status));
    return (workload) => Boolean(isOpen[codes[workload] as number]) && (!test || test(sheet.summaryAt(workload)));
  };

const having =
  (isMeant: (measure: Measure) => boolean): Test =>
  (sheet, window) => {
    const amountAt = amountsIn(sheet, window, isMeant);
    return (workload) => amountAt(workload) > 0;
  };

const unfair = having(([, count]) => count === "killsSpentWaiting");

/** Its ending is not known, or its deadline's fairness turns on time that is `unknown`. */
const undecided: Test = (sheet, window) => {
  const isKilled = having(([, count]) => count === "deadlineKills")(sheet, window);
  const isUnfair = unfair(sheet, window);
  const unknownMsAt = amountsIn(sheet, periodOf({}), ([unit, state]) => unit === "time" && state === "unknown");
  const statuses = sheet.words("status");
  const killedAfter = sheet.numbers("killedAfterMs");
  return (workload) => {
    const number = (column: Parameters<Sheet["numbers"]>[0]) => sheet.numbers(column)[workload] as number;
    if (killedAfter[workload] === ABSENT) {
      return wordAt(statuses, workload) === "ended" && holds(window, number("createdAtMs") + number("lifeMs"));
    }
    const unknownMs = isKilled(workload) && !isUnfair(workload) ? unknownMsAt(workload) : 0;
    return unknownMs > 0 && number("waitedMs") + unknownMs > number("chargedMs") * UNFAIR_SHARE_MIN;
  };
};

/** Each holds the workloads behind one figure of the fleet, so that a figure and its list cannot disagree. */
export const SUBSET_TESTS = {
  all: () => () => true,
  open: openAnd(),
  stalled: openAnd(isStalled),
  deadline: openAnd(hasDeadlineAhead),
  risk: openAnd(isAtRisk),
  failed: having(([, count]) => count === "failures"),
  unfair,
  undecided,
  lost: having(([unit]) => unit === "loss"),
  idle: having(isIdle),
} satisfies Record<string, Test>;

export type Subset = keyof typeof SUBSET_TESTS;

export const SUBSETS = Object.keys(SUBSET_TESTS) as Subset[];

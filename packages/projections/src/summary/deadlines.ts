import { type Clock, chargedMsIn, isNative, isWaiting, type Ledger } from "@jobclock/engine";
import type { Deadline, Summary } from "./summary.ts";

/** A native deadline is at risk once this share of it has gone to waiting. */
const RISK_SHARE_MIN = 0.5;

type Standing = Pick<Summary, "state" | "drawnToMs">;

/** How much of the budget that a clock is using now went to waiting. */
export const waitedSecondsOn = (clock: Clock, { intervals }: Ledger): number =>
  chargedMsIn(clock, intervals, ({ state }) => isWaiting(state)) / 1000;

/** No controller kills what is suspended or queued, and jobclock's own clocks charge no waiting. */
const canKill = ({ clock, expiresAtMs = 0 }: Omit<Deadline, "atRisk">, { state, drawnToMs }: Standing): boolean =>
  isNative({ name: clock }) && expiresAtMs > drawnToMs && !["ended", "suspended", "queued"].includes(state);

const secondsToRisk = ({ limitSeconds, waitedSeconds }: Omit<Deadline, "atRisk">): number =>
  limitSeconds * RISK_SHARE_MIN - waitedSeconds;

export const withRisk = (deadline: Omit<Deadline, "atRisk">, standing: Standing): Deadline => ({
  ...deadline,
  atRisk: canKill(deadline, standing) && secondsToRisk(deadline) <= 0,
});

/** When waiting will have put this deadline at risk, if the workload goes on as it is. */
export function atRiskFromMs(deadline: Deadline, standing: Standing): number | undefined {
  if (standing.state !== "blocked" || !canKill(deadline, standing)) return undefined;
  return standing.drawnToMs + secondsToRisk(deadline) * 1000;
}

/** Undefined for a clock that stops nothing, such as a fair one that only borrows the native limit. */
export function deadlineOf(clock: Clock, ledger: Ledger): Deadline | undefined {
  const { name, limitSeconds, chargedSeconds, expiresAtMs, partial } = clock;
  if (limitSeconds === undefined || (name === "fair" && ledger.declared.timeoutSeconds === undefined)) return undefined;
  const waitedSeconds = waitedSecondsOn(clock, ledger);
  return withRisk({ clock: name, limitSeconds, chargedSeconds, waitedSeconds, expiresAtMs, partial }, ledger);
}

export const deadlinesOf = (ledger: Ledger): Deadline[] =>
  ledger.clocks.flatMap((clock) => deadlineOf(clock, ledger) ?? []);

export function firstToExpire(deadlines: Deadline[]): Summary["deadline"] {
  const dated = deadlines.filter((one): one is Deadline & { expiresAtMs: number } => one.expiresAtMs !== undefined);
  return dated.sort((a, b) => a.expiresAtMs - b.expiresAtMs)[0];
}

export const isAtRisk = ({ deadlines }: Summary): boolean => deadlines?.some(({ atRisk }) => atRisk) ?? false;

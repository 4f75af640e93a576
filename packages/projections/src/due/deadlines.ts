import { ACTIVE_DEADLINE, type Clock, formatDuration, formatInstant, formatMs, type Ledger } from "@jobclock/engine";
import { atRiskFromMs, deadlineOf, deadlinesOf } from "../summary/index.ts";
import { MARGIN_SECONDS_MIN, RAISE_MS_MAX } from "./limits.ts";
import type { Notice } from "./notice.ts";
import { whyNotPaused } from "./pause-notices.ts";
import type { Regime } from "./regime.ts";

const AT_RISK = { type: "Warning", reason: "DeadlineAtRisk" } as const;

/** A raise that is this late has failed, and the owner has to hear of the kill. */
const OVERDUE_MS = (MARGIN_SECONDS_MIN / 2) * 1000;

/** What to add about pausing. Undefined while a raise is still to be expected, which leaves nothing to warn of. */
function sequelOf(ledger: Ledger, clock: Clock, nowMs: number, regime: Regime): string | undefined {
  if (regime.pause === "off") return "";
  const obstacle = whyNotPaused(ledger, clock, regime);
  if (obstacle) return ` jobclock cannot pause it, because ${obstacle}.`;
  if (regime.pause === "dry-run") return " Without the dry run, jobclock would have paused it.";
  const hasHadTime = nowMs - (ledger.intervals.at(-1)?.fromMs ?? 0) > RAISE_MS_MAX;
  const isOverdue = hasHadTime && (clock.expiresAtMs ?? Infinity) - nowMs <= OVERDUE_MS;
  return isOverdue ? " jobclock has not been able to pause it so far: its log says why." : undefined;
}

function riskNotices(ledger: Ledger, nowMs: number, regime: Regime): Notice[] {
  return ledger.clocks.flatMap((clock) => {
    const { atRisk, limitSeconds = 0, waitedSeconds = 0, expiresAtMs = 0 } = deadlineOf(clock, ledger) ?? {};
    const sequel = atRisk && expiresAtMs > nowMs ? sequelOf(ledger, clock, nowMs, regime) : undefined;
    if (sequel === undefined) return [];
    const killAt = formatInstant(expiresAtMs);
    const used = `${formatDuration(waitedSeconds)} of its ${formatDuration(limitSeconds)} deadline (${clock.name})`;
    return {
      ...AT_RISK,
      topic: `deadline/${clock.name}`,
      episode: `${limitSeconds}/${clock.counted.filter(({ resets }, at) => resets && at > 0).length}`,
      words: killAt,
      message: `Waiting has used ${used}, which will kill it at ${killAt}, in ${formatMs(expiresAtMs - nowMs)}.${sequel}`,
    };
  });
}

function resumeNotices(ledger: Ledger, nowMs: number, regime: Regime): Notice[] {
  const doomed = ledger.findings.find(({ code }) => code === "would-be-killed-on-resume");
  const clock = ledger.clocks.find(({ name }) => name === ACTIVE_DEADLINE);
  const sequel = doomed && clock && sequelOf(ledger, clock, nowMs, regime);
  if (!doomed || sequel === undefined) return [];
  const episode = String(ledger.intervals.findLast(({ state }) => state !== ledger.state && state !== "unknown")?.toMs);
  return [{ ...AT_RISK, topic: "resume", episode, words: doomed.message, message: doomed.message + sequel }];
}

export const deadlineNotices = (ledger: Ledger, nowMs: number, regime: Regime): Notice[] => [
  ...riskNotices(ledger, nowMs, regime),
  ...resumeNotices(ledger, nowMs, regime),
];

/** When waiting will have used half of each native deadline, if it goes on, and when a raise would be overdue. */
export const riskInstants = (ledger: Ledger, nowMs: number): number[] =>
  deadlinesOf(ledger).flatMap((deadline) => [
    atRiskFromMs(deadline, { state: ledger.state, drawnToMs: nowMs }) ?? Infinity,
    (deadline.expiresAtMs ?? Infinity) - OVERDUE_MS,
  ]);

import { formatDuration, formatInstant, type Ledger } from "@jobclock/engine";
import { atRiskFromMs, deadlineOf, deadlinesOf } from "../summary/index.ts";
import type { Notice } from "./notice.ts";

const AT_RISK = { type: "Warning", reason: "DeadlineAtRisk" } as const;

function riskNotices(ledger: Ledger, nowMs: number): Notice[] {
  return ledger.clocks.flatMap((clock) => {
    const { atRisk, limitSeconds = 0, waitedSeconds = 0, expiresAtMs = 0 } = deadlineOf(clock, ledger) ?? {};
    if (!atRisk || expiresAtMs <= nowMs) return [];
    const killAt = formatInstant(expiresAtMs);
    const [waited, limit, left] = [waitedSeconds, limitSeconds, (expiresAtMs - nowMs) / 1000].map(formatDuration);
    return {
      ...AT_RISK,
      topic: `deadline/${clock.name}`,
      episode: `${limitSeconds}/${clock.counted.filter(({ resets }, at) => resets && at > 0).length}`,
      words: killAt,
      message: `Waiting has used ${waited} of its ${limit} deadline (${clock.name}), which will kill it at ${killAt}, in ${left}`,
    };
  });
}

export function deadlineNotices(ledger: Ledger, nowMs: number): Notice[] {
  const notices = riskNotices(ledger, nowMs);
  const doomed = ledger.findings.find(({ code }) => code === "would-be-killed-on-resume");
  if (!doomed) return notices;
  const episode = String(ledger.intervals.findLast(({ state }) => state !== ledger.state && state !== "unknown")?.toMs);
  return [...notices, { ...AT_RISK, topic: "resume", episode, words: doomed.message, message: doomed.message }];
}

/** When waiting will have used half of each native deadline, if it goes on. */
export const halfSpentAtMs = (ledger: Ledger, nowMs: number): number[] =>
  deadlinesOf(ledger).flatMap((deadline) => atRiskFromMs(deadline, { state: ledger.state, drawnToMs: nowMs }) ?? []);

import {
  type Clock,
  formatDuration,
  isNative,
  isWaiting,
  type Ledger,
  lengthOf,
  pauseObstacleOf,
  sumOf,
} from "@jobclock/engine";
import { TOLERANCE_SECONDS } from "./limits.ts";
import { type Notes, type Notice, withheldOn } from "./notice.ts";
import { givenBackOf } from "./pause.ts";
import type { Regime } from "./regime.ts";

/** Why this clock will not be paused, as a clause that follows "because". Undefined if it will be. */
export function whyNotPaused(ledger: Ledger, clock: Clock, { maxPauseSeconds }: Regime): string | undefined {
  const givenSeconds = sumOf(givenBackOf(ledger), lengthOf) / 1000;
  const isSpent = givenSeconds >= maxPauseSeconds - TOLERANCE_SECONDS;
  const spent = `it has had the ${formatDuration(maxPauseSeconds)} that --max-pause allows`;
  return pauseObstacleOf(ledger, clock) ?? (isSpent ? spent : undefined);
}

function pausedNotice({ name, limitSeconds = 0, pause, part }: Clock): Notice[] {
  if (!pause || pause.presentLimitSeconds <= limitSeconds) return [];
  const message = `Its ${formatDuration(limitSeconds)} deadline (${name}) stands still while it waits: jobclock raises it, and settles on ${formatDuration(limitSeconds)} plus the time waited`;
  const said = { topic: `paused/${part?.clock ?? name}`, reason: "DeadlinePaused", episode: String(limitSeconds) };
  return [{ ...said, type: "Normal", message, atMs: pause.writtenAtMs }];
}

/** With its deadline paused, a workload that can never be placed would wait in silence for all of `--max-pause`. */
function ownWaitNotices(ledger: Ledger, nowMs: number, regime: Regime): Notice[] {
  const { intervals, causes, clocks } = ledger;
  const wait = intervals.at(-1);
  const cause = causes.find(({ code }) => wait && isWaiting(wait.state) && code === wait.cause);
  if (cause?.side !== "workload") return [];
  const isPaused = (clock: Clock) => isNative(clock) && clock.expiresAtMs && !whyNotPaused(ledger, clock, regime);
  if (!clocks.some(isPaused)) return [];
  const message = `Its deadline is paused, for at most ${formatDuration(regime.maxPauseSeconds)}, but waiting may not help. ${cause.message}`;
  return [
    { topic: "own-wait", type: "Warning", reason: "WaitingMayNotHelp", episode: cause.code, message, atMs: nowMs },
  ];
}

function dryRunNotices(notes: Notes): Notice[] {
  const note = withheldOn(notes, "withheld-pause");
  if (!note) return [];
  const message = `Without the dry run, jobclock would have raised its ${formatDuration(note.limitSeconds)} deadline (${note.clock}) by the time that it waited`;
  return [
    { topic: "pause-dry-run", type: "Normal", reason: "PauseDryRun", episode: note.clock, message, atMs: note.atMs },
  ];
}

export function pauseNotices(ledger: Ledger, notes: Notes, nowMs: number, regime: Regime): Notice[] {
  if (regime.pause === "off" || ledger.state === "ended") return [];
  if (regime.pause === "dry-run") return dryRunNotices(notes);
  return [...ledger.clocks.flatMap(pausedNotice), ...ownWaitNotices(ledger, nowMs, regime)];
}

import type { Ledger } from "@jobclock/engine";
import { isLostTime, sumOver } from "../summary/index.ts";
import { ownCauseOn } from "./why.ts";

function severityOf(ledger: Ledger): number {
  const { findings, outcome, stalls, state, clocks } = ledger;
  const wasSpentWaiting = findings.some(({ code }) => code === "deadline-spent-waiting" || code === "killed-on-resume");
  if (wasSpentWaiting && !clocks.some((clock) => ownCauseOn(clock, ledger))) return 4;
  const isStalled = state === "blocked" && stalls.at(-1)?.surfacedAtMs !== undefined;
  if (isStalled || state === "stuck") return 3;
  if (outcome?.killedBy) return 2;
  return outcome?.result === "failed" ? 1 : 0;
}

/** Unfair kills, then what is stalled or stuck now, then other kills and failures; within each, by time not running. */
export const worstFirst = (ledgers: Iterable<Ledger>): Ledger[] =>
  Array.from(ledgers, (ledger) => ({
    ledger,
    severity: severityOf(ledger),
    lostMs: sumOver(ledger.totalsMs, isLostTime),
  }))
    .sort((a, b) => b.severity - a.severity || b.lostMs - a.lostMs)
    .map(({ ledger }) => ledger);

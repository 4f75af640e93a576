import type { Ledger } from "@jobclock/engine";
import { isLostTime, sumOver } from "../summary/index.ts";

function severityOf({ findings, outcome, stalls, state }: Ledger): number {
  if (findings.some(({ code }) => code === "deadline-spent-waiting" || code === "killed-on-resume")) return 4;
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

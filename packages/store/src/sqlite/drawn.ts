import { type Ledger, ledgerOf, newestIn, type WorkloadFacts } from "@jobclock/engine";
import { type Summary, summaryOf } from "@jobclock/projections/summary";
import { END_OF_TIME_MS } from "../limits.ts";

/** What is stored of a workload's ledger, and what that depends on. */
export interface Drawn {
  summary: Summary;
  /** At any instant before this, the ledger is another. */
  drawnToMs: number;
  /** Ticks and gaps after this say nothing about it. */
  coveredToMs: number;
  /** When it last waited or lost work, which Nodes, queues and other pods may explain. */
  starvedToMs: number | undefined;
}

const starvedToMsOf = ({ intervals, lostWork }: Ledger): number | undefined => {
  const waitedToMs = intervals.findLast(({ state }) => state === "blocked" || state === "queued")?.toMs;
  return Math.max(waitedToMs ?? 0, lostWork.at(-1)?.atMs ?? 0) || undefined;
};

/** Findings may use evidence from after the end, so the ledger is drawn with all of it. */
export function draw(facts: WorkloadFacts): Drawn | undefined {
  const whole = ledgerOf(facts, END_OF_TIME_MS);
  if (!whole) return undefined;
  const { drawnToMs } = whole;
  if (drawnToMs < END_OF_TIME_MS)
    return { summary: summaryOf(whole), drawnToMs, coveredToMs: drawnToMs, starvedToMs: starvedToMsOf(whole) };
  // One that is out of sight has no end. Lists show it as it was when it left memory.
  const coveredToMs = Math.max(newestIn(facts.objects) ?? 0, whole.createdAtMs);
  const ledger = ledgerOf(facts, Math.max(facts.vouchedToMs ?? 0, coveredToMs)) ?? whole;
  return { summary: summaryOf(ledger), drawnToMs, coveredToMs, starvedToMs: starvedToMsOf(ledger) };
}

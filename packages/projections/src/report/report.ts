import { type Ledger, type Period, type Policy, withPolicy } from "@jobclock/engine";
import { type Aggregate, aggregate, holds, isInWindow, type Key, periodOf, type Window } from "../aggregate/index.ts";
import { summaryOf } from "../summary/index.ts";
import { fateOf, type WhatIf } from "./what-if.ts";

export interface ReportOptions extends Window {
  by: Key[];
  /** Asks how the workloads would have ended under it. The figures stay those of what happened. */
  policy?: Policy;
}

export interface Report extends ReportOptions, Aggregate {
  whatIf?: WhatIf;
}

function addWhatIf(whatIf: WhatIf, ledger: Ledger, policy: Policy, window: Period): void {
  const judged = withPolicy(ledger, policy);
  const fate = fateOf(ledger, judged);
  if (fate !== "same") whatIf[fate]++;
  if (fate === "stoppedSooner" && ledger.outcome?.result === "succeeded") whatIf.successesLost++;
  const surfaced = ({ stalls }: Ledger) =>
    stalls.filter(({ surfacedAtMs }) => surfacedAtMs !== undefined && holds(window, surfacedAtMs)).length;
  whatIf.stallsSurfaced += surfaced(judged);
  whatIf.stallsSurfacedBefore += surfaced(ledger);
}

/** Sums up ledgers in one pass, keeping none of them. */
export function reportOf(ledgers: Iterable<Ledger>, options: ReportOptions): Report {
  const { by, sinceMs, untilMs, policy } = options;
  const whatIf = {
    spared: 0,
    stoppedSooner: 0,
    successesLost: 0,
    undecided: 0,
    stallsSurfaced: 0,
    stallsSurfacedBefore: 0,
  };
  function* summaries() {
    for (const ledger of ledgers) {
      if (!isInWindow(ledger, options)) continue;
      if (policy) addWhatIf(whatIf, ledger, policy, periodOf(options));
      yield summaryOf(ledger);
    }
  }
  return { by, sinceMs, untilMs, policy, ...aggregate(summaries(), options, by), whatIf: policy && whatIf };
}

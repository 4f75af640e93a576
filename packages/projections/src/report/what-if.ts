import { type Ledger, plural } from "@jobclock/engine";
import { killOf } from "../summary/index.ts";

/** How workloads would have fared had the fair clock, under another policy, been their only deadline. */
export interface WhatIf {
  /** A deadline killed them while the fair clock had time left. Whether they would have finished cannot be known. */
  spared: number;
  /** The fair clock would have stopped them before their real end. */
  stoppedSooner: number;
  /** Those of `stoppedSooner` that in fact succeeded. */
  successesLost: number;
  /** The answer turns on time that is `unknown`. */
  undecided: number;
  /** Stalls that surface under the policy, and under each workload's own grace. */
  stallsSurfaced: number;
  stallsSurfacedBefore: number;
}

export type Fate = "same" | "spared" | "stoppedSooner" | "undecided";

/** Controllers and jobclock act a moment after a limit runs out. That is not a different ending. */
const REACTION_MS = 5000;

export function fateOf(actual: Ledger, judged: Ledger): Fate {
  const [kill, fair] = [killOf(actual), judged.clocks[0]];
  if (fair?.limitSeconds === undefined) return "same";
  const stoppedAtMs = kill?.atMs ?? judged.drawnToMs;
  const { expiresAtMs = Infinity } = fair;
  if (expiresAtMs < stoppedAtMs - (kill ? REACTION_MS : 0)) return "stoppedSooner";
  if (kill && (expiresAtMs <= stoppedAtMs || kill.clock === "max-wait")) return "same";
  const unknownSeconds = judged.totalsMs.unknown / 1000;
  if (unknownSeconds && fair.chargedSeconds + unknownSeconds >= fair.limitSeconds) return "undecided";
  return kill ? "spared" : "same";
}

export function describeWhatIf(whatIf: WhatIf, workloads: number): string[] {
  const { spared, stoppedSooner, successesLost, undecided, stallsSurfaced, stallsSurfacedBefore } = whatIf;
  return [
    `With the fair clock as the only deadline under this policy, ${spared + stoppedSooner} of ${plural(workloads, "workload")} would have ended differently.`,
    spared &&
      `${spared} would not have been killed at that point. What would have followed cannot be known: a killed workload might never have finished.`,
    stoppedSooner && `${stoppedSooner} would have been stopped sooner, of which ${successesLost} in fact succeeded.`,
    undecided &&
      `For ${undecided} more it cannot be known, because the answer turns on time that the input does not show.`,
    stallsSurfaced !== stallsSurfacedBefore &&
      `${plural(stallsSurfaced, "stall")} would have surfaced, in place of ${stallsSurfacedBefore}.`,
  ].filter((sentence) => typeof sentence === "string");
}

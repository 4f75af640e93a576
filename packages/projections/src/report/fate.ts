import { type Ledger, lengthOf } from "@jobclock/engine";
import { type Kill, killOf } from "../summary/index.ts";
import type { Timeline } from "./timelines.ts";

export type Fate = "same" | "spared" | "stoppedSooner" | "undecided";

/** Controllers and jobclock act a moment after a limit runs out. That is not a different ending. */
const REACTION_MS = 5000;

/** How a workload would have fared had the fair clock of `judged` been its only deadline. `kill` is what did happen. */
export function fateUnder(kill: Pick<Kill, "clock" | "atMs"> | undefined, judged: Timeline): Fate {
  const fair = judged.clocks[0];
  if (fair?.limitSeconds === undefined) return "same";
  const stoppedAtMs = kill?.atMs ?? judged.drawnToMs;
  const { expiresAtMs = Infinity } = fair;
  if (expiresAtMs < stoppedAtMs - (kill ? REACTION_MS : 0)) return "stoppedSooner";
  if (kill && (expiresAtMs <= stoppedAtMs || kill.clock === "max-wait")) return "same";
  let unknownMs = 0;
  for (const interval of judged.intervals) if (interval.state === "unknown") unknownMs += lengthOf(interval);
  if (unknownMs && fair.chargedSeconds + unknownMs / 1000 >= fair.limitSeconds) return "undecided";
  return kill ? "spared" : "same";
}

export const fateOf = (actual: Ledger, judged: Ledger): Fate => fateUnder(killOf(actual), judged);

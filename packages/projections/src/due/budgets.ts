import { type EnforcementNote, isCharged, type Ledger, msIn, type Period, sumOf } from "@jobclock/engine";
import { ROUNDING_MS } from "./limits.ts";
import type { Regime } from "./regime.ts";

/** A limit that jobclock enforces, and what is surely left of it. */
export interface Budget {
  clock: EnforcementNote["clock"];
  limitSeconds: number;
  leftMs: number;
  /** The CronJob or Namespace that set it. */
  from?: { kind: string; name: string };
}

/** In these nothing is left to stop, or nobody knows whether there is. */
const IDLE_STATES: Ledger["state"][] = ["ended", "finishing", "suspended", "queued", "unknown"];

/** Only Events tell of a quota, or of a node that cannot set a pod up. Without them, such a wait looks like a start. */
const doubtedMsIn = ({ intervals }: Ledger, eventGaps: Period[]): number =>
  sumOf(eventGaps, (gap) => msIn(intervals, gap, (state) => isCharged(state) && state !== "running"));

function surelyChargedMs(ledger: Ledger, eventGaps: Period[]): number {
  const { chargedSeconds = 0, counted = [] } = ledger.clocks[0] ?? {};
  const periods =
    counted.length -
    Math.max(
      0,
      counted.findLastIndex(({ resets }) => resets),
    );
  return chargedSeconds * 1000 - periods * ROUNDING_MS - doubtedMsIn(ledger, eventGaps);
}

/** A stall that is over is no reason to stop a workload, however long it was. */
function surelyStalledMs({ state, stalls, drawnToMs }: Ledger): number | undefined {
  const stall = state === "blocked" ? stalls.at(-1) : undefined;
  return stall && drawnToMs - stall.fromMs - ROUNDING_MS;
}

/** A limit from `--timeout` is a what-if, and is not among them. */
export function budgetsOf(ledger: Ledger, regime: Regime, eventGaps: Period[] = []): Budget[] {
  const { state, declared } = ledger;
  if (regime.enforce === "off" || declared.malformed.length > 0 || IDLE_STATES.includes(state)) return [];
  const budget = (clock: Budget["clock"], field: "timeoutSeconds" | "maxWaitSeconds", usedMs?: number): Budget[] => {
    const limitSeconds = declared[field];
    const from = declared.inherited?.[field];
    if (limitSeconds === undefined || usedMs === undefined || (from && !regime.enforcesInherited)) return [];
    return [{ clock, limitSeconds, from, leftMs: Math.round(limitSeconds * 1000 - usedMs) }];
  };
  return [
    ...budget("fair", "timeoutSeconds", surelyChargedMs(ledger, eventGaps)),
    ...budget("max-wait", "maxWaitSeconds", surelyStalledMs(ledger)),
  ];
}

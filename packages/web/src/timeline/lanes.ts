import {
  type DrawnAttempt,
  type Lane,
  type Ledger,
  lengthOf,
  type Period,
  STATES,
  type State,
  sumOf,
} from "@jobclock/engine";
import { noTotals, type Totals } from "@jobclock/projections/summary";
import { isTrouble } from "../shell/states.tsx";

export const slotName = ({ role, index }: Pick<Lane, "role" | "index">): string => `${role}/${index}`;

/** How long each slot held its gang up, the longest first. */
export function holdUpsOf({ intervals }: Ledger): Map<string, number> {
  const heldMs = new Map<string, number>();
  for (const { heldUpBy, fromMs, toMs, state } of intervals) {
    // Some rank is always the last to start, and that is nobody's fault.
    if (heldUpBy && isTrouble({ state })) heldMs.set(heldUpBy, (heldMs.get(heldUpBy) ?? 0) + toMs - fromMs);
  }
  return new Map([...heldMs].sort(([, a], [, b]) => b - a));
}

/** Those that held the gang up, then those that failed most, then those that were longest in trouble. */
export function mostTroubledFirst(lanes: Lane[], holdUps: Map<string, number>): Lane[] {
  const scored = lanes.map((lane) => ({
    lane,
    heldMs: holdUps.get(slotName(lane)) ?? 0,
    failures: lane.attempts.filter(({ ending }) => ending?.succeeded === false).length,
    troubleMs: sumOf(lane.attempts, ({ intervals }) => sumOf(intervals.filter(isTrouble), lengthOf)),
  }));
  return scored
    .sort((a, b) => b.heldMs - a.heldMs || b.failures - a.failures || b.troubleMs - a.troubleMs)
    .map(({ lane }) => lane);
}

/** A slot's attempts share a row, unless they were alive at the same time. */
export function rowsOf({ attempts }: Lane): DrawnAttempt[][] {
  const rows: DrawnAttempt[][] = [[]];
  for (const attempt of attempts) {
    const fromMs = attempt.intervals[0]?.fromMs;
    if (fromMs === undefined) continue;
    const free = rows.find((row) => (row.at(-1)?.intervals.at(-1)?.toMs ?? fromMs) <= fromMs);
    if (free) free.push(attempt);
    else rows.push([attempt]);
  }
  return rows;
}

/** How many pods were in each state at the middle of each of `samples` equal steps. One pass over the intervals. */
export function censusOf(lanes: Lane[], { fromMs, toMs }: Period, samples: number): Totals[] {
  const changes = Array.from({ length: samples }, noTotals);
  const change = (atMs: number, state: State, by: number) => {
    const sample = changes[Math.max(0, Math.ceil(((atMs - fromMs) / (toMs - fromMs)) * samples - 0.5))];
    if (sample) sample[state] += by;
  };
  for (const { attempts } of lanes) {
    for (const interval of attempts.flatMap(({ intervals }) => intervals)) {
      change(interval.fromMs, interval.state, 1);
      change(interval.toMs, interval.state, -1);
    }
  }
  const count = noTotals();
  return changes.map((sample) => {
    for (const state of STATES) count[state] += sample[state];
    return { ...count };
  });
}

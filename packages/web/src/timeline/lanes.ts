import {
  type DrawnAttempt,
  type Lane,
  type Ledger,
  type LostWork,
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

/** A pod that is gone, or was deleted, is not known to have failed. */
const UNJUDGED_SIGNS: Record<string, string> = { Gone: "?", Deleted: "–" };

export const signOf = ({ succeeded, reason }: NonNullable<DrawnAttempt["ending"]>): string =>
  succeeded ? "✓" : Object.hasOwn(UNJUDGED_SIGNS, reason) ? (UNJUDGED_SIGNS[reason] as string) : "✕";

/** The running time that an attempt lost. With checkpoints, that is only the end of it. */
export function lostPeriodsOf(attempt: DrawnAttempt, losses: LostWork[]): (Period & { loss: LostWork })[] {
  return losses
    .filter(({ atMs }) => atMs > attempt.fromMs && atMs <= attempt.toMs)
    .map((loss) => ({ fromMs: Math.max(attempt.fromMs, loss.atMs - loss.ms), toMs: loss.atMs, loss }));
}

/** Those that held the gang up, then those that failed most, then those that were longest in trouble. */
export function mostTroubledFirst(lanes: Lane[], holdUps: Map<string, number>): Lane[] {
  const scored = lanes.map((lane) => ({
    lane,
    heldMs: holdUps.get(slotName(lane)) ?? 0,
    failures: lane.attempts.filter(({ ending }) => ending && signOf(ending) === "✕").length,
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
  const sampleAt = (atMs: number) => Math.ceil(((atMs - fromMs) / (toMs - fromMs)) * samples - 0.5);
  const change = (index: number, state: State, by: number) => {
    const sample = changes[Math.max(0, index)];
    if (sample) sample[state] += by;
  };
  for (const { attempts } of lanes) {
    for (const interval of attempts.flatMap(({ intervals }) => intervals)) {
      const first = sampleAt(interval.fromMs);
      change(first, interval.state, 1);
      // Trouble that falls between two samples takes the next one.
      change(Math.max(sampleAt(interval.toMs), first + Number(isTrouble(interval))), interval.state, -1);
    }
  }
  const count = noTotals();
  return changes.map((sample) => {
    for (const state of STATES) count[state] += sample[state];
    return { ...count };
  });
}

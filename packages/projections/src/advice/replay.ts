import { sumOf } from "@jobclock/engine";
import type { Run } from "./runs.ts";

/** What another limit would have done to the runs that there were. */
export interface Replay {
  /** Runs that it would have stopped before their real end, and those of them that in fact succeeded. */
  killed: number;
  successesKilled: number;
  /** Runs that it would not have killed at that point. Whether they would have finished cannot be known. */
  spared: number;
  gpuHoursFreed: number;
}

/** Accelerators times seconds, in the last seconds of a run. */
function heldInLast({ holdings = [] }: Run, seconds: number): number {
  let held = 0;
  for (let at = 0; at < holdings.length; at += 3) {
    const [from = 0, to = 0, amount = 0] = holdings.slice(at, at + 3);
    held += amount * Math.max(0, Math.min(from, seconds) - Math.max(to, 0));
  }
  return held;
}

export function replayed(runs: Run[], limitSeconds: number): Replay {
  const wasKilled = ({ ending }: Run) => ending.startsWith("killed");
  const stopped = runs.filter((run) => (wasKilled(run) ? (run.limitSeconds ?? 0) : run.seconds) > limitSeconds);
  return {
    killed: stopped.length,
    successesKilled: stopped.filter(({ ending }) => ending === "succeeded").length,
    spared: runs.filter((run) => wasKilled(run) && (run.limitSeconds ?? 0) < limitSeconds).length,
    gpuHoursFreed: Math.round(sumOf(stopped, (run) => heldInLast(run, run.seconds - limitSeconds)) / 3.6) / 1000,
  };
}

import { sumOf } from "@jobclock/engine";
import { RUNS_MIN, TREND_GROWTH_MIN, TREND_SCORE_MIN } from "./limits.ts";
import type { Need } from "./tail.ts";

/** The usual run's time, as a straight line. */
export interface Trend {
  secondsPerMs: number;
  /** Never less than the shortest run, so that a run can be measured against it. */
  secondsAt(ms: number): number;
}

const meanOf = (values: number[]): number => sumOf(values, Number) / values.length;

/** Least squares, with the slope's distance from none in standard errors. */
function lineThrough(xs: number[], ys: number[]) {
  const meanX = meanOf(xs);
  const meanY = meanOf(ys);
  const spread = sumOf(xs, (x) => (x - meanX) ** 2);
  const slope = sumOf(xs.keys(), (at) => ((xs[at] as number) - meanX) * ((ys[at] as number) - meanY)) / spread;
  const at = (x: number) => meanY + slope * (x - meanX);
  const misses = sumOf(xs.keys(), (index) => ((ys[index] as number) - at(xs[index] as number)) ** 2);
  return { slope, at, score: slope / Math.sqrt(misses / (xs.length - 2) / spread) };
}

/** Undefined unless runs clearly get longer. `needs` are oldest first. */
export function trendOf(needs: Need[]): Trend | undefined {
  if (needs.length < RUNS_MIN) return undefined;
  const times = needs.map(({ atMs }) => atMs);
  const seconds = needs.map((need) => Math.max(1, need.seconds));
  // Logarithms keep a few long runs from passing for a trend.
  if (!(lineThrough(times, seconds.map(Math.log)).score >= TREND_SCORE_MIN)) return undefined;
  const { slope, at } = lineThrough(times, seconds);
  const shortest = Math.min(...seconds);
  const secondsAt = (ms: number) => Math.max(shortest, at(ms));
  const growth = secondsAt(times.at(-1) as number) / secondsAt(times[0] as number) - 1;
  return growth >= TREND_GROWTH_MIN ? { secondsPerMs: slope, secondsAt } : undefined;
}

/** What each run would need at another time. */
export const movedTo = (needs: Need[], trend: Trend, atMs: number): Need[] =>
  needs.map((need) => ({ ...need, seconds: (need.seconds * trend.secondsAt(atMs)) / trend.secondsAt(need.atMs) }));

/** When the longer runs, one in twenty, will need all of the limit. */
export function reachesAtMs(needs: Need[], trend: Trend, limitSeconds: number): number {
  const lastMs = (needs.at(-1) as Need).atMs;
  const now = movedTo(needs, trend, lastMs).sort((a, b) => a.seconds - b.seconds);
  const longSeconds = Math.max(1, (now[Math.floor(now.length * 0.95)] as Need).seconds);
  return lastMs + Math.max(0, ((limitSeconds / longSeconds - 1) * trend.secondsAt(lastMs)) / trend.secondsPerMs);
}

import { lengthOf, type Period } from "@jobclock/engine";
import { calendarOf, type TimeKey } from "../sheet/index.ts";
import { noTotals, type Totals } from "../summary/index.ts";
import type { Aggregate } from "./aggregation.ts";

const ROUND_STEPS = ["1s", "5s", "15s", "1m", "5m", "15m", "30m", "1h", "3h", "6h", "12h", "1d", "2d", "7d", "30d"];

const stepMsOf = (key: TimeKey): number => calendarOf(key)?.stepMs ?? Infinity;

/** The key that cuts a period into about `wanted` round steps. */
export function stepKeyFor(period: Period, wanted: number): TimeKey {
  const keys = ROUND_STEPS.map((step): TimeKey => `every:${step}`);
  return keys.find((key) => lengthOf(period) / stepMsOf(key) <= wanted * 2) ?? "every:365d";
}

export interface Step extends Period {
  totalsMs: Totals;
}

/** An aggregate by one `every:` key as touching periods, for a chart. Those with no workload are there too. */
export function seriesOf({ rows, covered }: Aggregate, key: TimeKey): Step[] {
  if (!covered) return [];
  const stepMs = stepMsOf(key);
  const totals = new Map(rows.map(({ keys: [start = ""], totalsMs }) => [Date.parse(start), totalsMs]));
  const steps: Step[] = [];
  for (let startMs = Math.floor(covered.fromMs / stepMs) * stepMs; startMs < covered.toMs; startMs += stepMs) {
    const step = { fromMs: Math.max(startMs, covered.fromMs), toMs: Math.min(startMs + stepMs, covered.toMs) };
    if (lengthOf(step) > 0) steps.push({ ...step, totalsMs: totals.get(startMs) ?? noTotals() });
  }
  return steps;
}

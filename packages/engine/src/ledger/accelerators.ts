import { compareText } from "../model/collections.ts";
import type { AcceleratorUse, Interval, State } from "../model/ledger.ts";
import { doubt, overlapping } from "../model/spans.ts";
import type { WorkloadView } from "./view.ts";

/** An accelerator works only while both its pod and the workload run. */
function useIn(pod: State, workload: State): AcceleratorUse["use"] {
  if (pod === "running" && workload === "running") return "running";
  const mayRun = (state: State) => state === "running" || state === "unknown";
  return mayRun(pod) && mayRun(workload) ? "unknown" : "idle";
}

/** A pod holds its accelerators from its placement until it stops counting. */
export function acceleratorUseOf({ pods, gaps }: WorkloadView, intervals: Interval[]): AcceleratorUse[] {
  const merged = new Map<string, AcceleratorUse>();
  for (const { facts, node = "", placedAtMs, spans } of pods) {
    const accelerators = facts.head?.placement?.accelerators;
    if (!accelerators || placedAtMs === undefined) continue;
    const periods: Pick<AcceleratorUse, "fromMs" | "toMs" | "use">[] = [];
    for (const part of doubt(spans, gaps)) {
      for (const interval of overlapping(intervals, part)) {
        const [fromMs, toMs] = [Math.max(part.fromMs, interval.fromMs, placedAtMs), Math.min(part.toMs, interval.toMs)];
        const [use, last] = [useIn(part.state, interval.state), periods.at(-1)];
        if (last?.use === use && last.toMs === fromMs) last.toMs = toMs;
        else if (toMs > fromMs) periods.push({ fromMs, toMs, use });
      }
    }
    for (const [resource, amount] of Object.entries(accelerators)) {
      for (const { fromMs, toMs, use } of periods) {
        const key = `${fromMs} ${toMs} ${use} ${resource} ${node}`;
        merged.set(key, { resource, node, use, fromMs, toMs, amount: amount + (merged.get(key)?.amount ?? 0) });
      }
    }
  }
  return [...merged].sort(([a], [b]) => compareText(a, b)).map(([, use]) => use);
}

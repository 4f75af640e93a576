import type { State } from "@jobclock/engine";
import type { WorkloadRow } from "@jobclock/projections/api";

/** The part of these rows' time that lies after an instant. */
export function spentSince(rows: WorkloadRow[], sinceMs: number): Partial<Record<State, number>> {
  const seconds: Partial<Record<State, number>> = {};
  for (const { spans, drawnToMs } of rows) {
    let leftSeconds = (drawnToMs - sinceMs) / 1000;
    for (const [state, spanSeconds] of spans.toReversed()) {
      if (leftSeconds <= 0) break;
      seconds[state] = (seconds[state] ?? 0) + Math.min(spanSeconds, leftSeconds);
      leftSeconds -= spanSeconds;
    }
  }
  return seconds;
}

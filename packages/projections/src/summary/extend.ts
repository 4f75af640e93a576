import { isWaiting } from "@jobclock/engine";
import { firstToExpire, withRisk } from "./deadlines.ts";
import type { Deadline, Span, Summary } from "./summary.ts";

/** An open summary, carried on in its present state up to a later instant at which nothing had changed. */
export function extendSummary(summary: Summary, toMs: number): Summary {
  const { state, drawnToMs, spans, gpu } = summary;
  const seconds = (toMs - drawnToMs) / 1000;
  if (state === "ended" || seconds <= 0) return summary;

  const last = spans.at(-1);
  const carried = (deadline: Deadline): Deadline => {
    if ((deadline.expiresAtMs ?? 0) <= drawnToMs) return deadline;
    // A paused deadline has been raised ahead of the wait, and stands still until that lead is used up.
    const leftSeconds = ((deadline.expiresAtMs ?? 0) - drawnToMs) / 1000;
    const leadSeconds = Math.max(0, Math.floor(leftSeconds + deadline.chargedSeconds - deadline.limitSeconds));
    const moreSeconds = isWaiting(state) ? Math.max(0, seconds - leadSeconds) : seconds;
    const chargedSeconds = deadline.chargedSeconds + moreSeconds;
    const waitedSeconds = deadline.waitedSeconds + (isWaiting(state) ? moreSeconds : 0);
    return withRisk({ ...deadline, chargedSeconds, waitedSeconds }, { state, drawnToMs: toMs });
  };
  const deadlines = summary.deadlines?.map(carried);
  return {
    ...summary,
    drawnToMs: toMs,
    spans: last?.[0] === state ? spans.with(-1, last.with(1, last[1] + seconds) as Span) : [...spans, [state, seconds]],
    deadlines,
    deadline: deadlines && firstToExpire(deadlines),
    gpu: gpu && {
      ...gpu,
      runningSeconds: gpu.runningSeconds + gpu.runningNow * seconds,
      idleSeconds: gpu.idleSeconds + gpu.idleNow * seconds,
    },
  };
}

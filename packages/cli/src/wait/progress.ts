import { formatDuration, type Ledger, SURFACED_REASON } from "@jobclock/engine";
import { presentCauseOf, verdictOf } from "@jobclock/projections";
import { isStuckPastGrace, killOf, wasStoppedByUs } from "@jobclock/projections/summary";
import { printable } from "../terminal.ts";

export const EXIT = { succeeded: 0, failed: 1, timedOut: 3, stalled: 4 } as const;

/** A line is printed whenever this changes. */
export const headlineOf = (ledger: Ledger): string =>
  [ledger.outcome?.result ?? ledger.state, ledger.reason, presentCauseOf(ledger)?.code].filter(Boolean).join(", ");

function lastedMs({ state, intervals, stalls, createdAtMs, drawnToMs }: Ledger): number {
  if (state === "ended") return drawnToMs - createdAtMs;
  const [stall, last] = [stalls.at(-1), intervals.at(-1)];
  if (state === "blocked" && stall && stall.toMs === undefined) return drawnToMs - stall.fromMs;
  return last?.state === state ? drawnToMs - last.fromMs : 0;
}

/** `ml/train: blocked, WorkloadSchedulingBlocked, cordoned (6m): Node gpu-2 is cordoned.` */
export function lineOf(ledger: Ledger): string {
  const { namespace, name } = ledger;
  const message = presentCauseOf(ledger)?.message ?? ledger.message;
  const seconds = Math.floor(lastedMs(ledger) / 1000);
  // A change is seen a moment after it is dated, which is not worth a mention.
  const lasted = seconds > 2 ? ` (${formatDuration(seconds)})` : "";
  return printable(`${namespace}/${name}: ${headlineOf(ledger)}${lasted}${message ? `: ${message}` : ""}`);
}

export interface Ending {
  status: number;
  summary: string;
}

/** Undefined while there is more to wait for. */
export function endingOf(ledger: Ledger, failOnStall = false): Ending | undefined {
  const { outcome, state, reason, findings } = ledger;
  const end = (status: number, ...more: string[]) => ({ status, summary: [verdictOf(ledger), ...more].join(" ") });
  if (outcome) return end(outcome.result === "succeeded" ? EXIT.succeeded : EXIT.failed);
  // These limits stop a workload without ending it, and nothing resumes it by itself.
  if (state === "suspended" && (killOf(ledger) || wasStoppedByUs(ledger))) {
    return end(
      EXIT.failed,
      ...findings.flatMap(({ code, message }) => (code === "stopped-by-jobclock" ? message : [])),
    );
  }
  const hasSurfaced = reason === SURFACED_REASON || isStuckPastGrace(ledger);
  return failOnStall && hasSurfaced ? end(EXIT.stalled) : undefined;
}

import { formatDuration, type Ledger, SURFACED_REASON } from "@jobclock/engine";
import { verdictOf } from "@jobclock/projections";
import { isStuckPastGrace, killOf, wasStoppedByUs } from "@jobclock/projections/summary";
import { printable } from "../terminal.ts";

export const EXIT = { succeeded: 0, failed: 1, timedOut: 3, stalled: 4 } as const;

/** A line is printed whenever this changes. */
export const headlineOf = ({ state, reason, outcome }: Ledger): string =>
  [outcome?.result ?? state, reason].filter(Boolean).join(", ");

function lastedMs({ state, intervals, stalls, createdAtMs, drawnToMs }: Ledger): number {
  if (state === "ended") return drawnToMs - createdAtMs;
  const [stall, last] = [stalls.at(-1), intervals.at(-1)];
  if (state === "blocked" && stall && stall.toMs === undefined) return drawnToMs - stall.fromMs;
  return last?.state === state ? drawnToMs - last.fromMs : 0;
}

/** `ml/train: blocked, WorkloadSchedulingBlocked (6m): 0/3 nodes are available` */
export function lineOf(ledger: Ledger): string {
  const { namespace, name, message } = ledger;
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

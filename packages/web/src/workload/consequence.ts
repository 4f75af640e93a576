import { adapterOf, formatDuration, type Ledger, withPolicy } from "@jobclock/engine";
import { fateOf } from "@jobclock/projections/report";
import { formatSpan } from "../shell/time.ts";

export interface Consequence {
  tone: "good" | "bad" | "plain";
  lead: string;
  detail: string;
}

/** Only the workload's own object says that it has none. */
export const isLimitKnown = (ledger: Ledger): boolean =>
  adapterOf(ledger) !== undefined && !ledger.missing.includes("workload");

/** What would have become of the workload, had the fair clock been its only deadline. */
export function consequenceOf(ledger: Ledger): Consequence {
  const { clocks, createdAtMs, drawnToMs, outcome, totalsMs } = ledger;
  const { limitSeconds, chargedSeconds = 0, expiresAtMs } = clocks[0] ?? {};
  const used = formatDuration(chargedSeconds);
  if (limitSeconds === undefined) {
    const detail = `The fair clock counts ${used} of its ${formatSpan(drawnToMs - createdAtMs)}. Enter a timeout to try one.`;
    return {
      tone: "plain",
      lead: isLimitKnown(ledger) ? "It has no timeout." : "Whether it has a timeout is not known.",
      detail,
    };
  }
  const timeout = `A fair timeout of ${formatDuration(limitSeconds)}`;
  const left = `${formatDuration(Math.max(0, limitSeconds - chargedSeconds))} left`;
  switch (fateOf(withPolicy(ledger), ledger)) {
    case "spared": {
      const detail = `It would have had ${left}. Whether it would then have finished cannot be known.`;
      return { tone: "good", lead: `${timeout} would have spared it.`, detail };
    }
    case "stoppedSooner": {
      const early = formatSpan(drawnToMs - (expiresAtMs ?? drawnToMs));
      const end = outcome ? `it really ${ENDS[outcome.result]}` : "the last evidence of it";
      const detail = ledger.state === "ended" ? `That is ${early} before ${end}.` : `That was ${early} ago.`;
      return { tone: "bad", lead: `${timeout} would have stopped it.`, detail };
    }
    case "undecided": {
      const detail = `It turns on ${formatSpan(totalsMs.unknown)} that the input does not show.`;
      return { tone: "plain", lead: `${timeout} may or may not have stopped it.`, detail };
    }
    case "same": {
      const isOver = ledger.state === "ended" || chargedSeconds >= limitSeconds;
      const lead = isOver ? `${timeout} would have changed nothing.` : `${timeout} has ${left}.`;
      return { tone: "plain", lead, detail: `The fair clock counts ${used}.` };
    }
  }
}

const ENDS = { succeeded: "succeeded", failed: "failed", deleted: "was deleted" };

export function surfacingOf({ stalls }: Ledger): string | undefined {
  const surfaced = stalls.filter(({ surfacedAtMs }) => surfacedAtMs !== undefined).length;
  if (stalls.length > 1) return `Stalls that outlast the grace: ${surfaced} of ${stalls.length}.`;
  if (!stalls.length) return undefined;
  return surfaced ? "Its stall outlasts the grace." : "Its stall is within the grace.";
}

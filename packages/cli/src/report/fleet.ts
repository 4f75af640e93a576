import { type Ledger, ledgerOf, UserError, type WorkloadFacts } from "@jobclock/engine";
import { sheetsOf } from "@jobclock/projections/aggregate";
import type { Sheets } from "@jobclock/projections/report";
import { summaryOf } from "@jobclock/projections/summary";
import { isSelected } from "@jobclock/store";
import type { FleetOptions } from "../options/fleet.ts";

/** The chosen workloads, under their own policies. It may hold some from outside the window. */
export interface Fleet extends Sheets {
  workloads(): Iterable<WorkloadFacts>;
}

function* summariesOf(ledgers: Iterable<Ledger>) {
  for (const ledger of ledgers) yield summaryOf(ledger);
}

async function fleetInFiles(files: string[], { cluster, namespace, workload, skipBad }: FleetOptions): Promise<Fleet> {
  const folded = await (await import("../fold-files.ts")).foldFiles(files, { cluster, skipBad });
  const atMs = folded.fold.newestMs ?? 0;
  function* workloads() {
    for (const facts of folded) if (isSelected(facts, { cluster, namespace, workload })) yield facts;
  }
  function* summaries() {
    for (const facts of workloads()) {
      const ledger = ledgerOf(facts, atMs);
      if (ledger) yield summaryOf(ledger);
    }
  }
  return { atMs, workloads, sheets: () => sheetsOf(summaries()) };
}

export async function withFleet(files: string[], options: FleetOptions, use: (fleet: Fleet) => Promise<void>) {
  const { log, since: sinceMs, until: untilMs } = options;
  if ((log === undefined) === !files.length) throw new UserError("this reads files or --log: give one of the two");
  if (log === undefined) return use(await fleetInFiles(files, options));

  return (await import("../with-log.ts")).withFoldedLog(log, (folded) => {
    const atMs = folded.fold.newestMs ?? 0;
    return use({
      atMs,
      workloads: () => folded.workloads({ ...options, sinceMs, untilMs }),
      sheets: (window) => sheetsOf(summariesOf(folded.ledgers(atMs, window))),
    });
  });
}

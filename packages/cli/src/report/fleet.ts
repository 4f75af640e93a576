import { UserError, type WorkloadFacts } from "@jobclock/engine";
import { sheetsOf } from "@jobclock/projections/aggregate";
import type { Sheets } from "@jobclock/projections/report";
import { summariesOf } from "@jobclock/projections/summary";
import { isSelected, withSheets } from "@jobclock/store";
import type { FleetOptions } from "../options/fleet.ts";

/** The chosen workloads, under their own policies. It may hold some from outside the window. */
export interface Fleet extends Sheets {
  workloads(): Iterable<WorkloadFacts>;
}

async function fleetInFiles(files: string[], { cluster, namespace, workload, skipBad }: FleetOptions): Promise<Fleet> {
  const folded = await (await import("../fold-files.ts")).foldFiles(files, { cluster, skipBad });
  const atMs = folded.fold.newestMs ?? 0;
  function* workloads() {
    for (const facts of folded) if (isSelected(facts, { cluster, namespace, workload })) yield facts;
  }
  return { atMs, workloads, sheets: () => sheetsOf(summariesOf(workloads(), atMs)) };
}

export async function withFleet(files: string[], options: FleetOptions, use: (fleet: Fleet) => Promise<void>) {
  const { log, since: sinceMs, until: untilMs } = options;
  if ((log === undefined) === !files.length) throw new UserError("this reads files or --log: give one of the two");
  if (log === undefined) return use(await fleetInFiles(files, options));

  const { withFoldedLog, withLog } = await import("../with-log.ts");
  // Only a page holds the workloads themselves.
  if (options.html === undefined) {
    return withLog(log, (opened) => withSheets(opened, (source) => use({ ...source, workloads: () => [] })));
  }
  return withFoldedLog(log, (folded) => {
    const atMs = folded.fold.newestMs ?? 0;
    const workloads = () => folded.workloads({ ...options, sinceMs, untilMs });
    return use({ atMs, workloads, sheets: (window) => folded.sheets(atMs, window) });
  });
}

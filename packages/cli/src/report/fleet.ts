import { type Ledger, ledgerOf, UserError, type WorkloadFacts } from "@jobclock/engine";
import type { Key } from "@jobclock/projections/aggregate";
import { isSelected } from "@jobclock/store";
import type { PolicyOptions } from "../options/audit.ts";

export interface ReportCommandOptions extends PolicyOptions {
  by: Key[];
  /** In milliseconds. */
  since?: number;
  until?: number;
  log?: string;
  cluster?: string;
  namespace?: string;
  skipBad?: boolean;
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  html?: string;
}

/** The workloads of the chosen cluster and namespace. It may hold some from outside the window. */
export interface Fleet {
  /** The newest time in the input, up to which open ledgers are drawn. */
  atMs: number;
  workloads(): Iterable<WorkloadFacts>;
  /** Under each workload's own policy. */
  ledgers(): Iterable<Ledger>;
}

async function fleetInFiles(files: string[], options: ReportCommandOptions): Promise<Fleet> {
  const { foldFiles } = await import("../fold-files.ts");
  const workloads = await foldFiles(files, options);
  const atMs = workloads.fold.newestMs ?? 0;
  function* selected() {
    for (const facts of workloads) if (isSelected(facts, options)) yield facts;
  }
  return {
    atMs,
    workloads: selected,
    *ledgers() {
      for (const facts of selected()) {
        const ledger = ledgerOf(facts, atMs);
        if (ledger) yield ledger;
      }
    },
  };
}

export async function withFleet<Result>(
  files: string[],
  options: ReportCommandOptions,
  use: (fleet: Fleet) => Promise<Result>,
): Promise<Result> {
  const { log, cluster, namespace, since: sinceMs, until: untilMs } = options;
  if ((log === undefined) === !files.length) throw new UserError("report reads files or --log: give one of the two");
  if (log === undefined) return use(await fleetInFiles(files, options));

  const { withFoldedLog } = await import("../with-log.ts");
  return withFoldedLog(log, (folded) => {
    const [atMs, selection] = [folded.fold.newestMs ?? 0, { cluster, namespace, sinceMs, untilMs }];
    return use({
      atMs,
      *workloads() {
        for (const facts of folded.workloads(selection)) if (isSelected(facts, options)) yield facts;
      },
      *ledgers() {
        for (const ledger of folded.ledgers(atMs, selection)) {
          if ((cluster ?? ledger.cluster) === ledger.cluster && (namespace ?? ledger.namespace) === ledger.namespace) {
            yield ledger;
          }
        }
      },
    });
  });
}

import { ledgerOf, UserError } from "@jobclock/engine";
import { isInWindow } from "@jobclock/projections/aggregate";
import { describeWhatIf, type Report, reportOf } from "@jobclock/projections/report";
import { policyOf } from "../options/audit.ts";
import { print, warn } from "../terminal.ts";
import type { ReportCommandOptions } from "./fleet.ts";
import { type Fleet, withFleet } from "./fleet.ts";
import { formatReport } from "./format.ts";

function* workloadsIn(report: Report, fleet: Fleet) {
  for (const facts of fleet.workloads()) {
    const ledger = ledgerOf(facts, fleet.atMs, report.policy);
    if (ledger && isInWindow(ledger, report)) yield { facts, ledger };
  }
}

export async function report(files: string[], options: ReportCommandOptions): Promise<void> {
  const { by, since: sinceMs, until: untilMs } = options;
  if ((sinceMs ?? -Infinity) >= (untilMs ?? Infinity)) throw new UserError("--since must be earlier than --until");
  const asked = policyOf(options);
  const policy = Object.values(asked).some((value) => value !== undefined) ? asked : undefined;

  await withFleet(files, options, async (fleet) => {
    const result = reportOf(fleet.ledgers(), { by, sinceMs, untilMs, policy });
    if (options.html !== undefined) {
      const { writeHtml } = await import("../page/index.ts");
      return writeHtml(options.html, workloadsIn(result, fleet), { atMs: fleet.atMs, policy: asked, report: result });
    }
    await print([formatReport(result, options)]);
    // A sentence has no place in CSV.
    if (options.csv && result.whatIf) describeWhatIf(result.whatIf, result.total.workloads).forEach(warn);
  });
}

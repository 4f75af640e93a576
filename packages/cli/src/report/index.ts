import { ledgerOf, UserError } from "@jobclock/engine";
import { isInWindow, parseKeys } from "@jobclock/projections/aggregate";
import {
  parsePrices,
  type Report,
  readableOf,
  reportOf,
  reportToJson,
  spreadsheetOf,
} from "@jobclock/projections/report";
import { markdownTable, markdownText, textTable } from "@jobclock/projections/tables";
import { type AuditOptions, policyOf } from "../options/audit.ts";
import type { FleetOptions } from "../options/fleet.ts";
import { print, printable, printableJson, warn } from "../terminal.ts";
import { type Fleet, withFleet } from "./fleet.ts";

type Options = FleetOptions & AuditOptions & { by: string; price?: string[]; compare?: boolean; slo?: number };

function* workloadsIn(report: Report, fleet: Fleet) {
  for (const facts of fleet.workloads()) {
    const ledger = ledgerOf(facts, fleet.atMs);
    if (ledger && isInWindow(ledger, report)) yield { facts, ledger };
  }
}

async function textOf(report: Report, { json, csv, markdown }: Options): Promise<string> {
  if (json) return `${printableJson(reportToJson(report), 2)}\n`;
  const { heading, headlines, table, whatIf } = readableOf(report);
  if (csv) {
    // A sentence has no place in CSV.
    whatIf.forEach(warn);
    const { columns, rows } = spreadsheetOf(report);
    return (await import("../tables/index.ts")).csvTable(columns, rows);
  }
  const lines = (some: string[]) =>
    some.map((line) => `${markdown ? `- ${markdownText(line)}` : printable(line)}\n`).join("");
  const grid = table && (markdown ? markdownTable : textTable)(table.columns, table.rows);
  return [`${heading}\n`, lines(headlines), grid, lines(whatIf)].filter(Boolean).join("\n");
}

export async function report(files: string[], options: Options): Promise<void> {
  const { since: sinceMs, until: untilMs, slo: sloSeconds, workload, html } = options;
  const by = parseKeys(options.by);
  const prices = options.price && parsePrices(options.price);
  const policy = policyOf(options);
  await withFleet(files, options, async (fleet) => {
    const result = reportOf(fleet, { ...options, by, sinceMs, untilMs, sloSeconds, prices, policy });
    if (!result.covered && workload) throw new UserError(`no workload "${workload}" was found`);
    if (html === undefined) return print([await textOf(result, options)]);
    const { writeHtml } = await import("../page/index.ts");
    return writeHtml(html, workloadsIn(result, fleet), { atMs: fleet.atMs, policy, report: result });
  });
}

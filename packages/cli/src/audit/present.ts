import { compareText, type Ledger, ledgerOf, UserError, vouchedUntil, type WorkloadFacts } from "@jobclock/engine";
import { worstFirst } from "@jobclock/projections";
import { isSelected } from "@jobclock/store/projector";
import { type AuditOptions, policyOf } from "../options/audit.ts";
import { escapeControls, print } from "../terminal.ts";

/** More workloads than this get a line each. */
const DETAILED_MAX = 3;

type Dated = Pick<Ledger, "createdAtMs" | "cluster" | "namespace" | "name" | "uid">;

const oldestFirst = (a: Dated, b: Dated): number =>
  a.createdAtMs - b.createdAtMs ||
  compareText(a.cluster, b.cluster) ||
  compareText(a.namespace, b.namespace) ||
  compareText(a.name, b.name) ||
  compareText(a.uid, b.uid);

function* jsonOf(lines: (Dated & { json(): string })[]): Iterable<string> {
  yield '{"workloads":[';
  for (const [index, { json }] of lines.sort(oldestFirst).entries())
    yield `${index ? "," : ""}\n${escapeControls(json())}`;
  yield "\n]}\n";
}

async function textOf(ledgers: Ledger[], { csv, markdown, workload }: AuditOptions): Promise<string> {
  if (csv)
    return (await import("../tables/index.ts")).csvTable(
      (await import("@jobclock/projections/audit-tables")).CSV_COLUMNS,
      ledgers,
    );
  if (!ledgers.length) return "No workloads were found.\n";
  const isDetailed = ledgers.length <= DETAILED_MAX || workload !== undefined;
  if (markdown) {
    const { detailMarkdown, fleetMarkdown } = await import("./markdown.ts");
    return isDetailed ? ledgers.map(detailMarkdown).join("\n") : fleetMarkdown(ledgers);
  }
  const [{ detailText, fleetText }, { styleFor }] = await Promise.all([import("./text.ts"), import("./style.ts")]);
  const style = styleFor(process.stdout);
  return isDetailed ? ledgers.map((ledger) => detailText(ledger, style)).join("\n\n") : fleetText(ledgers, style);
}

/** The output and exit status of `audit` and `replay`. */
export async function present(
  workloads: Iterable<WorkloadFacts>,
  newestMs: number | undefined,
  options: AuditOptions,
): Promise<void> {
  const drawing = { atMs: options.at ?? newestMs ?? 0, policy: policyOf(options) };

  function* selected(): Iterable<WorkloadFacts> {
    for (const facts of workloads) {
      if (isSelected(facts, options)) yield options.at === undefined ? facts : vouchedUntil(facts, options.at);
    }
  }

  /** Sets the exit status. A misspelt name must not pass for a workload with no findings. */
  function* judged<Drawn extends { findings: { code: string }[] }>(all: Iterable<Drawn>): Iterable<Drawn> {
    let count = 0;
    for (const drawn of all) {
      if (drawn.findings.some(({ code }) => options.failOn?.includes(code))) process.exitCode = 1;
      count++;
      yield drawn;
    }
    if (!count && options.workload !== undefined) throw new UserError(`no workload "${options.workload}" was found`);
  }

  function* drawn(): Iterable<{ facts: WorkloadFacts; ledger: Ledger; findings: Ledger["findings"] }> {
    for (const facts of selected()) {
      const ledger = ledgerOf(facts, drawing.atMs, drawing.policy);
      if (ledger) yield { facts, ledger, findings: ledger.findings };
    }
  }

  if (options.json) {
    const { drawAsJson } = await import("@jobclock/store/drawing");
    return print(jsonOf([...judged(await drawAsJson(selected(), drawing))]));
  }
  if (options.html !== undefined)
    return (await import("../page/index.ts")).writeHtml(options.html, judged(drawn()), drawing);
  const ledgers = Array.from(judged(drawn()), ({ ledger }) => ledger);
  await print([await textOf(worstFirst(ledgers.sort(oldestFirst)), options)]);
}

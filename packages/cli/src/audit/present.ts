import { compareText, type Ledger, ledgerOf, UserError, vouchedUntil, type WorkloadFacts } from "@jobclock/engine";
import { ledgerToJson, worstFirst } from "@jobclock/projections";
import { isSelected } from "@jobclock/store";
import { type AuditOptions, policyOf } from "../options/audit.ts";
import { print, printableJson } from "../terminal.ts";

/** More workloads than this get a line each. */
const DETAILED_MAX = 3;

type Dated = Pick<Ledger, "createdAtMs" | "cluster" | "namespace" | "name" | "uid">;

const oldestFirst = (a: Dated, b: Dated): number =>
  a.createdAtMs - b.createdAtMs ||
  compareText(a.cluster, b.cluster) ||
  compareText(a.namespace, b.namespace) ||
  compareText(a.name, b.name) ||
  compareText(a.uid, b.uid);

/** A workload a line. Each ledger is dropped as soon as it is bytes, which are far smaller and outside the heap. */
function* jsonOf(ledgers: Iterable<Ledger>): Iterable<string> {
  const entries = Array.from(ledgers, (ledger) => {
    const { createdAtMs, cluster, namespace, name, uid } = ledger;
    return { createdAtMs, cluster, namespace, name, uid, json: Buffer.from(printableJson(ledgerToJson(ledger))) };
  });
  yield '{"workloads":[';
  for (const [index, { json }] of entries.sort(oldestFirst).entries()) yield `${index ? "," : ""}\n${json}`;
  yield "\n]}\n";
}

async function textOf(ledgers: Ledger[], { csv, markdown, workload }: AuditOptions): Promise<string> {
  if (csv) return (await import("../tables/index.ts")).csvTable((await import("./columns.ts")).CSV_COLUMNS, ledgers);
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
  const [atMs, policy] = [options.at ?? newestMs ?? 0, policyOf(options)];

  function* selected(): Iterable<{ facts: WorkloadFacts; ledger: Ledger }> {
    let count = 0;
    for (const found of workloads) {
      const facts = options.at === undefined ? found : vouchedUntil(found, options.at);
      const ledger = isSelected(facts, options) && ledgerOf(facts, atMs, policy);
      if (!ledger) continue;
      if (ledger.findings.some(({ code }) => options.failOn?.includes(code))) process.exitCode = 1;
      count++;
      yield { facts, ledger };
    }
    // A misspelt name must not pass for a workload with no findings.
    if (!count && options.workload !== undefined) throw new UserError(`no workload "${options.workload}" was found`);
  }

  function* ledgers(): Iterable<Ledger> {
    for (const { ledger } of selected()) yield ledger;
  }

  if (options.html !== undefined) {
    return (await import("../page/index.ts")).writeHtml(options.html, selected(), { atMs, policy });
  }
  await print(options.json ? jsonOf(ledgers()) : [await textOf(worstFirst([...ledgers()].sort(oldestFirst)), options)]);
}

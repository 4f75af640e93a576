import { writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { type LogRecord, plural, UserError, type WorkloadFacts } from "@jobclock/engine";
import { Anonymizer } from "@jobclock/ingest";
import { recordToLine } from "@jobclock/ingest/files";
import type { Log } from "@jobclock/log";
import type { FoldedLog } from "@jobclock/store";
import { Coverage, Needs } from "@jobclock/store";
import type { LogOptions } from "../options/log.ts";
import { print, printableJson, warn } from "../terminal.ts";
import { withFoldedLog } from "../with-log.ts";

export interface ExportOptions extends LogOptions {
  workload: string;
  namespace?: string;
  cluster?: string;
  output: string;
  anonymize?: boolean;
}

const PLACES_SHOWN_MAX = 5;

const nameOf = ({ objects: [root] }: WorkloadFacts): string => `${root?.namespace}/${root?.name}`;

/** All runs under one name go together. Namesakes elsewhere may be another team's. */
function choose(folded: FoldedLog, options: ExportOptions): WorkloadFacts[] {
  const chosen = [...folded.workloads(options)];
  const places = [...new Set(chosen.map((facts) => `${nameOf(facts)} in cluster ${facts.cluster}`))];
  if (places.length === 1) return chosen;
  if (places.length === 0) throw new UserError(`no workload "${options.workload}" was found`);
  const shown = `${places.slice(0, PLACES_SHOWN_MAX).join(", ")}${places.length > PLACES_SHOWN_MAX ? ", …" : ""}`;
  throw new UserError(`"${options.workload}" can mean ${shown}: choose with --namespace or --cluster`);
}

async function recordsFor(log: Log, needs: Needs, cluster: string | undefined): Promise<LogRecord[]> {
  const coverage = new Coverage();
  const taken: LogRecord[] = [];
  for await (const { records } of log.read()) {
    for (const record of records) {
      if (record.cluster !== cluster) continue;
      if (record.type === "TICK" || record.type === "GAP") coverage.add(record);
      else if (needs.takes(record)) taken.push(record);
    }
  }
  const namespaces = new Set(taken.map((record) => "object" in record && record.object.metadata.namespace));
  const covering = [...coverage.records(needs.fromMs)].filter(
    (record) => record.type === "TICK" || record.namespace === undefined || namespaces.has(record.namespace),
  );
  return [...needs.lastStates(), ...taken, ...covering];
}

export async function exportWorkload(options: ExportOptions): Promise<void> {
  const { output } = options;
  const anonymizer = options.anonymize ? new Anonymizer() : undefined;
  const { chosen, preemptors, records } = await withFoldedLog(options.log, async (folded, log) => {
    const needs = new Needs();
    const chosen = choose(folded, options);
    const preemptors = chosen.flatMap((facts) => needs.addWithPreemptors(facts, (id) => folded.factsOf(id)));
    return { chosen, preemptors, records: await recordsFor(log, needs, chosen[0]?.cluster) };
  });
  const lineOf = (record: LogRecord) => recordToLine(anonymizer?.record(record) ?? record);
  // A file that was imported twice is in the log twice.
  const lines = [...new Set(records.map(lineOf))].map((line) => `${line}\n`);
  if (output === "-") await print(lines.map((line) => `${printableJson(JSON.parse(line))}\n`));
  else {
    const text = lines.join("");
    await writeFile(output, output.endsWith(".gz") ? gzipSync(text) : text, { mode: 0o600 }).catch((error) => {
      throw new UserError(`cannot write ${output}: ${error.message}`);
    });
  }

  const describe = (facts: WorkloadFacts) =>
    anonymizer ? `${nameOf(facts)} as ${anonymizer.text(nameOf(facts))}` : nameOf(facts);
  const others = [...new Set(preemptors.map(describe))].join(", ");
  const what = `${plural(lines.length, "record")} of ${[...new Set(chosen.map(describe))]}`;
  warn(`exported ${what}${others && `, and of the workload that preempted it: ${others}`}`);
}

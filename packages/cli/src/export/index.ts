import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { DEFAULT_CLUSTER, type LogRecord, plural, UserError, type WorkloadFacts } from "@jobclock/engine";
import { Anonymizer } from "@jobclock/ingest";
import { readInputs, recordToLine } from "@jobclock/ingest/files";
import { type Exported, exportRecords, nameOf, spool } from "@jobclock/store";
import { withProgress } from "../progress.ts";
import { print, printableJson, warn } from "../terminal.ts";
import { withFoldedLog } from "../with-log.ts";

export interface ExportOptions {
  files?: string[];
  log?: string;
  workload: string;
  namespace?: string;
  cluster?: string;
  output: string;
  anonymize?: boolean;
  skipBad?: boolean;
}

async function exportedBy(options: ExportOptions): Promise<Exported> {
  const { files = [], log, output, cluster = DEFAULT_CLUSTER, skipBad } = options;
  if ((log === undefined) === !files.length) throw new UserError("export reads files or --log: give one of the two");
  if (log !== undefined) return withFoldedLog(log, (folded) => exportRecords(folded, options));
  if (output !== "-" && files.some((file) => resolve(file) === resolve(output)))
    throw new UserError(`${output} is an input: name another file to write`);
  const source = await withProgress((telling) => spool(readInputs(files, { cluster, skipBad, ...telling })));
  return exportRecords(source, options);
}

export async function exportWorkload(options: ExportOptions): Promise<void> {
  const { output } = options;
  const anonymizer = options.anonymize ? new Anonymizer() : undefined;
  const { chosen, preemptors, records } = await exportedBy(options);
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

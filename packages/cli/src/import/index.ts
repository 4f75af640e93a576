import { DEFAULT_CLUSTER, type LogRecord, plural, UserError } from "@jobclock/engine";
import { readInputs } from "@jobclock/ingest/files";
import { BATCH_RECORDS_MAX, type Log } from "@jobclock/log";
import { FoldedLog } from "@jobclock/store";
import type { LogOptions } from "../options/log.ts";
import { withProgress } from "../progress.ts";
import { print, printable, warn } from "../terminal.ts";
import { withLog } from "../with-log.ts";

export interface ImportOptions extends LogOptions {
  cluster?: string;
  skipBad?: boolean;
}

/** Readers yield what they have, which can be too little to compress well. */
async function* fullBatches(parts: AsyncIterable<LogRecord[]>): AsyncGenerator<LogRecord[], undefined> {
  let batch: LogRecord[] = [];
  for await (const records of parts) {
    for (const record of records) {
      if (batch.push(record) < BATCH_RECORDS_MAX) continue;
      yield batch;
      batch = [];
    }
  }
  if (batch.length > 0) yield batch;
}

async function appendAll(log: Log, batches: AsyncIterator<LogRecord[], undefined>): Promise<number> {
  // Before the writer opens, so that a misspelt file name leaves no empty log behind.
  let records: LogRecord[] | undefined = (await batches.next()).value;
  if (!records) throw new UserError("nothing to import: the input has no workloads, pods, Events or nodes");
  // With no cluster, so that on Kafka it does not supersede that cluster's recorder.
  const writer = await log.openWriter();
  let [folded, count]: [FoldedLog | undefined, number] = [undefined, 0];
  try {
    if (log.cacheDirectory !== undefined) folded = await FoldedLog.open(log, { role: "writer" });
    const feeding = folded?.feeding(writer) ?? writer;
    while (records) {
      // The next batch is read while this one is compressed and synced.
      const appending: Promise<unknown> = feeding.append(records);
      const [appended, next] = await Promise.allSettled([appending, batches.next()]);
      if (appended.status === "rejected") throw appended.reason;
      count += records.length;
      if (next.status === "rejected") throw next.reason;
      records = next.value.value;
    }
    return count;
  } catch (error) {
    if (count > 0) warn(`the first ${plural(count, "record")} are in the log, and importing them again does no harm`);
    throw error;
  } finally {
    await writer.close();
    await folded?.close();
  }
}

export function importFiles(files: string[], options: ImportOptions): Promise<void> {
  const { cluster = DEFAULT_CLUSTER, skipBad } = options;
  return withLog(options.log, async (log) => {
    const count = await withProgress((telling) => {
      const batches = fullBatches(readInputs(files, { cluster, skipBad, ...telling }));
      return appendAll(log, batches).finally(() => batches.return(undefined));
    });
    await print([`Imported ${plural(count, "record")} into ${printable(log.location)}.\n`]);
  });
}

import { type LogRecord, plural, UserError } from "@jobclock/engine";
import { BATCH_RECORDS_MAX, type Log, type LogWriter } from "@jobclock/log";
import { isKafka } from "../open-log.ts";
import { FoldedLog } from "./folded-log.ts";

type Warn = (text: string) => void;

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

async function appendAll(log: Log, batches: AsyncIterator<LogRecord[], undefined>, warn: Warn): Promise<number> {
  // Before the writer opens, so that a misspelt file name leaves no empty log behind.
  let records: LogRecord[] | undefined = (await batches.next()).value;
  if (!records) throw new UserError("nothing to import: the input has no workloads, pods, Events or nodes");
  let count = 0;

  async function appendTo(writer: LogWriter): Promise<void> {
    while (records) {
      // The next batch is read while this one is compressed and synced.
      const [appended, next] = await Promise.allSettled([writer.append(records), batches.next()]);
      if (appended.status === "rejected") throw appended.reason;
      count += records.length;
      if (next.status === "rejected") throw next.reason;
      records = next.value.value;
    }
  }

  // With no cluster, so that on Kafka it does not supersede that cluster's recorder.
  const writer = await log.openWriter();
  let folded: FoldedLog | undefined;
  try {
    // Others may be writing to a Kafka log too, so what this one appends is not all that its cache would lack.
    folded = isKafka(log) ? undefined : await FoldedLog.open(log, { role: "writer" });
    await (folded ? folded.inBulk((bulk) => appendTo(bulk.feeding(writer))) : appendTo(writer));
    return count;
  } catch (error) {
    if (count > 0) warn(`the first ${plural(count, "record")} are in the log, and importing them again does no harm`);
    throw error;
  } finally {
    await writer.close();
    await folded?.close();
  }
}

/** Appends an input to a log, and resolves with the number of its records. */
export function importRecords(log: Log, input: AsyncIterable<LogRecord[]>, warn: Warn): Promise<number> {
  const batches = fullBatches(input);
  return appendAll(log, batches, warn).finally(() => batches.return(undefined));
}

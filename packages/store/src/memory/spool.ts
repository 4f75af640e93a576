import { type LogRecord, observe } from "@jobclock/engine";
import { compress, decompress } from "../compression.ts";
import type { ExportSource } from "../extract/export.ts";
import { PackingFold } from "./packing-fold.ts";

/** Folds an input, and keeps its records compressed in memory: standard input cannot be read a second time. */
export async function spool(batches: AsyncIterable<LogRecord[]>): Promise<ExportSource> {
  const workloads = new PackingFold();
  const packed: Buffer[] = [];
  for await (const records of batches) {
    packed.push(Buffer.from(compress(JSON.stringify(records))));
    for (const record of records) workloads.merge(observe(record));
  }
  return {
    workloads: (selection) => workloads.projector.workloads(selection),
    factsOf: (id) => workloads.factsOf(id),
    async *read() {
      for (const bytes of packed) yield { records: JSON.parse(decompress(bytes)) };
    },
  };
}

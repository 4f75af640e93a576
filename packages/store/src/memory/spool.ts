import { deflateRawSync, inflateRawSync } from "node:zlib";
import { type LogRecord, observe } from "@jobclock/engine";
import type { ExportSource } from "../extract/export.ts";
import { PackingFold } from "./packing-fold.ts";

/** Folds an input, and keeps its records compressed in memory: standard input cannot be read a second time. */
export async function spool(batches: AsyncIterable<LogRecord[]>): Promise<ExportSource> {
  const workloads = new PackingFold();
  const packed: Buffer[] = [];
  for await (const records of batches) {
    // A copy, since zlib gives a view of a larger buffer.
    packed.push(Buffer.from(deflateRawSync(JSON.stringify(records), { level: 1 })));
    for (const record of records) workloads.merge(observe(record));
  }
  return {
    workloads: (selection) => workloads.projector.workloads(selection),
    factsOf: (id) => workloads.factsOf(id),
    async *read() {
      for (const bytes of packed) yield { records: JSON.parse(inflateRawSync(bytes).toString()) };
    },
  };
}

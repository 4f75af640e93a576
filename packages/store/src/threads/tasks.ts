import { type Observation, observe } from "@jobclock/engine";
import { decodePayload } from "@jobclock/log";
import { type Prepared, prepareFromJson, withBytesAs } from "../sqlite/prepare.ts";
import { type Drawing, type LedgerLine, linesOf } from "./ledger-line.ts";

/** Work that needs no state, and so can be done on any thread. */
export const TASKS = {
  async observe(payload: Uint8Array): Promise<Observation[]> {
    const { records } = await decodePayload(Buffer.from(payload.buffer, payload.byteOffset, payload.length));
    return records.map((record) => observe(record));
  },
  /** Each text is the JSON of a workload's facts and keys. */
  prepare: async (texts: string[]): Promise<Prepared<string>[]> =>
    prepareFromJson(texts).map((prepared) => withBytesAs(prepared, (bytes) => bytes.toString("base64"))),
  /** `workloads` is the JSON of their facts. */
  draw: async ({ workloads, drawing }: { workloads: string; drawing: Drawing }): Promise<LedgerLine[]> =>
    linesOf(JSON.parse(workloads), drawing),
};

export type Task = keyof typeof TASKS;
export type InputOf<Name extends Task> = Parameters<(typeof TASKS)[Name]>[0];
export type ResultOf<Name extends Task> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

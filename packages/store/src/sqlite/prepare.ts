import type { WorkloadFacts, WorkloadId } from "@jobclock/engine";
import { type Summary, summaryOf } from "@jobclock/projections/summary";
import { type Drawn, draw } from "./drawn.ts";
import { FACTS_AND_KEYS, hashesOf, ROW_AND_LEDGER } from "./packing.ts";

/** All that a workload's rows need. Making it is most of a put's work, and takes no database. */
export interface Prepared<Bytes = Buffer> extends WorkloadId {
  /** Absent if the facts make no ledger. */
  drawn?: (Omit<Drawn, "ledger"> & { row: Summary; packed: Bytes }) | undefined;
  facts: Bytes;
  hashes: string;
}

function packDrawn({ ledger, ...times }: Drawn): Prepared["drawn"] {
  const row = summaryOf(ledger);
  return { ...times, row, packed: ROW_AND_LEDGER.pack(row, ledger) };
}

export function prepare(facts: WorkloadFacts, keys: string[]): Prepared {
  const { cluster, uid } = facts;
  const drawn = draw(facts);
  return {
    cluster,
    uid,
    drawn: drawn && packDrawn(drawn),
    facts: FACTS_AND_KEYS.pack(facts, keys),
    hashes: hashesOf(keys),
  };
}

export const prepareFromJson = (json: string): Prepared => prepare(...(JSON.parse(json) as Parameters<typeof prepare>));

/** Between threads, bytes travel as text. */
export function withBytesAs<From, To>(prepared: Prepared<From>, convert: (bytes: From) => To): Prepared<To> {
  const { drawn, facts } = prepared;
  return { ...prepared, drawn: drawn && { ...drawn, packed: convert(drawn.packed) }, facts: convert(facts) };
}

import { extended, type WorkloadId } from "@jobclock/engine";
import { type Drawn, draw } from "./drawn.ts";
import { FACTS_AND_KEYS, type FactsAndKeys, hashesOf, SUMMARY } from "./packing.ts";

/** All that a workload's rows need. Making it is most of a put's work, and takes no database. */
export interface Prepared<Bytes = Buffer> extends WorkloadId {
  /** Absent if the facts make no ledger. */
  drawn?: (Drawn & { packed: Bytes }) | undefined;
  facts: Bytes;
  hashes: string;
}

export function prepare([facts, keys]: FactsAndKeys, json = JSON.stringify([facts, keys])): Prepared {
  const { cluster, uid } = facts;
  const drawn = draw(facts);
  return {
    cluster,
    uid,
    drawn: drawn && extended(drawn, { packed: SUMMARY.pack(JSON.stringify(drawn.summary)) }),
    facts: FACTS_AND_KEYS.pack(json),
    hashes: hashesOf(keys),
  };
}

export const prepareFromJson = (json: string): Prepared => prepare(JSON.parse(json), json);

/** Between threads, bytes travel as text. */
export function withBytesAs<From, To>(prepared: Prepared<From>, convert: (bytes: From) => To): Prepared<To> {
  const { drawn, facts } = prepared;
  return { ...prepared, drawn: drawn && { ...drawn, packed: convert(drawn.packed) }, facts: convert(facts) };
}

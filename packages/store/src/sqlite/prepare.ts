import type { WorkloadId } from "@jobclock/engine";
import { type Drawn, draw } from "./drawn.ts";
import { FACTS_AND_KEYS, type FactsAndKeys, hashesOf, SUMMARY } from "./packing.ts";

/** All that a workload's rows need. Making it is most of a put's work, and takes no database. */
export interface Prepared<Bytes = Buffer> extends WorkloadId {
  /** These two are absent if the facts make no ledger. */
  drawn: Drawn | undefined;
  summary: Bytes | undefined;
  facts: Bytes;
  hashes: string;
}

/** Step by step for all, since each step's code and tables push the others' out of the processor's caches. */
export function prepareAll(workloads: FactsAndKeys[], texts = workloads.map((one) => JSON.stringify(one))): Prepared[] {
  const drawings = workloads.map(([facts]) => draw(facts));
  const summaries = drawings
    .map((drawn) => drawn && JSON.stringify(drawn.summary))
    .map((json) => (json === undefined ? undefined : SUMMARY.pack(json)));
  return workloads.map(([{ cluster, uid }, keys], index) => ({
    cluster,
    uid,
    drawn: drawings[index],
    summary: summaries[index],
    facts: FACTS_AND_KEYS.pack(texts[index] as string),
    hashes: hashesOf(keys),
  }));
}

export const prepareFromJson = (texts: string[]): Prepared[] =>
  prepareAll(
    texts.map((json) => JSON.parse(json)),
    texts,
  );

/** Between threads, bytes travel as text. */
export function withBytesAs<From, To>(prepared: Prepared<From>, convert: (bytes: From) => To): Prepared<To> {
  const { cluster, uid, drawn, summary, facts, hashes } = prepared;
  return { cluster, uid, drawn, summary: summary ? convert(summary) : undefined, facts: convert(facts), hashes };
}

import { deflateSync, inflateSync } from "node:zlib";
import type { Ledger, WorkloadFacts } from "@jobclock/engine";
import { type Summary, summaryOf } from "@jobclock/projections/summary";
import { CacheDamage } from "./damage.ts";
import { draw } from "./drawn.ts";
import { sampleWorkload } from "./sample.ts";

/** Node takes a smaller buffer from a pool. A new one for each call costs more than compressing does. */
const POOLED_BYTES_MAX = 4000;

const linesOf = (values: unknown[]): string => values.map((value) => JSON.stringify(value)).join("\n");

/**
 * Packs two values of a workload together. One alone is too small to compress, so they are compressed against those
 * of a sample. A cache belongs to one build, so the sample may change. zlib's checksum shows any damage.
 */
class Packing<First, Second> {
  readonly #sample: () => [First, Second];
  #dictionary: Buffer | undefined;

  constructor(sample: () => [First, Second]) {
    this.#sample = sample;
  }

  pack(first: First, second: Second): Buffer {
    const text = linesOf([first, second]);
    const chunkSize = Math.max(text.length >> 3, 512);
    return deflateSync(text, { dictionary: this.#phrases(), level: 6, memLevel: 6, chunkSize });
  }

  first(packed: ArrayBuffer): First {
    const text = this.#inflate(packed);
    return JSON.parse(text.toString("utf8", 0, text.indexOf("\n")));
  }

  second(packed: ArrayBuffer): Second {
    const text = this.#inflate(packed);
    return JSON.parse(text.toString("utf8", text.indexOf("\n")));
  }

  both(packed: ArrayBuffer): [First, Second] {
    return JSON.parse(`[${this.#inflate(packed).toString().replace("\n", ",")}]`);
  }

  #inflate(packed: ArrayBuffer): Buffer {
    const dictionary = this.#phrases();
    try {
      return inflateSync(packed, { dictionary, chunkSize: Math.max(packed.byteLength * 8, POOLED_BYTES_MAX) });
    } catch (cause) {
      throw new CacheDamage("a workload in it is damaged", { cause });
    }
  }

  #phrases(): Buffer {
    this.#dictionary ??= Buffer.from(linesOf(this.#sample()));
    return this.#dictionary;
  }
}

export const FACTS_AND_KEYS = new Packing<WorkloadFacts, string[]>(() => [sampleWorkload(), []]);

export const ROW_AND_LEDGER = new Packing<Summary, Ledger>(() => {
  const ledger = draw(sampleWorkload())?.ledger as Ledger;
  return [summaryOf(ledger), ledger];
});

/** 52 bits of FNV-1a, from two seeds. Whoever finds a workload by it checks the key itself. */
export function hashOf(key: string): number {
  let low = 0x811c9dc5;
  let high = 0x01000193;
  for (let index = 0; index < key.length; index++) {
    low = Math.imul(low ^ key.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ key.charCodeAt(index), 0x85ebca6b);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** As a JSON array. */
export const hashesOf = (keys: string[]): string => `[${keys.map(hashOf)}]`;

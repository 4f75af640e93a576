import type { Allocation, WorkloadFacts } from "@jobclock/engine";
import type { Summary } from "@jobclock/projections/summary";
import { compress, decompress } from "../compression.ts";
import { CacheDamage } from "./damage.ts";
import { draw } from "./drawn.ts";
import { SAMPLE_ALLOCATION, sampleWorkload } from "./sample.ts";

/**
 * One workload alone is too small to compress, so its JSON is compressed against that of a sample. A cache belongs to
 * one build, so the sample may change.
 */
class Packing<Value> {
  readonly #sample: () => Value;
  #dictionary: Buffer | undefined;

  constructor(sample: () => Value) {
    this.#sample = sample;
  }

  pack(json: string): Buffer {
    return compress(json, this.#phrases());
  }

  unpack(packed: Uint8Array): Value {
    const dictionary = this.#phrases();
    try {
      return JSON.parse(decompress(packed, dictionary));
    } catch (cause) {
      throw new CacheDamage("a workload in it is damaged", { cause });
    }
  }

  #phrases(): Buffer {
    this.#dictionary ??= Buffer.from(JSON.stringify(this.#sample()));
    return this.#dictionary;
  }
}

export type FactsAndKeys = [facts: WorkloadFacts, keys: string[]];

export const FACTS_AND_KEYS = new Packing<FactsAndKeys>(() => [sampleWorkload(), []]);

export const SUMMARY = new Packing<Summary>(() => draw(sampleWorkload())?.summary as Summary);

export const ALLOCATION = new Packing<Allocation>(() => SAMPLE_ALLOCATION);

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

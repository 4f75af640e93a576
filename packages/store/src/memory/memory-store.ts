import type { WorkloadFacts, WorkloadId } from "@jobclock/engine";
import { compress, decompress } from "../compression.ts";
import type { WorkloadStore } from "../projector/store.ts";

/** Workloads are much alike, so together they compress far better. One is seldom asked for alone. */
const BLOCK_CHARACTERS_MIN = 1 << 18;

interface Place {
  block: number;
  line: number;
  isTakenBack: boolean;
}

/** Finished workloads in memory: compressed, and outside the heap, which V8 lets grow to a multiple of what it holds. */
export class MemoryStore implements WorkloadStore {
  readonly #places: Place[] = [];
  readonly #byKey = new Map<string, Place>();
  readonly #blocks: Buffer[] = [];
  #filling = { lines: [] as string[], characters: 0 };
  #lastRead: { block: number; lines: string[] } | undefined;

  put(facts: WorkloadFacts, keys: string[]): void {
    const json = JSON.stringify(facts);
    const place = { block: this.#blocks.length, line: this.#filling.lines.push(json) - 1, isTakenBack: false };
    this.#places.push(place);
    for (const key of keys) this.#byKey.set(key, place);
    this.#filling.characters += json.length;
    if (this.#filling.characters < BLOCK_CHARACTERS_MIN) return;
    this.#blocks.push(Buffer.from(compress(this.#filling.lines.join("\n"))));
    this.#filling = { lines: [], characters: 0 };
  }

  take(key: string): WorkloadFacts | undefined {
    const facts = this.peek(key);
    if (facts) (this.#byKey.get(key) as Place).isTakenBack = true;
    return facts;
  }

  peek(key: string): WorkloadFacts | undefined {
    const place = this.#byKey.get(key);
    return place && !place.isTakenBack ? this.#read(place) : undefined;
  }

  /** It keeps no ledger, and a projector gives what it reads from here the context that is known by then. */
  dependentsOf(): WorkloadId[] {
    return [];
  }

  *workloads(): Generator<WorkloadFacts> {
    for (const place of this.#places) if (!place.isTakenBack) yield this.#read(place);
  }

  #read({ block, line }: Place): WorkloadFacts {
    const packed = this.#blocks[block];
    if (!packed) return JSON.parse(this.#filling.lines[line] as string);
    if (this.#lastRead?.block !== block) this.#lastRead = { block, lines: decompress(packed).split("\n") };
    return JSON.parse(this.#lastRead.lines[line] as string);
  }
}

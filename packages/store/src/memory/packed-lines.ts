import { remembering } from "@jobclock/engine";
import { compress, decompress } from "../compression.ts";

/** Lines are mostly read in turn, or nearly so. */
const BLOCKS_UNPACKED_MAX = 32;

export interface Place {
  block: number;
  line: number;
}

/**
 * Lines of JSON in memory: compressed, and outside the heap, which V8 lets grow to a multiple of what it holds. They are
 * much alike, so a larger block compresses better. To read one line unpacks its block.
 */
export class PackedLines {
  readonly #blockCharactersMin: number;
  readonly #blocks: Buffer[] = [];
  readonly #linesIn = remembering(BLOCKS_UNPACKED_MAX, (block: Buffer) => decompress(block).split("\n"));
  #filling = { lines: [] as string[], characters: 0 };

  constructor(blockCharactersMin: number) {
    this.#blockCharactersMin = blockCharactersMin;
  }

  add(json: string): Place {
    const place = { block: this.#blocks.length, line: this.#filling.lines.push(json) - 1 };
    this.#filling.characters += json.length;
    if (this.#filling.characters >= this.#blockCharactersMin) {
      this.#blocks.push(Buffer.from(compress(this.#filling.lines.join("\n"))));
      this.#filling = { lines: [], characters: 0 };
    }
    return place;
  }

  read({ block, line }: Place): string {
    const packed = this.#blocks[block];
    return (packed ? this.#linesIn(packed) : this.#filling.lines)[line] as string;
  }
}

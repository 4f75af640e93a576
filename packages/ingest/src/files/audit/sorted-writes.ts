import { WRITES_HELD_BYTES_MAX, WRITES_PER_BLOCK } from "../limits.ts";
import { type Block, RunFile } from "./run-file.ts";
import type { Write } from "./write.ts";

/** What a write takes in memory beside its body. */
const WRITE_BYTES = 400;

/** Within one millisecond, a creation still comes first. */
const rank = ({ verb, how }: Write) => (verb === "create" && how !== "bind" && how !== "delete" ? 0 : 1);

const compare = (a: Write, b: Write) => a.atMs - b.atMs || rank(a) - rank(b);

/** Of two that compare equal, the one from the earlier run comes first. */
function* merged(runs: Iterable<Write>[]): Generator<Write> {
  if (runs.length < 2) return yield* runs[0] ?? [];
  const early = merged(runs.slice(0, runs.length / 2));
  const late = merged(runs.slice(runs.length / 2));
  let next = late.next();
  for (const write of early) {
    for (; !next.done && compare(next.value, write) < 0; next = late.next()) yield next.value;
    yield write;
  }
  for (; !next.done; next = late.next()) yield next.value;
}

/**
 * Puts writes in the order of their time. They must all have come first: Cloud Logging gives the newest first, and each
 * API server of a cluster keeps a log of its own. What does not fit in memory waits in sorted runs on disk.
 */
export class SortedWrites {
  readonly #heldBytesMax: number;
  readonly #file = new RunFile();
  readonly #runs: Block[][] = [];
  #held: Write[] = [];
  #heldBytes = 0;

  constructor(heldBytesMax = WRITES_HELD_BYTES_MAX) {
    this.#heldBytesMax = heldBytesMax;
  }

  add(write: Write): void {
    this.#held.push(write);
    this.#heldBytes += WRITE_BYTES + (write.body?.length ?? 0);
    if (this.#heldBytes >= this.#heldBytesMax) this.#spill();
  }

  [Symbol.iterator](): Iterator<Write> {
    return merged([...this.#runs.map((blocks) => this.#read(blocks)), this.#held.sort(compare)]);
  }

  close(): void {
    this.#file.close();
  }

  #spill(): void {
    const sorted = this.#held.sort(compare);
    const blocks: Block[] = [];
    for (let from = 0; from < sorted.length; from += WRITES_PER_BLOCK) {
      // Each body is one line of JSON already, and quoting it again would cost more than all else.
      const lines = sorted
        .slice(from, from + WRITES_PER_BLOCK)
        .map(({ body = "", ...rest }) => `${JSON.stringify(rest)}\n${body}`);
      blocks.push(this.#file.append(lines.join("\n")));
    }
    this.#runs.push(blocks);
    this.#held = [];
    this.#heldBytes = 0;
  }

  *#read(blocks: Block[]): Generator<Write> {
    for (const block of blocks) {
      const lines = this.#file.read(block).split("\n");
      for (let at = 0; at < lines.length; at += 2) {
        const write: Write = JSON.parse(lines[at] as string);
        write.body = lines[at + 1] || undefined;
        yield write;
      }
    }
  }
}

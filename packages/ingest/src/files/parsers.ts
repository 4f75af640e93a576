import { availableParallelism } from "node:os";
import type { Fields } from "../fields.ts";
import { VersionParser } from "../parse/versions.ts";
import { countKind, NO_KIND } from "./census.ts";
import type { Batch } from "./frames/window.ts";
import { BATCHES_AHEAD_MAX, BATCHES_PER_THREAD, CHUNK_BYTES, THREADS_FROM_BYTES, THREADS_MAX } from "./limits.ts";
import type { ParserThread } from "./threads/parser-thread.ts";
import { type DecodedBatch, type DecodeOptions, Decoder } from "./values/decoder.ts";
import { type Parsed, parseBatch } from "./values/parse-batch.ts";
import type { Type } from "./values/typing.ts";

interface Pending<Item> {
  /** Another thread's answer stays JSON until its turn, since objects that wait are costly to the garbage collector. */
  parsed: Promise<Parsed<Item> | string>;
  isDone: boolean;
}

async function resultOf<Item>({ parsed }: Pending<Item>): Promise<Parsed<Item>> {
  const result = await parsed;
  return typeof result === "string" ? JSON.parse(result) : result;
}

/** Parses batches in their order. A large input is shared with other threads, and this one takes what they cannot. */
export class Parsers<Item> {
  readonly #options: DecodeOptions;
  readonly #versions = new VersionParser();
  #threads: ParserThread[] | undefined;
  #work = 0;

  constructor(options: DecodeOptions) {
    this.#options = options;
  }

  async *parseAll(batches: AsyncIterable<Batch>): AsyncIterable<Parsed<Item>> {
    const pending: Pending<Item>[] = [];
    let failure: unknown;
    try {
      for await (const batch of batches) {
        pending.push(await this.#start(batch));
        // Damage may end the reading, and must not wait for more input.
        const aheadMax = batch.problems.length ? 0 : BATCHES_AHEAD_MAX;
        // A thread gets its next batch first, or it would stand idle while the caller works. A slow pipe has none ready.
        const readsOn = batch.bytes.length > CHUNK_BYTES / 2 && this.#threadWithRoom();
        while (pending.length > aheadMax || (pending[0]?.isDone && !readsOn)) {
          yield resultOf(pending.shift() as Pending<Item>);
        }
      }
    } catch (error) {
      failure = error;
    }
    for (const left of pending) yield resultOf(left);
    if (failure) throw failure;
  }

  typeLate(objects: Fields[], type: Type | undefined): DecodedBatch<Item> {
    const decoder = new Decoder(this.#options);
    if (type) decoder.add(objects, type);
    else countKind(decoder.decoded.leftOut, NO_KIND, objects.length);
    return decoder.decoded as DecodedBatch<Item>;
  }

  close(): void {
    for (const thread of this.#threads ?? []) thread.close();
  }

  #threadWithRoom(): ParserThread | undefined {
    return this.#threads?.find(({ load }) => load < BATCHES_PER_THREAD);
  }

  async #start(batch: Batch): Promise<Pending<Item>> {
    const bytes = (batch.frames.at(-1)?.end ?? 0) - (batch.frames[0]?.start ?? 0);
    this.#work += bytes / THREADS_FROM_BYTES[batch.syntax];
    if (this.#work >= 1 && !this.#threads) {
      const { ParserThread } = await import("./threads/parser-thread.ts");
      const length = Math.min(availableParallelism() - 1, THREADS_MAX);
      this.#threads = Array.from({ length }, () => new ParserThread(this.#options));
    }
    const thread = this.#threadWithRoom();
    const parsed = thread?.parse(batch) ?? (parseBatch(batch, this.#options, this.#versions) as Promise<Parsed<Item>>);
    const pending = { parsed, isDone: !thread };
    const noteDone = () => Object.assign(pending, { isDone: true });
    parsed.then(noteDone, noteDone);
    return pending;
  }
}

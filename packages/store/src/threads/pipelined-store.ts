import { availableParallelism } from "node:os";
import { type AllocationArchive, newestIn, type WorkloadFacts, type WorkloadId } from "@jobclock/engine";
import type { Selection } from "../projector/selection.ts";
import type { Dependence, WorkloadStore } from "../projector/store.ts";
import { type Prepared, prepareFromJson, withBytesAs } from "../sqlite/prepare.ts";
import type { SqliteStore } from "../sqlite/sqlite-store.ts";
import { HelperThread } from "./helper-thread.ts";
import { CHUNKS_AHEAD_MAX, PUTS_PER_TASK, THREAD_FROM_PUTS } from "./limits.ts";

interface Put {
  /** The facts and their keys. */
  json: string;
  keys: string[];
  era: number;
  isTakenBack?: true;
}

interface Chunk {
  puts: Put[];
  /** Its ledgers depend on nothing after this. */
  newestMs: number;
  /** Settles when the thread has answered, or has failed. */
  answered?: Promise<void>;
  prepared?: () => Prepared[];
}

const newChunk = (): Chunk => ({ puts: [], newestMs: 0 });
const textsOf = (puts: Put[]): string[] => puts.map(({ json }) => json);

/**
 * Stands before a SQLite store. Between `open` and `close`, as a long log is folded, a second thread draws and packs
 * what is put, which reaches the store a little later, in order. Nobody else may read the store meanwhile.
 */
export class PipelinedStore implements WorkloadStore {
  readonly #store: SqliteStore;
  readonly #chunks: Chunk[] = [];
  readonly #byKey = new Map<string, Put>();
  #filling = newChunk();
  #thread: HelperThread | undefined;
  #putsToThread = 0;
  readonly #putsPerTask: number;

  constructor(store: SqliteStore, putsPerTask = PUTS_PER_TASK) {
    this.#putsPerTask = putsPerTask;
    this.#store = store;
  }

  open(thread = availableParallelism() > 1 ? new HelperThread() : undefined, fromPuts = THREAD_FROM_PUTS): void {
    this.#thread = thread;
    this.#putsToThread = fromPuts;
  }

  /** What is still under way needs a `flush`. */
  close(): void {
    this.#thread?.close();
    this.#thread = undefined;
  }

  /**
   * Waits until the thread is no more than `chunksMax` behind. To lend it a hand would be slower: this thread would have
   * to compile all the code that draws, too.
   */
  async catchUp(chunksMax = CHUNKS_AHEAD_MAX): Promise<void> {
    while (this.#chunks[0] && (this.#chunks[0].prepared || this.#chunks.length > chunksMax)) {
      await this.#chunks[0].answered;
      this.#insertOldest();
    }
  }

  /** As `flush`, but the thread does the work. */
  async drain(): Promise<void> {
    if (this.#thread && this.#filling.puts.length) this.#send(this.#thread);
    await this.catchUp(0);
  }

  /** Gives the store all that was put, at once. */
  flush(): void {
    for (const chunk of [...this.#chunks.splice(0), this.#filling]) this.#insert(chunk);
    this.#filling = newChunk();
  }

  put(facts: WorkloadFacts, keys: string[], era: number): void {
    if (!this.#thread || this.#putsToThread-- > 0) {
      this.#store.put(facts, keys, era);
      return;
    }
    const put = { json: JSON.stringify([facts, keys]), keys, era };
    for (const key of keys) this.#byKey.set(key, put);
    this.#filling.newestMs = newestIn(facts.objects, this.#filling.newestMs) ?? 0;
    if (this.#filling.puts.push(put) >= this.#putsPerTask) this.#send(this.#thread);
  }

  peek(key: string): WorkloadFacts | undefined {
    const put = this.#byKey.get(key);
    return put ? JSON.parse(put.json)[0] : this.#store.peek(key);
  }

  take(key: string): WorkloadFacts | undefined {
    const put = this.#byKey.get(key);
    if (!put) return this.#store.take(key);
    put.isTakenBack = true;
    this.#unlist(put);
    return JSON.parse(put.json)[0];
  }

  allocationsOf(cluster: string): AllocationArchive {
    return this.#store.allocationsOf(cluster);
  }

  dependentsOf(dependence: Dependence, cluster: string, afterMs: number): WorkloadId[] {
    this.#flushIfAnyAfter(afterMs);
    return this.#store.dependentsOf(dependence, cluster, afterMs);
  }

  postpone(cluster: string, afterMs: number): void {
    this.#flushIfAnyAfter(afterMs);
    this.#store.postpone(cluster, afterMs);
  }

  postponed(): WorkloadId[] {
    return this.#store.postponed();
  }

  workloads(selection?: Selection): Iterable<WorkloadFacts> {
    this.flush();
    return this.#store.workloads(selection);
  }

  #flushIfAnyAfter(ms: number): void {
    if ([...this.#chunks, this.#filling].some(({ newestMs }) => newestMs >= ms)) this.flush();
  }

  #send(thread: HelperThread): void {
    const chunk = this.#filling;
    this.#filling = newChunk();
    this.#chunks.push(chunk);
    const fromText = (text: string) => Buffer.from(text, "base64");
    const noteDone = (result: () => Prepared<string>[]) => {
      chunk.prepared = () => result().map((prepared) => withBytesAs(prepared, fromText));
    };
    // What fails there is done again here in its turn, and then fails where the caller sees it.
    chunk.answered = thread.run("prepare", textsOf(chunk.puts)).then(noteDone, () => undefined);
  }

  #insertOldest(): void {
    const chunk = this.#chunks.shift();
    if (chunk) this.#insert(chunk);
  }

  #insert({ puts, prepared }: Chunk): void {
    const done = prepared?.() ?? prepareFromJson(textsOf(puts));
    for (const [index, put] of puts.entries()) {
      if (put.isTakenBack) continue;
      this.#store.insert(done[index] as Prepared, put.era);
      this.#unlist(put);
    }
  }

  #unlist(put: Put): void {
    for (const key of put.keys) if (this.#byKey.get(key) === put) this.#byKey.delete(key);
  }
}

import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { WorkloadFacts } from "@jobclock/engine";
import { type Drawing, type LedgerLine, linesOf } from "./ledger-line.ts";
import { BATCHES_PER_THREAD, OBJECTS_PER_BATCH, THREADS_FROM_WORKLOADS, THREADS_MAX } from "./limits.ts";

/** `linesOf` on another thread. */
class DrawingThread {
  readonly #worker: Worker;
  #failure: unknown;
  load = 0;

  constructor(drawing: Drawing, onLines: (lines: LedgerLine[]) => void) {
    // The build puts the worker beside the command.
    this.#worker = new Worker(new URL("draw-worker.js", import.meta.url), { workerData: drawing });
    this.#worker.on("error", (error) => {
      this.#failure = error;
    });
    this.#worker.on("message", (lines) => {
      this.load--;
      onLines(lines);
    });
  }

  draw(workloads: WorkloadFacts[]): void {
    this.load++;
    this.#worker.postMessage(JSON.stringify(workloads));
  }

  async finish(): Promise<void> {
    if (this.#failure) throw this.#failure;
    while (this.load) await once(this.#worker, "message");
  }

  close(): void {
    void this.#worker.terminate();
  }
}

function* batchesOf(workloads: Iterable<WorkloadFacts>): Iterable<WorkloadFacts[]> {
  let batch: WorkloadFacts[] = [];
  let objects = 0;
  for (const facts of workloads) {
    batch.push(facts);
    objects += facts.objects.length;
    if (objects < OBJECTS_PER_BATCH) continue;
    yield batch;
    batch = [];
    objects = 0;
  }
  if (batch.length) yield batch;
}

/**
 * The ledgers of these workloads as JSON, in no order. Many are shared with other threads, which pass back only that text.
 * It is kept as bytes, which are outside the heap.
 */
export async function drawAsJson(workloads: Iterable<WorkloadFacts>, drawing: Drawing): Promise<LedgerLine<Buffer>[]> {
  const drawn: LedgerLine<Buffer>[] = [];
  const keep = (lines: LedgerLine[]) => {
    for (const line of lines) drawn.push({ ...line, json: Buffer.from(line.json) });
  };
  const threads: DrawingThread[] = [];
  const threadsMax = Math.min(availableParallelism() - 1, THREADS_MAX);
  try {
    for (const batch of batchesOf(workloads)) {
      while (drawn.length >= THREADS_FROM_WORKLOADS && threads.length < threadsMax)
        threads.push(new DrawingThread(drawing, keep));
      const thread = threads.find(({ load }) => load < BATCHES_PER_THREAD);
      if (thread) thread.draw(batch);
      else keep(linesOf(batch, drawing));
      // Lets the answers of other threads in.
      if (threads.length) await setImmediate();
    }
    for (const thread of threads) await thread.finish();
    return drawn;
  } finally {
    for (const thread of threads) thread.close();
  }
}

import { Worker } from "node:worker_threads";
import type { Batch } from "../frames/window.ts";
import type { DecodeOptions } from "../values/decoder.ts";

/** Nearly all that a parser allocates is garbage at once, so a large young generation spares most collections. */
const YOUNG_GENERATION_MB = 48;

/** `parseBatch` on another thread. */
export class ParserThread {
  readonly #worker: Worker;
  readonly #waiting: { resolve(json: string): void; reject(error: Error): void }[] = [];
  #failure: Error | undefined;

  constructor(options: DecodeOptions) {
    // The build puts the worker beside the command.
    this.#worker = new Worker(new URL("parse-worker.js", import.meta.url), {
      workerData: options,
      execArgv: process.execArgv.filter((flag) => flag.startsWith("--cpu-prof")),
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    this.#worker.on("message", (json) => this.#waiting.shift()?.resolve(json));
    this.#worker.on("error", (error: Error) => {
      this.#failure = error;
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    });
  }

  get load(): number {
    return this.#waiting.length;
  }

  /** Resolves with the `Parsed` as JSON. */
  async parse(batch: Batch): Promise<string> {
    if (this.#failure) throw this.#failure;
    if (batch.bytes.buffer instanceof SharedArrayBuffer) this.#worker.postMessage(batch);
    else {
      // A copy, since the framer still needs the end of these bytes.
      const from = batch.frames[0]?.start ?? 0;
      const bytes = new Uint8Array(batch.bytes.subarray(from, batch.frames.at(-1)?.end ?? 0));
      const frames = batch.frames.map((frame) => ({ ...frame, start: frame.start - from, end: frame.end - from }));
      this.#worker.postMessage({ ...batch, bytes, frames }, [bytes.buffer]);
    }
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  close(): void {
    void this.#worker.terminate();
  }
}

import { Worker } from "node:worker_threads";
import { TASKS_PER_THREAD_MAX, YOUNG_GENERATION_MB } from "./limits.ts";
import type { InputOf, ResultOf, Task } from "./tasks.ts";

/** Another thread, which does tasks in turn. It starts with the first. */
export class HelperThread {
  #worker: Worker | undefined;
  #failure: Error | undefined;
  readonly #waiting: { resolve(json: string): void; reject(error: Error): void }[] = [];

  /** While it is, the caller does better to do a task itself. */
  get isBusy(): boolean {
    return this.#waiting.length >= TASKS_PER_THREAD_MAX;
  }

  /** Parsing waits for the call, since results that wait are costly to the garbage collector. */
  async run<Name extends Task>(task: Name, input: InputOf<Name>): Promise<() => ResultOf<Name>> {
    if (this.#failure) throw this.#failure;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ task, input });
    const json = await new Promise<string>((resolve, reject) => this.#waiting.push({ resolve, reject }));
    return () => JSON.parse(json);
  }

  close(): void {
    void this.#worker?.terminate();
  }

  #start(): Worker {
    // The build puts the worker beside the command.
    const url = new URL("store-worker.js", import.meta.url);
    const worker = new Worker(url, { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB } });
    worker.on("message", (json) => this.#waiting.shift()?.resolve(json));
    return worker.on("error", (error: Error) => {
      this.#failure = error;
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    });
  }
}

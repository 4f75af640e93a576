import type { Request } from "../transport.ts";
import type { VirtualClock } from "./virtual-clock.ts";

/** The body of a watch. It fails as a socket does: when its request is aborted, or after too long a silence. */
export class FakeConnection {
  readonly #chunks: string[] = [];
  readonly #clock: VirtualClock;
  readonly #request: Request;
  #error: Error | undefined;
  #wake = () => {};
  isOver = false;
  /** What is written stays on the way. */
  isFrozen = false;

  constructor(clock: VirtualClock, request: Request) {
    this.#clock = clock;
    this.#request = request;
  }

  write(event: object): void {
    if (this.isOver) return;
    this.#chunks.push(`${JSON.stringify(event)}\n`);
    if (!this.isFrozen) this.#wake();
  }

  end(): void {
    this.isOver = true;
    if (!this.isFrozen) this.#wake();
  }

  thaw(): void {
    this.isFrozen = false;
    this.#wake();
  }

  break(reason: string): void {
    this.#error = new Error(reason);
    this.isOver = true;
    this.#wake();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    const { signal, timeoutMs = 65_000 } = this.#request;
    const abort = () => this.break("aborted");
    signal?.addEventListener("abort", abort);
    try {
      for (;;) {
        if (this.#error || signal?.aborted) throw this.#error ?? new Error("aborted");
        if (!this.isFrozen && this.#chunks.length > 0) yield this.#chunks.splice(0).join("");
        else if (!this.isFrozen && this.isOver) return;
        else {
          const cancel = this.#clock.after(timeoutMs, () => this.break(`silent for ${timeoutMs / 1000} s`));
          await new Promise<void>((resolve) => (this.#wake = resolve));
          cancel();
        }
      }
    } finally {
      this.isOver = true;
      signal?.removeEventListener("abort", abort);
    }
  }
}

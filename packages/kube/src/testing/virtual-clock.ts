import type { Clock } from "../clock.ts";

interface Timer {
  dueMs: number;
  fire(): void;
}

const realSetImmediate = setImmediate;

/** Lets every promise settle that does not wait for time. */
const settle = () => new Promise((resolve) => realSetImmediate(resolve));

/** Time that passes only when a test says so. */
export class VirtualClock implements Clock {
  /** The true time, which is the API server's. */
  nowMs: number;
  /** How far the machine's own time is ahead of the true one. */
  skewMs = 0;
  readonly #startMs: number;
  /** The next to fire is last. */
  readonly #timers: Timer[] = [];

  constructor(nowMs = Date.UTC(2026, 2, 1)) {
    this.nowMs = nowMs;
    this.#startMs = nowMs;
  }

  monotonicMs = (): number => this.nowMs - this.#startMs;

  wallMs = (): number => this.nowMs + this.skewMs;

  pause = (ms: number, signal?: AbortSignal): Promise<void> =>
    new Promise((resolve) => {
      if (signal?.aborted) return resolve();
      const end = () => {
        cancel();
        signal?.removeEventListener("abort", end);
        resolve();
      };
      const cancel = this.after(ms, end);
      signal?.addEventListener("abort", end);
    });

  /** Gives the function that cancels it. Timers of one instant fire in the order they were set. */
  after(ms: number, fire: () => void): () => void {
    const timer = { dueMs: this.nowMs + Math.max(0, Math.ceil(ms)), fire };
    this.#timers.splice(this.#timers.findLastIndex(({ dueMs }) => dueMs > timer.dueMs) + 1, 0, timer);
    return () => {
      const index = this.#timers.lastIndexOf(timer);
      if (index >= 0) this.#timers.splice(index, 1);
    };
  }

  /** Runs all that falls due in this time, or until `isDone`. */
  async advance(ms: number, isDone = () => false): Promise<void> {
    const toMs = this.nowMs + ms;
    for (await settle(); !isDone(); await settle()) {
      const timer = this.#timers.at(-1);
      if (!timer || timer.dueMs > toMs) {
        this.nowMs = toMs;
        return;
      }
      this.#timers.pop();
      this.nowMs = timer.dueMs;
      timer.fire();
    }
  }
}

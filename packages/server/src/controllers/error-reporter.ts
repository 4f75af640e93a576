import { ApiError } from "@jobclock/kube";
import { REPORT_INTERVAL_MS, RETRY_MS_MIN, SERVER_FAULT_MS_MAX } from "./limits.ts";
import type { Logger } from "./reconciler.ts";

/** No answer, a timeout, an object that changed between our read and our write, and too many requests. */
const ROUTINE_CODES = [0, 408, 409, 429];

/** Decides which failures an operator hears of, and when the API server wants to be left alone. */
export class ErrorReporter {
  /** Nothing is to be written before this. */
  pausedToMs = 0;
  readonly #deed: string;
  readonly #logger: Logger;
  readonly #reportedAtMs = new Map<number | undefined, number>();
  #faultySinceMs: number | undefined;

  constructor(deed: string, logger: Logger) {
    this.#deed = deed;
    this.#logger = logger;
  }

  succeeded(): void {
    this.#faultySinceMs = undefined;
  }

  failed(workload: string, error: unknown): void {
    const nowMs = Date.now();
    if (error instanceof ApiError) {
      if (error.code === 429) this.pausedToMs = nowMs + (error.retryAfterMs ?? RETRY_MS_MIN);
      if (ROUTINE_CODES.includes(error.code)) return;
      if (error.code >= 500) {
        this.#faultySinceMs ??= nowMs;
        if (nowMs - this.#faultySinceMs < SERVER_FAULT_MS_MAX) return;
      }
    }
    const code = error instanceof ApiError ? error.code : undefined;
    if (nowMs - (this.#reportedAtMs.get(code) ?? -Infinity) < REPORT_INTERVAL_MS) return;
    this.#reportedAtMs.set(code, nowMs);
    const text = `cannot ${this.#deed} ${workload}, and will keep trying: ${(error as Error).message}`;
    this.#logger.error({ workload, code }, text);
  }
}

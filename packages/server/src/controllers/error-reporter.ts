import { ApiError, type Clock } from "@jobclock/kube";
import { REPORT_INTERVAL_MS, RETRY_MS_MIN, SERVER_FAULT_MS_MAX } from "./limits.ts";
import type { Logger } from "./reconciler.ts";

/** A conflict with another writer, and too many requests. */
const ROUTINE_CODES = [409, 429];

/** No answer, a timeout and a server's own errors often pass by themselves. */
const mayPass = ({ code }: ApiError): boolean => code === 0 || code === 408 || code >= 500;

/** Decides which failures an operator hears of, and when a server wants to be left alone. */
export class ErrorReporter {
  readonly #verb: string;
  readonly #logger: Logger;
  readonly #clock: Clock;
  readonly #reportedAtMs = new Map<number | undefined, number>();
  #throttledToMs = -Infinity;
  #faultySinceMs: number | undefined;

  constructor(verb: string, logger: Logger, clock: Clock) {
    this.#verb = verb;
    this.#logger = logger;
    this.#clock = clock;
  }

  /** A `Retry-After` has not passed yet. */
  get isThrottled(): boolean {
    return this.#clock.monotonicMs() < this.#throttledToMs;
  }

  succeeded(): void {
    this.#faultySinceMs = undefined;
  }

  failed(workload: string, error: unknown): void {
    const nowMs = this.#clock.monotonicMs();
    if (error instanceof ApiError) {
      if (error.code === 429) this.#throttledToMs = nowMs + (error.retryAfterMs ?? RETRY_MS_MIN);
      if (ROUTINE_CODES.includes(error.code)) return;
      if (mayPass(error)) {
        this.#faultySinceMs ??= nowMs;
        if (nowMs - this.#faultySinceMs < SERVER_FAULT_MS_MAX) return;
      }
    }
    const code = error instanceof ApiError ? error.code : undefined;
    if (nowMs - (this.#reportedAtMs.get(code) ?? -Infinity) < REPORT_INTERVAL_MS) return;
    this.#reportedAtMs.set(code, nowMs);
    const text = `cannot ${this.#verb} ${workload}, and will keep trying: ${(error as Error).message}`;
    this.#logger.error({ workload, code }, text);
  }
}

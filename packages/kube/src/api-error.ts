import { UserError } from "@jobclock/engine";
import { RETRY_AFTER_MS_MAX } from "./limits.ts";

/** What the API server sends in place of an answer, also inside a watch. */
export interface Status {
  code?: number;
  message?: string;
  details?: { retryAfterSeconds?: number };
}

export class ApiError extends UserError {
  /** The HTTP status, or 0 where there was no answer. */
  readonly code: number;
  readonly retryAfterMs: number | undefined;

  constructor(message: string, code = 0, retryAfterSeconds?: number) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterSeconds ? Math.min(retryAfterSeconds * 1000, RETRY_AFTER_MS_MAX) : undefined;
  }

  /** The same request may succeed later. */
  get isTransient(): boolean {
    return this.code === 0 || this.code === 408 || this.code === 429 || this.code >= 500;
  }
}

export const hasCode = (error: unknown, code: number): boolean => error instanceof ApiError && error.code === code;

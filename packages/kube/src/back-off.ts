import { ApiError } from "./api-error.ts";
import { systemClock } from "./clock.ts";
import { ATTEMPTS_MAX, BACK_OFF } from "./limits.ts";

/** Doubles with each failure, is spread so that clients do not return together, and is never less than Retry-After. */
export function backOffMs(failures: number, error?: unknown, { backOffMs: firstMs, backOffMsMax } = BACK_OFF): number {
  const ceilingMs = Math.min(firstMs * 2 ** (failures - 1), backOffMsMax);
  const askedMs = (error instanceof ApiError && error.retryAfterMs) || 0;
  return askedMs + (ceilingMs * (1 + Math.random())) / 2;
}

/** Tries again, a few times, after a failure that may pass. */
export async function retrying<Result>(
  request: () => Promise<Result>,
  signal?: AbortSignal,
  clock = systemClock,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof ApiError && error.isTransient) || attempt === ATTEMPTS_MAX || signal?.aborted) throw error;
      await clock.pause(backOffMs(attempt, error), signal);
    }
  }
}

import { REST_FACTOR, REST_MS_MAX, REST_MS_MIN } from "../limits.ts";

export type Result<Answer> = { answer: Answer; error?: undefined } | { error: unknown };

/** How long to rest before asking again. Undefined to stop. */
export type Pace = (tookMs: number, error: unknown) => number | undefined;

export const once: Pace = () => undefined;

export const byCost: Pace = (tookMs, error) =>
  error ? REST_MS_MIN : Math.min(REST_MS_MAX, Math.max(REST_MS_MIN, tookMs * REST_FACTOR));

/** A tab that nobody looks at asks nothing. */
const whenVisible = (signal: AbortSignal) =>
  new Promise((resolve) => {
    if (document.hidden) document.addEventListener("visibilitychange", resolve, { once: true, signal });
    else resolve(undefined);
  });

/** One request at a time, until the signal or the pace ends it. */
export async function keepAsking<Answer>(
  ask: () => Promise<Answer>,
  show: (result: Result<Answer>) => void,
  pace: Pace,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const startedAtMs = performance.now();
    const result: Result<Answer> = await ask().then(
      (answer) => ({ answer }),
      (error) => ({ error }),
    );
    if (signal.aborted) return;
    show(result);
    const restMs = pace(performance.now() - startedAtMs, result.error);
    if (restMs === undefined) return;
    await new Promise((resolve) => setTimeout(resolve, restMs));
    await whenVisible(signal);
  }
}

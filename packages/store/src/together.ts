import { setMaxListeners } from "node:events";

/** Runs tasks that each go on until the signal. When one ends or fails, the others are stopped and waited for. */
export async function together(stop: AbortSignal, start: (signal: AbortSignal) => Promise<unknown>[]): Promise<void> {
  const over = new AbortController();
  const signal = AbortSignal.any([stop, over.signal]);
  setMaxListeners(0, signal);
  const failures: unknown[] = [];
  await Promise.all(
    start(signal).map((task) => task.catch((error) => failures.push(error)).finally(() => over.abort())),
  );
  if (failures.length > 0) throw failures[0];
}

import type { Fold, LogRecord } from "@jobclock/engine";
import { STRAY_AGE_MS_MAX, STRAY_SWEEP_INTERVAL_MS } from "./limits.ts";

const sweepOf = (ms: number) => Math.floor(ms / STRAY_SWEEP_INTERVAL_MS);

/**
 * The instant to give `Fold.forget` before this record is folded, if a sweep is due. It goes by ticks and not by the
 * clock, so that every fold of a log forgets the same things.
 */
export function sweepBefore({ type, cluster, atMs = 0 }: LogRecord, fold: Fold): number | undefined {
  const isDue = type === "TICK" && sweepOf(atMs) > sweepOf(fold.vouchedToMs(cluster) ?? atMs);
  return isDue ? atMs - STRAY_AGE_MS_MAX : undefined;
}

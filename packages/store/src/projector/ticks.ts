import type { Fold, TickRecord } from "@jobclock/engine";
import { SWEEP_INTERVAL_MS } from "../limits.ts";

/** Where the vouched period that a tick continues, or follows, ends. A wrong clock can have left others after it. */
export const vouchedBefore = ({ cluster, fromMs }: TickRecord, fold: Fold): number | undefined =>
  fold.vouched(cluster).findLast((period) => period.fromMs <= fromMs)?.toMs;

const sweepOf = (ms: number): number => Math.floor(ms / SWEEP_INTERVAL_MS);

/** Asked before the tick is folded. It goes by ticks alone, so that every fold of a log prunes the same things. */
export const startsSweep = (tick: TickRecord, fold: Fold): boolean =>
  sweepOf(tick.atMs) > sweepOf(vouchedBefore(tick, fold) ?? tick.atMs);

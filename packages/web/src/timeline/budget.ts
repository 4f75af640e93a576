import { type Clock, formatDuration, type Period, SKEW_MS_MAX } from "@jobclock/engine";
import { sort } from "d3-array";

export interface Reading {
  atMs: number;
  chargedMs: number;
}

/** The corners of a clock's line over a period. A reset is two readings at one instant. */
export function readingsOf({ counted, limitSeconds, chargedSeconds }: Clock, { fromMs, toMs }: Period): Reading[] {
  const limitMs = (limitSeconds ?? Number.POSITIVE_INFINITY) * 1000;
  const readings = [{ atMs: fromMs, chargedMs: 0 }];
  let chargedMs = 0;
  for (const period of counted) {
    readings.push({ atMs: period.fromMs, chargedMs });
    if (period.resets) {
      chargedMs = 0;
      readings.push({ atMs: period.fromMs, chargedMs });
    }
    const spentAtMs = period.fromMs + limitMs - chargedMs;
    if (spentAtMs > period.fromMs && spentAtMs < period.toMs) readings.push({ atMs: spentAtMs, chargedMs: limitMs });
    chargedMs += period.toMs - period.fromMs;
    readings.push({ atMs: period.toMs, chargedMs });
  }
  // The clock has the last word: a suspension, for one, gives a Job its whole deadline back.
  const stoppedAtMs = counted.at(-1)?.toMs ?? fromMs;
  return [...readings, ...[stoppedAtMs, toMs].map((atMs) => ({ atMs, chargedMs: chargedSeconds * 1000 }))];
}

/** The same clock had jobclock not paused it, up to when it would have run out. */
export function unpaused(clock: Clock, life: Period): Reading[] {
  const { givenBack = [], wouldHaveExpiredAtMs = Infinity } = clock.pause ?? {};
  if (!givenBack.length) return [];
  const counted = sort([...clock.counted, ...givenBack], ({ fromMs }) => fromMs);
  const corners = readingsOf({ ...clock, counted }, life).slice(0, -2);
  return corners.filter(({ atMs }) => atMs <= wouldHaveExpiredAtMs + SKEW_MS_MAX);
}

export function standingOf({ limitSeconds, chargedSeconds }: Clock): string {
  if (limitSeconds === undefined) return `${formatDuration(chargedSeconds)} counted`;
  const leftSeconds = Math.round(limitSeconds - chargedSeconds);
  const limit = formatDuration(limitSeconds);
  if (leftSeconds > 0) return `${formatDuration(leftSeconds)} of ${limit} left`;
  return leftSeconds < 0 ? `${formatDuration(-leftSeconds)} over its ${limit}` : `all ${limit} spent`;
}

/** Moves labels down, and then up, until they are `gapPx` apart and none is below `bottomPx`. */
export function spreadApart(wantedPx: number[], gapPx: number, bottomPx: number): number[] {
  const order = wantedPx.map((px, index) => ({ px, index })).sort((a, b) => a.px - b.px);
  const placedPx: number[] = [];
  let floorPx = Number.NEGATIVE_INFINITY;
  for (const [rank, { px, index }] of order.entries()) {
    const ceilingPx = bottomPx - (order.length - 1 - rank) * gapPx;
    floorPx = Math.min(Math.max(px, floorPx + gapPx), ceilingPx);
    placedPx[index] = floorPx;
  }
  return placedPx;
}

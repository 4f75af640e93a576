import { type Interval, overlapMs, overlapping, type Period, sumOf } from "@jobclock/engine";
import { SEGMENT_PX_MIN, TROUBLE_PX_MIN } from "../limits.ts";
import { isTrouble } from "../shell/states.tsx";
import type { Viewport } from "./use-zoom.ts";

export interface Placed<Item> {
  item: Item;
  leftPx: number;
  widthPx: number;
}

/** The part of a period that is on screen, no narrower than `pxMin`. */
export function place<Item extends Period>(item: Item, viewport: Viewport, pxMin: number): Placed<Item> | undefined {
  if (item.toMs <= viewport.fromMs || item.fromMs >= viewport.toMs) return undefined;
  const leftPx = Math.max(0, viewport.xOf(item.fromMs));
  const widthPx = Math.max(pxMin, Math.min(viewport.widthPx, viewport.xOf(item.toMs)) - leftPx);
  return { item, leftPx: Math.min(leftPx, viewport.widthPx - widthPx), widthPx };
}

/** Leaves out what lies within the pixels of the one before. Trouble is drawn on top, so only trouble can hide it. */
export function layOut(intervals: Interval[], viewport: Viewport, selectedMs?: number): Placed<Interval>[] {
  const coveredToPx = { trouble: -Infinity, plain: -Infinity };
  return intervals.flatMap((interval) => {
    const layer = isTrouble(interval) ? "trouble" : "plain";
    const placed = place(interval, viewport, layer === "trouble" ? TROUBLE_PX_MIN : SEGMENT_PX_MIN);
    const isHidden = viewport.xOf(interval.toMs) <= coveredToPx[layer] && interval.fromMs !== selectedMs;
    if (!placed || isHidden) return [];
    coveredToPx[layer] = placed.leftPx + placed.widthPx;
    return placed;
  });
}

/** The fair clock counts blocked time only as a grace, which is always the start of it. */
export const graceChargedIn = (interval: Interval, fairCounted: Period[]): number =>
  interval.state === "blocked" ? sumOf(overlapping(fairCounted, interval), (period) => overlapMs(period, interval)) : 0;

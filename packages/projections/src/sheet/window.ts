import type { Period } from "@jobclock/engine";
import type { Summary } from "../summary/index.ts";

/** It holds `sinceMs`, and ends just before `untilMs`. Time that crosses an edge is split there. */
export interface Window {
  sinceMs?: number;
  untilMs?: number;
}

export const periodOf = ({ sinceMs = -Infinity, untilMs = Infinity }: Window): Period => ({
  fromMs: sinceMs,
  toMs: untilMs,
});

export const holds = ({ fromMs, toMs }: Period, atMs: number): boolean => fromMs <= atMs && atMs < toMs;

/** Whether a life spent time in the period, or ended in it. */
export const touches = (period: Period, createdAtMs: number, drawnToMs: number): boolean =>
  Math.min(period.toMs, drawnToMs) > Math.max(period.fromMs, createdAtMs) || holds(period, drawnToMs);

export const isInWindow = (life: Pick<Summary, "createdAtMs" | "drawnToMs">, window: Window): boolean =>
  touches(periodOf(window), life.createdAtMs, life.drawnToMs);

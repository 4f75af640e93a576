import type { Time } from "../shell/time.ts";
import type { Viewport } from "./use-zoom.ts";

export interface Tick {
  atMs: number;
  /** Absent where ticks are days apart. */
  clock?: string;
  /** On the first tick of each day, so that no zoom loses the date. */
  day?: string;
}

const TICK_PX = 120;
/** A day is shorter when the clocks go forward. */
const DAY_MS_MIN = 23 * 3_600_000;

export function ticksOf({ fromMs, toMs, widthPx }: Omit<Viewport, "xOf">, time: Time): Tick[] {
  const instants = time
    .scale([0, widthPx])
    .domain([fromMs, toMs])
    .ticks(Math.max(2, Math.min(widthPx / TICK_PX, (toMs - fromMs) / 1000)))
    .map(Number)
    .filter((ms) => ms % 1000 === 0);
  const stepMs = (instants[1] ?? 0) - (instants[0] ?? 0);
  const days = instants.map(time.day);
  return instants.map((atMs, index) => ({
    atMs,
    clock: stepMs >= DAY_MS_MIN ? undefined : time.clock(atMs).slice(0, stepMs < 60_000 ? 8 : 5),
    day: days[index] === days[index - 1] ? undefined : days[index],
  }));
}

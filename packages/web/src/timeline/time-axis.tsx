import { useTime } from "../shell/time.ts";
import { ticksOf } from "./ticks.ts";
import type { Viewport } from "./use-zoom.ts";

export const TimeAxis = ({ viewport }: { viewport: Viewport }) => (
  <div class="axis">
    {ticksOf(viewport, useTime()).map(({ atMs, clock, day }) => (
      <span key={atMs} style={{ left: `${viewport.xOf(atMs)}px` }}>
        {clock} {day && <b>{day}</b>}
      </span>
    ))}
  </div>
);

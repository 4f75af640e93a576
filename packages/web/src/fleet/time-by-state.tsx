import { lengthOf, type Period } from "@jobclock/engine";
import type { Overview } from "@jobclock/projections/fleet";
import { sumOver } from "@jobclock/projections/summary";
import { Card } from "../shell/controls.tsx";
import { formatCount, formatShare } from "../shell/numbers.ts";
import { Legend, RUNNING_FIRST } from "../shell/states.tsx";
import { formatSpan, useTime } from "../shell/time.ts";
import { useWidth } from "../shell/use-width.ts";
import { TimeAxis } from "../timeline/time-axis.tsx";
import { Bar } from "./bar.tsx";

/** Heights are workloads at a time, on average, so that a short first or last column does not look like a lull. */
export function TimeByState({ steps, covered, total: { totalsMs } }: Overview & { covered: Period }) {
  const time = useTime();
  const [ref, widthPx] = useWidth();
  const xOf = time.scale([0, widthPx]).domain([covered.fromMs, covered.toMs]);
  const top = Math.max(0, ...steps.map((step) => sumOver(step.totalsMs) / lengthOf(step)));
  const scale = (
    <span class="muted">
      up to {formatCount(Number(top.toPrecision(2)))} workloads at a time, in steps of{" "}
      {formatSpan(Math.max(0, ...steps.map(lengthOf)))}
    </span>
  );
  return (
    <Card title="Time by state" class="by-state" aside={scale}>
      <div class="stacks" ref={ref}>
        {steps.map((step) => (
          <div key={step.fromMs} style={{ width: `${xOf(step.toMs) - xOf(step.fromMs)}px` }}>
            <Bar
              totalsMs={step.totalsMs}
              states={RUNNING_FIRST}
              fullMs={top * lengthOf(step)}
              about={time.period(step)}
            />
          </div>
        ))}
      </div>
      <TimeAxis viewport={{ ...covered, widthPx, xOf }} />
      <Legend totalsMs={totalsMs} format={(ms) => formatShare(ms, sumOver(totalsMs))} />
    </Card>
  );
}

import type { Period } from "@jobclock/engine";
import { aggregateSheets, type Sheet, seriesOf, stepKeyFor, type Window } from "@jobclock/projections/aggregate";
import { sumOver, type Totals } from "@jobclock/projections/summary";
import { useMemo } from "preact/hooks";
import { COLUMNS_WANTED } from "../limits.ts";
import { Card } from "../shell/controls.tsx";
import { formatAmount, formatShare } from "../shell/numbers.ts";
import { Legend } from "../shell/states.tsx";
import { formatSpan, useTime } from "../shell/time.ts";
import { useWidth } from "../shell/use-width.ts";
import { TimeAxis } from "../timeline/time-axis.tsx";
import { Bar, partsOf } from "./bar.tsx";

interface Props {
  sheets: Sheet[];
  window: Window;
  covered: Period;
  totalsMs: Totals;
}

/** Heights are workloads at a time, on average, so that a short first or last column does not look like a lull. */
export function TimeByState({ sheets, window, covered, totalsMs }: Props) {
  const time = useTime();
  const [ref, widthPx] = useWidth();
  const xOf = time.scale([0, widthPx]).domain([covered.fromMs, covered.toMs]);
  const columns = useMemo(() => {
    const key = stepKeyFor(covered, COLUMNS_WANTED);
    return seriesOf(aggregateSheets(sheets, window, [key]), key);
  }, [sheets]);
  const top = Math.max(0, ...columns.map((column) => sumOver(column.totalsMs) / (column.toMs - column.fromMs)));
  const stepMs = Math.max(0, ...columns.map(({ fromMs, toMs }) => toMs - fromMs));
  const scale = (
    <span class="muted">
      up to {formatAmount(top)} workloads at a time, in steps of {formatSpan(stepMs)}
    </span>
  );
  return (
    <Card title="Time by state" class="by-state" aside={scale}>
      <div class="stacks" ref={ref}>
        {columns.map(({ fromMs, toMs, totalsMs: inColumn }) => (
          <div key={fromMs} style={{ width: `${xOf(toMs) - xOf(fromMs)}px` }}>
            <Bar parts={partsOf(inColumn)} fullMs={top * (toMs - fromMs)} about={time.period({ fromMs, toMs })} />
          </div>
        ))}
      </div>
      <TimeAxis viewport={{ ...covered, widthPx, xOf }} />
      <Legend totalsMs={totalsMs} format={(ms) => formatShare(ms, sumOver(totalsMs))} />
    </Card>
  );
}

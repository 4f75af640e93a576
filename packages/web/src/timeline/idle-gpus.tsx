import { type Interval, type Ledger, lengthOf, overlapMs, overlapping } from "@jobclock/engine";
import { aggregate } from "@jobclock/projections/aggregate";
import { formatHours } from "@jobclock/projections/report";
import { summaryOf } from "@jobclock/projections/summary";
import { useMemo } from "preact/hooks";
import { counted } from "../shell/numbers.ts";
import { isTrouble } from "../shell/states.tsx";
import type { Viewport } from "./use-zoom.ts";

const TEXT_PX_MIN = 60;

/** Idle accelerators times milliseconds, for each interval that has any. */
function idleIn({ intervals, accelerators }: Ledger): Map<Interval, number> {
  const idleMs = new Map<Interval, number>();
  for (const held of accelerators.filter(({ use }) => use === "idle")) {
    for (const interval of overlapping(intervals, held)) {
      idleMs.set(interval, (idleMs.get(interval) ?? 0) + held.amount * overlapMs(interval, held));
    }
  }
  return idleMs;
}

/** The ranks that wait for a straggler look healthy in their own lanes. This row says what their waiting costs. */
export function IdleGpus({
  ledger,
  whole,
  viewport: { fromMs, toMs, xOf },
}: {
  ledger: Ledger;
  whole: Ledger;
  viewport: Viewport;
}) {
  // The row keeps its room during time travel.
  const isShown = useMemo(() => whole.gang && [...idleIn(whole).keys()].some(isTrouble), [whole]);
  const idle = useMemo(() => [...idleIn(ledger)], [ledger]);
  const idleMs = useMemo(() => aggregate([summaryOf(ledger)], {}, []).total.gpuMs.idle, [ledger]);
  if (!isShown) return null;
  return (
    <div class="row lane gpus">
      <div class="label">GPUs</div>
      <div class="aside">{formatHours(idleMs)} GPU-hours idle in all</div>
      <div class="track">
        {idle.map(([interval, ms]) => {
          const leftPx = xOf(Math.max(fromMs, interval.fromMs));
          const rightPx = xOf(Math.min(toMs, interval.toMs));
          const text = `${counted(Math.ceil(ms / lengthOf(interval)), "GPU")} held idle: ${formatHours(ms)} GPU-hours`;
          const style = { left: `${leftPx}px`, width: `${rightPx - leftPx}px` };
          return (
            leftPx < rightPx && (
              <div key={interval.fromMs} class="idle-gpus clipped" style={style} title={text}>
                {rightPx - leftPx > TEXT_PX_MIN && text}
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

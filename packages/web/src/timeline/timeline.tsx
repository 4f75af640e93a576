import type { Lane, Ledger } from "@jobclock/engine";
import { max } from "d3-array";
import { useMemo } from "preact/hooks";
import type { Params, SetParams } from "../shell/route.ts";
import { Legend } from "../shell/states.tsx";
import { formatSpan, useTime } from "../shell/time.ts";
import { useKeys } from "../shell/use-keys.ts";
import { BurnDown } from "./burn-down.tsx";
import { IdleGpus } from "./idle-gpus.tsx";
import { slotName } from "./lanes.ts";
import { marksOf, placeFlags } from "./marks.ts";
import { Segments } from "./segments.tsx";
import type { Selection } from "./selection.ts";
import { SlotLanes } from "./slot-lanes.tsx";
import { TimeAxis } from "./time-axis.tsx";
import { useZoom } from "./use-zoom.ts";

interface Props {
  /** The whole life. What lies after the cursor is drawn faint. */
  whole: Ledger;
  /** The ledger as it stood at the cursor. */
  ledger: Ledger;
  lanes: Lane[];
  params: Params;
  setParams: SetParams;
  cursorMs: number | undefined;
  onCursor(ms: number | undefined): void;
  selection: Selection | undefined;
  onSelect(selection: Selection): void;
}

const FLAG_ROW_PX = 21;

export function Timeline({ whole, ledger, lanes, cursorMs, onCursor, selection, onSelect, ...routed }: Props) {
  const time = useTime();
  const { ref, viewport, zoomed, zoomBy, panBy, fit } = useZoom(
    { fromMs: whole.createdAtMs, toMs: whole.drawnToMs },
    routed,
  );
  useKeys({ "+": () => zoomBy(2), "-": () => zoomBy(0.5), 0: fit, "[": () => panBy(-0.25), "]": () => panBy(0.25) });
  const marks = useMemo(() => marksOf(whole), [whole]);
  const flags = placeFlags(marks, viewport.xOf, viewport.widthPx);
  const flagRows = Math.max(1, ...flags.map(({ row }) => row + 1));
  const shownMs = cursorMs ?? whole.drawnToMs;
  const firstSecond = Math.floor(viewport.fromMs / 1000);
  const lastSecond = Math.ceil(viewport.toMs / 1000);
  const fairCounted = whole.clocks[0]?.counted ?? [];
  const longestName = max(lanes, (lane) => slotName(lane).length) ?? 0;

  return (
    <section class="card timeline" aria-label="Timeline" style={{ "--name-length": longestName }}>
      <header>
        <Legend totalsMs={ledger.totalsMs}>
          {ledger.lostWork.length > 0 && (
            <li>
              <i class="swatch lost-work" /> work that was lost
            </li>
          )}
        </Legend>
        <div class="buttons">
          <button
            type="button"
            aria-label="Zoom out"
            title="Zoom out (-)"
            disabled={!zoomed}
            onClick={() => zoomBy(0.5)}
          >
            −
          </button>
          <button
            type="button"
            aria-label="Zoom in"
            title="Zoom in (+, or Ctrl and the wheel)"
            onClick={() => zoomBy(2)}
          >
            +
          </button>
          <button type="button" title="Show the whole life (0)" disabled={!zoomed} onClick={fit}>
            Fit
          </button>
        </div>
      </header>
      <div class={zoomed ? "plot zoomed" : "plot"} ref={ref} style={{ paddingTop: `${flagRows * FLAG_ROW_PX + 4}px` }}>
        <div class="chart">
          <div class="row ledger">
            <div class="label">Workload</div>
            <div class="aside">{formatSpan(ledger.drawnToMs - ledger.createdAtMs)} in all</div>
            <div class="track">
              <Segments
                intervals={whole.intervals}
                viewport={viewport}
                selectedMs={selection?.attempt ? undefined : selection?.interval.fromMs}
                fairCounted={fairCounted}
                onSelect={(interval) => onSelect({ interval })}
              />
            </div>
          </div>
          <IdleGpus ledger={ledger} whole={whole} viewport={viewport} />
          <SlotLanes {...{ whole, ledger, lanes, viewport, selection, onSelect, fairCounted }} {...routed} />
          <BurnDown ledger={ledger} whole={whole} viewport={viewport} />
          {cursorMs !== undefined && cursorMs < viewport.toMs && (
            <div class="future" style={{ left: `${Math.max(0, viewport.xOf(cursorMs))}px` }} />
          )}
          {flags.map(({ atMs, label, tone, xPx, row, flipped }) => (
            <div
              key={`${atMs} ${label}`}
              class={`flag ${tone}${flipped ? " flipped" : ""}${atMs > shownMs ? " later" : ""}`}
              style={{ left: `${xPx}px`, top: `${-(row + 1) * FLAG_ROW_PX - 4}px` }}
            >
              <span title={time.instant(atMs)}>{label}</span>
            </div>
          ))}
        </div>
        <TimeAxis viewport={viewport} />
        <div class="row scrubber">
          <div class="label">Time travel</div>
          <input
            type="range"
            aria-label="Time cursor"
            aria-valuetext={time.instant(shownMs)}
            min={firstSecond}
            max={lastSecond}
            value={Math.ceil(shownMs / 1000)}
            onInput={({ currentTarget }) => {
              const ms = currentTarget.valueAsNumber * 1000;
              onCursor(ms < whole.drawnToMs ? ms : undefined);
            }}
          />
          <div class="aside">
            {time.clock(shownMs)} {time.zoneName(shownMs)}
            {cursorMs !== undefined && (
              <button type="button" aria-label="Back to the end" onClick={() => onCursor(undefined)}>
                End
              </button>
            )}
          </div>
        </div>
      </div>
    </section>
  );
}

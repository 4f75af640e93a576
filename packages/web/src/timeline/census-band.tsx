import { isCharged, type Lane, STATES, type State } from "@jobclock/engine";
import { noTotals, sumOver, type Totals } from "@jobclock/projections/summary";
import { area, curveStepAfter, stack } from "d3-shape";
import { useMemo } from "preact/hooks";
import { SEGMENT_PX_MIN } from "../limits.ts";
import { RUNNING_FIRST } from "../shell/states.tsx";
import { censusOf } from "./lanes.ts";
import type { Viewport } from "./use-zoom.ts";

const HEIGHT_PX = 56;
/** One blocked pod among a thousand must still show. */
const SHARE_MIN = 0.1;

/** Enlarges the small shares, at the cost of the large ones, so that the band's height stays the number of pods. */
function withSmallSharesVisible(pods: Totals): Totals {
  const all = sumOver(pods);
  const shown = noTotals();
  for (const state of STATES) shown[state] = pods[state] && Math.max(pods[state], all * SHARE_MIN);
  const scale = all / (sumOver(shown) || 1);
  for (const state of STATES) shown[state] *= scale;
  return shown;
}

/** All of a large workload's pods in one band, stacked by state. */
export function CensusBand({ lanes, viewport }: { lanes: Lane[]; viewport: Viewport }) {
  const { fromMs, toMs, widthPx } = viewport;
  const layers = useMemo(() => {
    const census = censusOf(lanes, { fromMs, toMs }, Math.ceil(widthPx / SEGMENT_PX_MIN));
    const stacked = stack<Totals, State>().keys(RUNNING_FIRST)(
      [...census, ...census.slice(-1)].map(withSmallSharesVisible),
    );
    const top = Math.max(1, ...(stacked.at(-1) ?? []).map((point) => point[1]));
    const outline = area<{ 0: number; 1: number }>()
      .curve(curveStepAfter)
      .x((_, index) => Math.min(widthPx, index * SEGMENT_PX_MIN))
      .y0((point) => HEIGHT_PX * (1 - point[0] / top))
      .y1((point) => HEIGHT_PX * (1 - point[1] / top));
    return stacked
      .map((layer) => ({ state: layer.key, peak: Math.max(...census.map((pods) => pods[layer.key])), layer }))
      .filter(({ peak }) => peak > 0)
      .map(({ state, peak, layer }) => ({ state, peak, path: outline(layer) ?? "" }));
  }, [lanes, fromMs, toMs, widthPx]);
  return (
    <svg class="census" width={widthPx} height={HEIGHT_PX} role="img" aria-label="Pods by state over time">
      <pattern id="stripes" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <path d="M1 0v7" />
      </pattern>
      {layers.map(({ state, peak, path }) => (
        <g key={state}>
          <title>{`${state}: up to ${peak} at once`}</title>
          <path class={`paint ${state}`} d={path} />
          {!isCharged(state) && <path fill="url(#stripes)" d={path} />}
        </g>
      ))}
    </svg>
  );
}

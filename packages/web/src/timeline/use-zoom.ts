import { lengthOf, type Period } from "@jobclock/engine";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { ZOOMED_SPAN_MS_MIN } from "../limits.ts";
import type { Routed } from "../shell/route.ts";
import { useWidth } from "../shell/use-width.ts";

/** The part of the time axis that is on screen. */
export interface Viewport extends Period {
  widthPx: number;
  xOf(ms: number): number;
}

/** A plain wheel and a single finger scroll the page, as they do everywhere else. */
function isForChart(event: Event, zoomed: boolean): boolean {
  if (event.target instanceof Element && event.target.closest("input, nav")) return false;
  if (event instanceof WheelEvent) return event.ctrlKey || event.metaKey;
  if (event instanceof MouseEvent) return event.button === 0;
  return zoomed || (event as TouchEvent).touches.length > 1;
}

/** Reads `FROM-TO`, in milliseconds. What does not lie within the whole is moved there. */
export function shownOf(text: string | undefined, whole: Period): Period {
  const [fromMs = Number.NaN, toMs = Number.NaN] = text?.split("-").map(Number) ?? [];
  const spanMs = Math.max(toMs - fromMs, ZOOMED_SPAN_MS_MIN);
  if (!(spanMs < lengthOf(whole))) return whole;
  const startMs = Math.min(Math.max(fromMs, whole.fromMs), whole.toMs - spanMs);
  return { fromMs: startMs, toMs: startMs + spanMs };
}

/** The address holds the instants on screen, which stay put through a reload, a resize, and a life that grows. */
export function useZoom(life: Period, { params, setParams }: Routed) {
  const [ref, widthPx] = useWidth();
  const whole = { fromMs: life.fromMs, toMs: Math.max(life.toMs, life.fromMs + 1000) };
  const shown = shownOf(params.zoom, whole);
  const zoomed = shown !== whole;
  const scale = lengthOf(whole) / lengthOf(shown);
  const xOf = (ms: number) => ((ms - shown.fromMs) / lengthOf(shown)) * widthPx;

  function onZoom({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) {
    const msAt = (px: number) => Math.round(whole.fromMs + (transform.invertX(px) / widthPx) * lengthOf(whole));
    setParams({ zoom: transform.k > 1 ? `${msAt(0)}-${msAt(widthPx)}` : undefined });
  }

  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().duration(0).clickDistance(3), []);
  const extent: [[number, number], [number, number]] = [
    [0, 0],
    [widthPx, 1],
  ];
  behaviour
    .extent(extent)
    .translateExtent(extent)
    .scaleExtent([1, Math.max(1, lengthOf(whole) / ZOOMED_SPAN_MS_MIN)])
    .filter((event) => isForChart(event, zoomed))
    .on("zoom", onZoom);

  const onPlot = (action: (plot: Parameters<typeof behaviour>[0]) => void) => {
    if (ref.current) action(select(ref.current));
  };
  useLayoutEffect(() => onPlot(behaviour), []);
  // d3 keeps a transform of its own, in pixels. It is told of ours, and must not report that back.
  useLayoutEffect(() => {
    const transform = zoomIdentity.translate(xOf(whole.fromMs), 0).scale(scale);
    onPlot((plot) => behaviour.on("zoom", null).transform(plot, transform));
    behaviour.on("zoom", onZoom);
  }, [widthPx, whole.fromMs, whole.toMs, zoomed]);

  const viewport: Viewport = { ...shown, widthPx, xOf };
  return {
    ref,
    viewport,
    zoomed,
    fit: () => setParams({ zoom: undefined }),
    zoomBy: (factor: number) => onPlot((plot) => behaviour.scaleBy(plot, factor)),
    panBy: (screens: number) => onPlot((plot) => behaviour.translateBy(plot, (-screens * widthPx) / scale, 0)),
  };
}

import { type Interval, lengthOf, type Period } from "@jobclock/engine";
import { isTrouble, paintOf } from "../shell/states.tsx";
import { formatSpan } from "../shell/time.ts";
import { walk } from "../shell/walk.ts";
import { graceChargedIn, layOut } from "./segment-layout.ts";
import type { Viewport } from "./use-zoom.ts";

interface Props {
  intervals: Interval[];
  viewport: Viewport;
  /** Where the selected one begins. */
  selectedMs: number | undefined;
  fairCounted: Period[];
  onSelect(interval: Interval): void;
  /** Says whose intervals these are, to a screen reader and in the tooltip. */
  ownerOf?(interval: Interval): string | undefined;
}

const CHARACTER_PX = 7.4;

/** One button for each interval on screen, with the longest label that fits. */
export function Segments({ intervals, viewport, selectedMs, fairCounted, onSelect, ownerOf }: Props) {
  const shown = layOut(intervals, viewport, selectedMs);
  const tabStop = shown.find(({ item }) => item.fromMs === selectedMs) ?? shown[0];
  return shown.map(({ item: interval, leftPx, widthPx }) => {
    const { state, reason, cause, fromMs } = interval;
    const graceMs = graceChargedIn(interval, fairCounted);
    const brief = `${state} ${formatSpan(lengthOf(interval))}`;
    const why = [brief, cause ?? reason].filter(Boolean).join(" · ");
    const full = graceMs ? `${why} · ${formatSpan(graceMs)} charged` : why;
    const name = ownerOf ? `${ownerOf(interval)}: ${full}` : full;
    const text = [full, why, brief, state].find(({ length }) => length * CHARACTER_PX + (ownerOf ? 24 : 14) < widthPx);
    return (
      <button
        key={fromMs}
        type="button"
        class={`segment ${paintOf(state)}${isTrouble(interval) ? " trouble" : ""}`}
        style={{ left: `${leftPx}px`, width: `${widthPx}px` }}
        title={name}
        aria-label={name}
        aria-pressed={fromMs === selectedMs}
        tabIndex={interval === tabStop?.item ? 0 : -1}
        onClick={() => onSelect(interval)}
        onKeyDown={(event) => walk(event)?.click()}
      >
        {graceMs > 0 && (
          <i class="charged" style={{ width: `${Math.max(0, viewport.xOf(fromMs + graceMs) - leftPx)}px` }} />
        )}
        {text && <span>{text}</span>}
      </button>
    );
  });
}

import { type Clock, chargedMsIn, isWaiting, type Ledger, lengthOf } from "@jobclock/engine";
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { formatSpan } from "../shell/time.ts";
import { type Reading, readingsOf, spreadApart, standingOf, unpaused } from "./budget.ts";
import type { Viewport } from "./use-zoom.ts";

const HEIGHT_PX_MIN = 168;
const MARGIN_PX = 10;
const LABEL_PX = 38;
const NOTE_PX = 240;

const penOf = ({ name }: Clock) => (["fair", "max-wait", "wall"].includes(name) ? name : "native");
const titleOf = (clock: Clock) => (["fair", "wall"].includes(clock.name) ? `${clock.name} clock` : clock.name);

const PAUSE_NOTE_PX = 150;

/** Where jobclock held a native deadline still, and the line that it would have taken. */
function Pause({
  clock,
  path,
  viewport,
  heightPx,
}: {
  clock: Clock;
  path: string;
  viewport: Viewport;
  heightPx: number;
}) {
  const bands = (clock.pause?.givenBack ?? []).map((period) => {
    const leftPx = Math.max(0, viewport.xOf(period.fromMs));
    const widthPx = Math.min(viewport.widthPx, viewport.xOf(period.toMs)) - leftPx;
    return { leftPx, widthPx, text: `deadline paused ${formatSpan(lengthOf(period))}` };
  });
  return (
    <g class="pause">
      {bands
        .filter(({ widthPx }) => widthPx > 0)
        .map(({ leftPx, widthPx, text }) => (
          <g key={leftPx}>
            <title>{text}</title>
            <rect x={leftPx} width={widthPx} y={MARGIN_PX} height={heightPx - 2 * MARGIN_PX} />
            {widthPx > PAUSE_NOTE_PX && (
              <text x={leftPx + 8} y={heightPx - 2 * MARGIN_PX}>
                {text}
              </text>
            )}
          </g>
        ))}
      <path class="pen native" d={path} />
    </g>
  );
}

/** Budgets falling to zero. A workload that has no limit gets the fair clock rising beside the wall clock. */
export function BurnDown({ ledger, whole, viewport }: { ledger: Ledger; whole: Ledger; viewport: Viewport }) {
  const life = { fromMs: ledger.createdAtMs, toMs: ledger.drawnToMs };
  const limited = ledger.clocks.filter(({ limitSeconds }) => limitSeconds !== undefined);
  const wall: Clock = { name: "wall", chargedSeconds: (life.toMs - life.fromMs) / 1000, counted: [life] };
  const clocks = limited.length ? limited : [...ledger.clocks, wall];
  // The scale is that of the whole life, so that it holds still while the time cursor moves.
  const limitsMs = [...whole.clocks, ...limited].map(({ limitSeconds = 0 }) => limitSeconds * 1000);
  const topMs = Math.max(1000, ...(limited.length ? limitsMs : [whole.drawnToMs - whole.createdAtMs]));
  const heightPx = Math.max(HEIGHT_PX_MIN, clocks.length * LABEL_PX);
  const yOf = scaleLinear([0, topMs], [heightPx - MARGIN_PX, MARGIN_PX]).clamp(true);

  const lines = clocks.map((clock) => {
    const readings = readingsOf(clock, life);
    const x = ({ atMs }: Reading) => viewport.xOf(atMs);
    const y = ({ chargedMs }: Reading) =>
      yOf(clock.limitSeconds === undefined ? chargedMs : clock.limitSeconds * 1000 - chargedMs);
    return {
      clock,
      path: line(x, y)(readings) ?? "",
      unpausedPath: line(x, y)(unpaused(clock, life)),
      under: area(x, heightPx - MARGIN_PX, y)(readings) ?? "",
      endPx: y(readings.at(-1) ?? { atMs: life.toMs, chargedMs: 0 }),
    };
  });
  const labelsPx = spreadApart(
    lines.map(({ endPx }) => endPx),
    LABEL_PX,
    heightPx - MARGIN_PX,
  );
  // The room between two lines that start from the same budget is what was charged for waiting.
  const fair = lines.find(({ clock }) => clock.name === "fair");
  const native = lines.find(
    ({ clock }) => penOf(clock) === "native" && clock.limitSeconds === fair?.clock.limitSeconds,
  );
  const waitedMs = native ? chargedMsIn(native.clock, ledger.intervals, ({ state }) => isWaiting(state)) : 0;
  const endPx = viewport.xOf(life.toMs);
  const hasRoom =
    fair && native && native.endPx - fair.endPx > LABEL_PX && endPx > NOTE_PX && endPx <= viewport.widthPx + 1;

  return (
    <div class="row burn">
      <div class="label">{limited.length ? "Budget left" : "Time counted"}</div>
      <svg width={viewport.widthPx} height={heightPx} role="img" aria-label="Each clock over time">
        {fair && native && (
          <>
            <path class="overcharge" d={fair.under} />
            <path class="erase" d={native.under} />
          </>
        )}
        {[0, topMs / 2, topMs].map((ms) => (
          <line key={ms} class={ms ? "rule" : "rule zero"} x2={viewport.widthPx} y1={yOf(ms)} y2={yOf(ms)} />
        ))}
        {lines.map(
          ({ clock, unpausedPath }) =>
            unpausedPath && <Pause key={clock.name} path={unpausedPath} {...{ clock, viewport, heightPx }} />,
        )}
        {lines.map(({ clock, path }) => (
          <path key={clock.name} class={`pen ${penOf(clock)}`} d={path} />
        ))}
        {hasRoom && waitedMs > 0 && (
          <text x={endPx - 12} y={fair.endPx + (native.endPx - fair.endPx) * 0.3 + 6} text-anchor="end">
            {formatSpan(waitedMs)} charged for waiting
          </text>
        )}
      </svg>
      {[0, topMs].map((ms) => (
        <span key={ms} class="level" style={{ top: `${yOf(ms)}px` }}>
          {ms ? formatSpan(ms) : 0}
        </span>
      ))}
      <ul class="clock-labels">
        {lines.map(({ clock }, index) => (
          <li key={clock.name} class={`pen ${penOf(clock)}`} style={{ top: `${labelsPx[index]}px` }}>
            <b class="clipped" title={clock.name}>
              {titleOf(clock)}
            </b>{" "}
            <span class="clipped">{standingOf(clock)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

import type { DrawnAttempt, Lane } from "@jobclock/engine";
import { useMemo } from "preact/hooks";
import { formatCount } from "../shell/numbers.ts";
import { formatSpan } from "../shell/time.ts";
import { rowsOf, slotName } from "./lanes.ts";
import { Segments } from "./segments.tsx";
import type { Selection } from "./selection.ts";
import type { Viewport } from "./use-zoom.ts";

export interface LaneProps {
  viewport: Viewport;
  selection: Selection | undefined;
  onSelect(selection: Selection): void;
}

const ENDING_PX = 18;

function Endings({ attempts, viewport: { fromMs, toMs, xOf } }: { attempts: DrawnAttempt[]; viewport: Viewport }) {
  return attempts.flatMap(({ uid, ending, intervals }) => {
    const [bornAtMs = 0, atMs = 0] = [intervals[0]?.fromMs, intervals.at(-1)?.toMs];
    if (!ending || atMs > toMs || xOf(atMs) - xOf(Math.max(fromMs, bornAtMs)) < ENDING_PX) return [];
    return (
      <span key={uid} class="ending" style={{ left: `${xOf(atMs)}px` }} role="img" aria-label={ending.reason}>
        {ending.succeeded ? "✓" : "✕"}
      </span>
    );
  });
}

function Track({
  attempts,
  slot,
  viewport,
  selection,
  onSelect,
}: LaneProps & { attempts: DrawnAttempt[]; slot: string }) {
  const owners = useMemo(
    () => new Map(attempts.flatMap((attempt) => attempt.intervals.map((interval) => [interval, attempt] as const))),
    [attempts],
  );
  return (
    <div class="track">
      <Segments
        intervals={[...owners.keys()]}
        viewport={viewport}
        ownerOf={(interval) => owners.get(interval)?.pod}
        selected={selection?.interval}
        onSelect={(interval) => onSelect({ interval, attempt: owners.get(interval), slot })}
      />
      <Endings attempts={attempts} viewport={viewport} />
    </div>
  );
}

/** `heldMs` is how long this slot held its gang up. */
export function SlotLane({ lane, heldMs, ...shared }: LaneProps & { lane: Lane; heldMs?: number }) {
  const [name, attempts] = [slotName(lane), lane.attempts.length];
  const rows = useMemo(() => rowsOf(lane), [lane]);
  return (
    <div class={heldMs ? "row lane culprit" : "row lane"}>
      <div class="label" title={name}>
        {name}
      </div>
      <div class="aside">
        {heldMs ? `held the gang up ${formatSpan(heldMs)}` : attempts > 1 && `${formatCount(attempts)} attempts`}
      </div>
      {rows.map((row) => (
        <Track key={row[0]?.uid} attempts={row} slot={name} {...shared} />
      ))}
    </div>
  );
}

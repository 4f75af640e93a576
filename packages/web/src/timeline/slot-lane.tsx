import { type DrawnAttempt, type Lane, type LostWork, lengthOf, type Period } from "@jobclock/engine";
import { useMemo } from "preact/hooks";
import { TROUBLE_PX_MIN } from "../limits.ts";
import { formatCount } from "../shell/numbers.ts";
import { formatSpan } from "../shell/time.ts";
import { lostPeriodsOf, rowsOf, signOf, slotName } from "./lanes.ts";
import { place } from "./segment-layout.ts";
import { Segments } from "./segments.tsx";
import type { Selection } from "./selection.ts";
import type { Viewport } from "./use-zoom.ts";

export interface LaneProps {
  viewport: Viewport;
  fairCounted: Period[];
  selection: Selection | undefined;
  onSelect(selection: Selection): void;
}

/** What was known of a slot at the time cursor. */
interface Known {
  untilMs: number;
  losses: Map<string, LostWork[]>;
}

type TrackProps = LaneProps & Known & { attempts: DrawnAttempt[]; slot: string };

const ENDING_PX = 18;

function Endings({ attempts, untilMs, viewport: { fromMs, toMs, xOf } }: TrackProps) {
  return attempts.flatMap(({ pod, ending, intervals }) => {
    const bornAtMs = intervals[0]?.fromMs ?? 0;
    const atMs = intervals.at(-1)?.toMs ?? 0;
    if (!ending || atMs > Math.min(toMs, untilMs) || xOf(atMs) - xOf(Math.max(fromMs, bornAtMs)) < ENDING_PX) return [];
    return (
      <span key={pod + atMs} class="ending" style={{ left: `${xOf(atMs)}px` }} role="img" aria-label={ending.reason}>
        {signOf(ending)}
      </span>
    );
  });
}

function Losses({ attempts, losses, viewport }: TrackProps) {
  return attempts
    .flatMap((attempt) => lostPeriodsOf(attempt, losses.get(attempt.pod) ?? []))
    .flatMap((period) => place(period, viewport, TROUBLE_PX_MIN) ?? [])
    .map(({ item, leftPx, widthPx }) => (
      <span
        key={item.toMs}
        class="loss lost-work"
        style={{ left: `${leftPx}px`, width: `${widthPx}px` }}
        role="img"
        aria-label={`up to ${formatSpan(lengthOf(item))} of work lost: ${item.loss.code}`}
      />
    ));
}

function Track(props: TrackProps) {
  const { attempts, slot, viewport, fairCounted, selection, onSelect } = props;
  const owners = useMemo(
    () => new Map(attempts.flatMap((attempt) => attempt.intervals.map((interval) => [interval, attempt] as const))),
    [attempts],
  );
  const hasSelection = attempts.some(({ pod }) => pod === selection?.attempt?.pod);
  return (
    <div class="track">
      <Segments
        intervals={[...owners.keys()]}
        {...{ viewport, fairCounted }}
        ownerOf={(interval) => owners.get(interval)?.pod}
        selectedMs={hasSelection ? selection?.interval.fromMs : undefined}
        onSelect={(interval) => onSelect({ interval, attempt: owners.get(interval), slot })}
      />
      <Losses {...props} />
      <Endings {...props} />
    </div>
  );
}

/** `heldMs` is how long this slot held its gang up. */
export function SlotLane({ lane, heldMs, ...shared }: LaneProps & Known & { lane: Lane; heldMs?: number }) {
  const name = slotName(lane);
  const attempts = lane.attempts.filter(({ fromMs }) => fromMs <= shared.untilMs).length;
  const rows = useMemo(() => rowsOf(lane), [lane]);
  return (
    <div class={heldMs ? "row lane culprit" : "row lane"}>
      <div class="label" title={name}>
        <bdi>{name}</bdi>
      </div>
      <div class="aside">
        {heldMs ? `held the gang up ${formatSpan(heldMs)}` : attempts > 1 && `${formatCount(attempts)} attempts`}
      </div>
      {rows.map((row, index) => (
        <Track key={index} attempts={row} slot={name} {...shared} />
      ))}
    </div>
  );
}

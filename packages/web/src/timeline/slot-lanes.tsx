import type { Lane, Ledger } from "@jobclock/engine";
import { useMemo } from "preact/hooks";
import { LANES_SHOWN_MAX } from "../limits.ts";
import { Pager, pageOf, Search } from "../shell/controls.tsx";
import { formatCount } from "../shell/numbers.ts";
import type { Routed } from "../shell/route.ts";
import { CensusBand } from "./census-band.tsx";
import { holdUpsOf, mostTroubledFirst, slotName } from "./lanes.ts";
import { type LaneProps, SlotLane } from "./slot-lane.tsx";

const mentions = (lane: Lane, text: string) =>
  slotName(lane).includes(text) || lane.attempts.some(({ pod, node }) => pod.includes(text) || node?.includes(text));

interface Props extends LaneProps, Routed {
  whole: Ledger;
  /** As it stood at the time cursor. Counts and blame come from this one. */
  ledger: Ledger;
  lanes: Lane[];
}

/** Every lane of a small workload. Of a large one: a band of all pods, and the lanes that explain the most. */
export function SlotLanes({ whole, ledger, lanes, params, setParams, ...shared }: Props) {
  const { slots: search = "" } = params;
  const many = lanes.length > LANES_SHOWN_MAX;
  // The order is that of the whole life, so that lanes hold still while the time cursor moves.
  const inOrder = useMemo(() => (many ? mostTroubledFirst(lanes, holdUpsOf(whole)) : lanes), [lanes, whole]);
  const found = useMemo(() => inOrder.filter((lane) => !many || mentions(lane, search.trim())), [inOrder, search]);
  const holdUps = useMemo(() => holdUpsOf(ledger), [ledger]);
  const losses = useMemo(() => Map.groupBy(ledger.lostWork, ({ pod }) => pod), [ledger]);
  const page = pageOf(found, Number(params.slotPage), LANES_SHOWN_MAX);
  return (
    <div class="lanes">
      {many && (
        <div class="row">
          <div class="label">all {formatCount(lanes.length)} slots</div>
          <CensusBand lanes={lanes} viewport={shared.viewport} />
        </div>
      )}
      {page.items.map((lane) => (
        <SlotLane
          key={slotName(lane)}
          lane={lane}
          heldMs={holdUps.get(slotName(lane))}
          untilMs={ledger.drawnToMs}
          losses={losses}
          {...shared}
        />
      ))}
      {many && (
        <nav aria-label="Slots">
          <Search
            label="Find a slot, pod or node"
            value={search}
            onChange={(slots) => setParams({ slots, slotPage: undefined })}
          />
          <span class="muted wide-only">Most troubled first</span>
          <Pager page={page} onPage={(number) => setParams({ slotPage: String(number) })} />
        </nav>
      )}
    </div>
  );
}

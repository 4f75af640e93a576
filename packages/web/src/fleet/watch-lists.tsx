import { workloadKey } from "@jobclock/engine";
import type { Standing, Subset, Watched } from "@jobclock/projections/fleet";
import { Card } from "../shell/controls.tsx";
import { formatCount } from "../shell/numbers.ts";
import { type SetParams, workloadHref } from "../shell/route.ts";
import { formatSpan, useTime } from "../shell/time.ts";

interface Props {
  standing: Standing;
  list: SetParams;
}

interface ListProps {
  title: string;
  subset: Subset;
  rows: Watched[];
  total: number;
  whenEmpty: string;
  list: SetParams;
  describe(row: Watched): { why: string; figure: string; note: string; alarming?: boolean };
}

function WatchList({ rows, total, list, title, subset, whenEmpty, describe }: ListProps) {
  const more = total > rows.length && (
    <button type="button" onClick={() => list({ show: subset })}>
      All {formatCount(total)}
    </button>
  );
  return (
    <Card title={title} class="watch-list" aside={more}>
      {!rows.length && <p class="nothing">{whenEmpty}</p>}
      {rows.map((row) => {
        const { why, figure, note, alarming } = describe(row);
        return (
          <a key={workloadKey(row)} href={workloadHref(row)}>
            <span>
              <b>{row.name}</b> <span class="muted">{row.namespace}</span>
            </span>
            <b class={alarming ? "bad" : ""}>{figure}</b>
            <span class="clipped muted" title={why}>
              {why}
            </span>
            <span class="muted">{note}</span>
          </a>
        );
      })}
    </Card>
  );
}

export const Stalled = ({ standing, list }: Props) => (
  <WatchList
    title="Stalled now"
    subset="stalled"
    rows={standing.longestStalled}
    total={standing.stalls}
    whenEmpty="No workload is known to be waiting for a place in the cluster."
    list={list}
    describe={({ stall, cause, drawnToMs }) => ({
      why: [cause, stall?.message ?? stall?.reason].filter(Boolean).join(" · "),
      figure: formatSpan(drawnToMs - (stall?.fromMs ?? drawnToMs)),
      note: stall?.surfacedAtMs === undefined ? "within grace" : "past grace",
      alarming: stall?.surfacedAtMs !== undefined,
    })}
  />
);

const HALF_DAY_MS = 12 * 3_600_000;

export function Deadlines({ standing, list }: Props) {
  const time = useTime();
  const describe = ({ deadline, state, drawnToMs }: Watched) => {
    const { clock, limitSeconds = 0, expiresAtMs = 0, atRisk } = deadline ?? {};
    const leftMs = expiresAtMs - drawnToMs;
    return {
      why: `${state} · ${clock} (${formatSpan(limitSeconds * 1000)})${atRisk ? ", half or more spent waiting" : ""}`,
      figure: leftMs > 0 ? `in ${formatSpan(leftMs)}` : "overdue",
      note: Math.abs(leftMs) < HALF_DAY_MS ? time.clock(expiresAtMs) : time.dateTime(expiresAtMs),
      alarming: atRisk,
    };
  };
  return (
    <WatchList
      title="Deadlines that will fire"
      subset="deadline"
      rows={standing.soonestDue}
      total={standing.deadlinesAhead}
      whenEmpty="No open workload is known to have a deadline that is counting."
      {...{ list, describe }}
    />
  );
}

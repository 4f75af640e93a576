import { workloadKey } from "@jobclock/engine";
import type { Summary } from "@jobclock/projections/summary";
import { sort } from "d3-array";
import { useMemo } from "preact/hooks";
import { LIST_LENGTH_MAX } from "../limits.ts";
import { Card } from "../shell/controls.tsx";
import { formatCount } from "../shell/numbers.ts";
import { type SetParams, workloadHref } from "../shell/route.ts";
import { formatSpan, useTime } from "../shell/time.ts";
import { SUBSETS, type Subset } from "./query.ts";

interface Props {
  rows: Summary[];
  query: SetParams;
}

interface ListProps extends Props {
  title: string;
  subset: Subset;
  whenEmpty: string;
  /** The lowest comes first. */
  rank(row: Summary): number;
  describe(row: Summary): { why: string; figure: string; note: string; alarming?: boolean };
}

function WatchList({ rows, query, title, subset, whenEmpty, rank, describe }: ListProps) {
  const found = useMemo(() => sort(rows.filter(SUBSETS[subset].test), rank), [rows]);
  const more = found.length > LIST_LENGTH_MAX && (
    <button type="button" onClick={() => query({ show: subset })}>
      All {formatCount(found.length)}
    </button>
  );
  return (
    <Card title={title} class="watch-list" aside={more}>
      {!found.length && <p class="nothing">{whenEmpty}</p>}
      {found.slice(0, LIST_LENGTH_MAX).map((row) => {
        const { why, figure, note, alarming } = describe(row);
        return (
          <a key={workloadKey(row)} href={workloadHref(row)}>
            <span class="clipped">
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

const stalledMsOf = ({ stall, drawnToMs }: Summary): number => drawnToMs - (stall?.fromMs ?? drawnToMs);

export const Stalled = (props: Props) => (
  <WatchList
    {...props}
    title="Stalled now"
    subset="stalled"
    whenEmpty="No workload is waiting for a place in the cluster."
    rank={(row) => -stalledMsOf(row)}
    describe={(row) => ({
      why: row.stall?.message ?? row.stall?.reason ?? "",
      figure: formatSpan(stalledMsOf(row)),
      note: row.stall?.surfacedAtMs === undefined ? "within grace" : "past grace",
      alarming: row.stall?.surfacedAtMs !== undefined,
    })}
  />
);

export function Deadlines(props: Props) {
  const time = useTime();
  const describe = ({ deadline, state, drawnToMs }: Summary) => {
    const { clock, limitSeconds = 0, expiresAtMs = 0, atRisk } = deadline ?? {};
    const leftMs = expiresAtMs - drawnToMs;
    return {
      why: `${state} · ${clock} (${formatSpan(limitSeconds * 1000)})${atRisk ? ", half or more spent waiting" : ""}`,
      figure: leftMs > 0 ? `in ${formatSpan(leftMs)}` : "overdue",
      note: Math.abs(leftMs) < 12 * 3_600_000 ? time.clock(expiresAtMs) : time.dateTime(expiresAtMs),
      alarming: atRisk,
    };
  };
  return (
    <WatchList
      {...props}
      title="Deadlines that will fire"
      subset="deadline"
      whenEmpty="No open workload has a deadline that is counting."
      rank={({ deadline }) => deadline?.expiresAtMs ?? 0}
      describe={describe}
    />
  );
}

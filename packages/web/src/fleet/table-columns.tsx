import { DEFAULT_CLUSTER } from "@jobclock/engine";
import type { Listed, SortKey } from "@jobclock/projections/fleet";
import { durationOrDash, hoursOrDash } from "@jobclock/projections/report";
import { isWait, sumOver } from "@jobclock/projections/summary";
import { workloadHref } from "../shell/route.ts";
import { SIDE_WORDS, Status } from "../shell/states.tsx";
import { formatSpan, type Time } from "../shell/time.ts";
import { Bar } from "./bar.tsx";
import type { Column } from "./grid.tsx";

const name = (row: Listed) => (
  <>
    <a href={workloadHref(row)}>{row.name}</a>
    <small>{[row.kind, row.namespace, ...(row.cluster === DEFAULT_CLUSTER ? [] : [row.cluster])].join(" · ")}</small>
  </>
);

const status = ({ state, outcome, reason, wasSpentWaiting }: Listed) => (
  <>
    <Status state={state} result={outcome?.result} />
    {wasSpentWaiting ? <small class="bad">deadline spent waiting</small> : <small>{reason}</small>}
  </>
);

const cause = ({ cause }: Listed) =>
  cause && (
    <>
      {cause.code} <small>{SIDE_WORDS[cause.side]}</small>
    </>
  );

/** Where time is unknown, a dash would say that there was no wait. */
function waited({ totalsMs }: Listed): string {
  const waitedMs = sumOver(totalsMs, isWait);
  return !waitedMs && totalsMs.unknown ? "unknown" : durationOrDash(waitedMs);
}

const idle = ({ gpuMs }: Listed): string => (!gpuMs.idle && gpuMs.unknown ? "unknown" : hoursOrDash(gpuMs.idle));

export const columnsIn = (time: Time): (Column<Listed> & { sort?: SortKey })[] => [
  { title: "Workload", kind: "name", sort: "name", cell: name },
  { title: "State", kind: "words", sort: "state", cell: status },
  { title: "Cause", kind: "words", cell: cause },
  {
    title: "Where its time went",
    kind: "ledger",
    cell: ({ totalsMs }) => <Bar totalsMs={totalsMs} fullMs={sumOver(totalsMs)} />,
  },
  { title: "In all", sort: "wall", cell: ({ totalsMs }) => formatSpan(sumOver(totalsMs)) },
  { title: "Waited", sort: "waited", cell: waited },
  { title: "Work lost", sort: "lost", cell: ({ lostWorkMs }) => durationOrDash(lostWorkMs) },
  { title: "Idle GPU-h", sort: "idle", cell: idle },
  { title: "Created", sort: "created", cell: ({ createdAtMs }) => <time>{time.dateTime(createdAtMs)}</time> },
];

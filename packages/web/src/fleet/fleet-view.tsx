import { aggregateSheets, isInWindow, sheetsOf, type Window } from "@jobclock/projections/aggregate";
import { useMemo } from "preact/hooks";
import { Choice } from "../shell/controls.tsx";
import { Notice } from "../shell/notices.tsx";
import { counted } from "../shell/numbers.ts";
import type { Params, SetParams } from "../shell/route.ts";
import { useTime } from "../shell/time.ts";
import { useTitle } from "../shell/use-title.ts";
import type { Fleet } from "../source/source.ts";
import { readDuration } from "../workload/policy.ts";
import { Costs } from "./costs.tsx";
import { SUBSETS } from "./query.ts";
import { ReportCard } from "./report-card.tsx";
import { Table } from "./table.tsx";
import { Tiles } from "./tiles.tsx";
import { TimeByState } from "./time-by-state.tsx";
import { Deadlines, Stalled } from "./watch-lists.tsx";

interface Props {
  fleet: Fleet;
  params: Params;
  setParams: SetParams;
}

/** The chosen rows and period, and their totals. */
function scopeOf({ rows: all, atMs, report }: Fleet, { namespace, last }: Params) {
  const sinceMs = report?.sinceMs ?? atMs - (readDuration(last).seconds ?? Infinity) * 1000;
  const window: Window = { sinceMs, untilMs: report?.untilMs };
  const rows = all.filter((row) => isInWindow(row, window) && (!namespace || row.namespace === namespace));
  const sheets = [...sheetsOf(rows)];
  const { total, covered = { fromMs: atMs, toMs: atMs } } = aggregateSheets(sheets, window, []);
  return { rows, window, sheets, total, covered };
}

function Filters({ fleet, params: { namespace = "", last = "" }, setParams }: Props) {
  const namespaces = useMemo(() => [...new Set(fleet.rows.map((row) => row.namespace))].sort(), [fleet.rows]);
  return (
    <div class="filters">
      <select
        aria-label="Namespace"
        value={namespace}
        onChange={(event) => setParams({ namespace: event.currentTarget.value, page: undefined })}
      >
        <option value="">All namespaces</option>
        {namespaces.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {!fleet.report && (
        <Choice
          label="Period"
          value={last}
          options={[
            ["1h", "Hour"],
            ["1d", "Day"],
            ["7d", "Week"],
            ["", "All"],
          ]}
          onChange={(chosen) => setParams({ last: chosen, page: undefined })}
        />
      )}
    </div>
  );
}

export function FleetView(props: Props) {
  const { fleet, params, setParams } = props;
  const time = useTime();
  useTitle("Fleet");
  const { rows, window, sheets, total, covered } = useMemo(
    () => scopeOf(fleet, params),
    [fleet.rows, params.namespace, params.last],
  );
  if (!fleet.rows.length) {
    return (
      <Notice title="No workloads">
        <p>
          {fleet.link === "snapshot"
            ? "The input holds no Job, or any other batch workload, that matches."
            : "A Job or any other batch workload will appear here as soon as it is created."}
        </p>
      </Notice>
    );
  }
  const isAnyDue = rows.some((row) => SUBSETS.stalled.test(row) || SUBSETS.deadline.test(row));
  const query = (changes: Params) => {
    setParams({ show: undefined, q: undefined, page: undefined, ...changes });
    document.querySelector(".workloads")?.scrollIntoView();
  };
  return (
    <>
      <header class="heading">
        <h1>Fleet</h1>
        <p class="muted">
          {counted(rows.length, "workload")} · {time.period(covered)}
          {fleet.loadOlder && (
            <>
              {" · older finished ones are left out "}
              <button type="button" onClick={fleet.loadOlder}>
                Load more
              </button>
            </>
          )}
        </p>
        <Filters {...props} />
      </header>
      <Tiles {...{ rows, total, query }} />
      {fleet.report && <ReportCard report={fleet.report} />}
      <div class="columns">
        {isAnyDue && <Stalled {...{ rows, query }} />}
        {isAnyDue && <Deadlines {...{ rows, query }} />}
        <TimeByState {...{ sheets, window, covered }} totalsMs={total.totalsMs} />
        <Costs {...{ sheets, window, params, setParams, query }} />
      </div>
      <Table {...{ rows, params, setParams }} defaultSort={fleet.link === "snapshot" ? "-waited" : "-created"} />
    </>
  );
}

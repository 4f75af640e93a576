import { STATES, workloadKey } from "@jobclock/engine";
import type { Figures, Row } from "@jobclock/projections/aggregate";
import { type Changed, type Report, readableOf } from "@jobclock/projections/report";
import { sumOver } from "@jobclock/projections/summary";
import { max } from "d3-array";
import { REPORT_ROWS_MAX } from "../limits.ts";
import { Card, Pager, pageOf } from "../shell/controls.tsx";
import { type Routed, workloadHref } from "../shell/route.ts";
import { formatSpan } from "../shell/time.ts";
import { Bar } from "./bar.tsx";
import { type Column, Grid } from "./grid.tsx";

type Line = Figures | Row;

const FATES: Record<Changed["fate"], string> = {
  spared: "spared",
  stoppedSooner: "stopped sooner",
  undecided: "cannot be known",
};

const IN_THE_BAR: string[] = [...STATES, "time"];

const nameOf = (line: Line): string => ("keys" in line ? line.keys.join(" · ") : "Total");

const Changes = ({ workloads }: { workloads: Changed[] }) => (
  <details>
    <summary>Open one of these workloads</summary>
    <ul>
      {workloads.map((one) => (
        <li key={workloadKey(one)}>
          <a href={workloadHref(one)}>
            {one.namespace}/{one.name}
          </a>{" "}
          {FATES[one.fate]}
        </li>
      ))}
    </ul>
  </details>
);

/** The sentences and the table of `jobclock report`. */
export function ReportCard({ report, params, setParams }: Routed & { report: Report }) {
  const { by, rows, total } = report;
  const { headlines, table, whatIf } = readableOf(report);
  const page = pageOf(rows, Number(params.reportPage), REPORT_ROWS_MAX);
  const fullMs = max(rows, ({ totalsMs }) => sumOver(totalsMs)) ?? 0;
  const columns: Column<Line>[] = [
    { title: by.join(" · "), kind: "name", cell: nameOf },
    {
      title: "where the time went",
      kind: "ledger",
      cell: (line) => line !== total && <Bar totalsMs={line.totalsMs} fullMs={fullMs} />,
    },
    { title: "time", cell: ({ totalsMs }) => formatSpan(sumOver(totalsMs)) },
    ...(table?.columns.slice(by.length).filter(({ title }) => !IN_THE_BAR.includes(title)) ?? []),
  ];
  const pager = <Pager page={page} onPage={(number) => setParams({ reportPage: String(number) })} />;
  return (
    <Card title={`Report by ${by.join(", ")}`} class="report" aside={pager}>
      <ul class="headlines">
        {headlines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {report.whatIf && (
        <div class="consequence">
          {whatIf.join(" ")}
          {report.whatIf.workloads.length > 0 && <Changes workloads={report.whatIf.workloads} />}
        </div>
      )}
      <Grid<Line> columns={columns} rows={page.items} keyOf={nameOf} total={total} />
    </Card>
  );
}

import type { Row as ReportRow } from "@jobclock/projections/aggregate";
import { describeWhatIf, type Report } from "@jobclock/projections/report";
import { sumOver } from "@jobclock/projections/summary";
import { useState } from "preact/hooks";
import { TABLE_ROWS_MAX } from "../limits.ts";
import { Card, Pager, pageOf } from "../shell/controls.tsx";
import { formatAmount, formatCount } from "../shell/numbers.ts";
import { formatSpan } from "../shell/time.ts";
import { Bar, partsOf } from "./bar.tsx";

const gpuHours = (ms: number) => formatAmount(ms / 3_600_000);

const FIGURES: [title: string, cell: (row: ReportRow) => string][] = [
  ["Time", ({ totalsMs }) => formatSpan(sumOver(totalsMs))],
  ["Workloads", ({ workloads }) => formatCount(workloads)],
  ["Wait p50", ({ waitP50Ms }) => formatSpan(waitP50Ms)],
  ["Wait p95", ({ waitP95Ms }) => formatSpan(waitP95Ms)],
  ["GPU-h used", ({ gpuMs }) => gpuHours(gpuMs.running)],
  ["GPU-h idle", ({ gpuMs }) => gpuHours(gpuMs.idle)],
  ["Deadline kills", ({ deadlineKills }) => formatCount(deadlineKills)],
  ["Spent waiting", ({ killsSpentWaiting }) => formatCount(killsSpentWaiting)],
];

const Row = ({ row }: { row: ReportRow }) => (
  <tr>
    <td class="name">
      <span class="clipped" title={row.keys.join(" · ")}>
        {row.keys.join(" · ")}
      </span>
    </td>
    <td class="ledger">
      <Bar parts={partsOf(row.totalsMs)} fullMs={sumOver(row.totalsMs)} />
    </td>
    {FIGURES.map(([title, cell]) => (
      <td key={title}>{cell(row)}</td>
    ))}
  </tr>
);

/** The table of `jobclock report`, as the command worked it out. */
export function ReportCard({ report: { by, rows, total, whatIf } }: { report: Report }) {
  const [wantedPage, setPage] = useState(1);
  const page = pageOf(rows, wantedPage, TABLE_ROWS_MAX);
  return (
    <Card title={`Report by ${by.join(", ")}`} class="report" aside={<Pager page={page} onPage={setPage} />}>
      {whatIf && <p class="consequence">{describeWhatIf(whatIf, total.workloads).join(" ")}</p>}
      <div class="scrolls">
        <table>
          <thead>
            <tr>
              <th class="name">{by.join(" · ")}</th>
              <th class="ledger">Where the time went</th>
              {FIGURES.map(([title]) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.items.map((row) => (
              <Row key={row.keys.join()} row={row} />
            ))}
          </tbody>
          <tfoot>
            <Row row={{ ...total, keys: ["Total"] }} />
          </tfoot>
        </table>
      </div>
    </Card>
  );
}

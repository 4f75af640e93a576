import { plural, STATES } from "@jobclock/engine";
import type { Row as ReportRow } from "@jobclock/projections/aggregate";
import { describeWhatIf, type Report, reportToJson } from "@jobclock/projections/report";
import { type Column, csvTable, durationOrDash, markdownTable, markdownText, textTable } from "../tables/index.ts";
import { printableJson } from "../terminal.ts";

const HOUR_MS = 3_600_000;

const figure = (title: string, cell: Column<ReportRow>["cell"]): Column<ReportRow> => ({ title, align: "right", cell });

const gpuHours = (gpuMs: number): string => (gpuMs ? (gpuMs / HOUR_MS).toFixed(gpuMs < 10 * HOUR_MS ? 2 : 0) : "-");

/** For people: a state in which no time was spent gets no column, and nor do GPUs where there are none. */
function readableColumns({ by, total }: Report): Column<ReportRow>[] {
  const states = STATES.filter((state) => total.totalsMs[state]);
  const { running, idle, unknown } = total.gpuMs;
  const gpus = [
    figure("GPU-h used", ({ gpuMs }) => gpuHours(gpuMs.running)),
    figure("GPU-h idle", ({ gpuMs }) => gpuHours(gpuMs.idle)),
    ...(unknown ? [figure("GPU-h unknown", ({ gpuMs }) => gpuHours(gpuMs.unknown))] : []),
  ];
  return [
    { title: by.join().replace(/^label:/, ""), cell: ({ keys }) => keys.join() },
    figure("workloads", ({ workloads }) => workloads),
    // A reason names its state, so a column for each state would be all but empty.
    ...(by.includes("reason")
      ? [figure("time", ({ totalsMs }) => durationOrDash(states.reduce((sum, state) => sum + totalsMs[state], 0)))]
      : states.map((state) => figure(state, ({ totalsMs }) => durationOrDash(totalsMs[state])))),
    figure("wait p50", ({ waitP50Ms }) => durationOrDash(waitP50Ms)),
    figure("wait p95", ({ waitP95Ms }) => durationOrDash(waitP95Ms)),
    ...(running + idle + unknown ? gpus : []),
    figure("kills", ({ deadlineKills }) => deadlineKills),
    figure("spent waiting", ({ killsSpentWaiting }) => killsSpentWaiting),
  ];
}

function readable(report: Report, table: typeof textTable, text: (sentence: string) => string): string {
  const { covered } = reportToJson(report);
  const { rows, total, whatIf } = report;
  if (!covered) return "No workload falls within this report.\n";
  const heading = `${plural(total.workloads, "workload")}, ${covered.from} to ${covered.to}\n`.replace(/\.\d+Z/g, "Z");
  const paragraphs = [heading, table(readableColumns(report), [...rows, { keys: ["(total)"], ...total }])];
  if (whatIf) paragraphs.push(`${describeWhatIf(whatIf, total.workloads).map(text).join("\n")}\n`);
  return paragraphs.join("\n");
}

/** For spreadsheets: always the same columns, plain numbers, and no total that a sum would count twice. */
function csv(report: Report): string {
  const { by, rows } = reportToJson(report);
  type Row = (typeof rows)[number];
  const columns: Column<Row>[] = [
    { title: by, cell: ({ key }) => key },
    { title: "workloads", cell: ({ workloads }) => workloads },
    ...STATES.map((state) => ({ title: `${state}_seconds`, cell: ({ seconds }: Row) => seconds[state] })),
    { title: "wait_p50_seconds", cell: ({ waitSeconds }) => waitSeconds.p50 },
    { title: "wait_p95_seconds", cell: ({ waitSeconds }) => waitSeconds.p95 },
    { title: "gpu_hours_used", cell: ({ gpuHours }) => gpuHours.used },
    { title: "gpu_hours_idle", cell: ({ gpuHours }) => gpuHours.idle },
    { title: "gpu_hours_unknown", cell: ({ gpuHours }) => gpuHours.unknown },
    { title: "deadline_kills", cell: ({ deadlineKills }) => deadlineKills },
    { title: "kills_spent_waiting", cell: ({ killsSpentWaiting }) => killsSpentWaiting },
  ];
  return csvTable(columns, rows);
}

export function formatReport(report: Report, as: { json?: boolean; csv?: boolean; markdown?: boolean }): string {
  if (as.json) return `${printableJson(reportToJson(report), 2)}\n`;
  if (as.csv) return csv(report);
  return as.markdown ? readable(report, markdownTable, markdownText) : readable(report, textTable, String);
}

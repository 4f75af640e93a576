import { formatInstant, plural, STATES } from "@jobclock/engine";
import { type Figures, goodputOf, inTimeShareOf, type Row } from "../aggregate/index.ts";
import { sumOver } from "../summary/index.ts";
import { type Column, durationOrDash } from "../tables/index.ts";
import { earlierIn } from "./compare.ts";
import { headlinesOf, wasteMsOf } from "./headlines.ts";
import { currencyOf, moneyOf } from "./money.ts";
import type { Report } from "./report.ts";
import { describeWhatIf } from "./what-if.ts";
import { formatHours, formatMoney, formatPercent } from "./words.ts";

export type { Column };

export interface Table<Item> {
  columns: Column<Item>[];
  rows: Item[];
}

type Line = Figures | Row;

const figure = (title: string, cell: Column<Line>["cell"]): Column<Line> => ({ title, align: "right", cell });

export const hoursOrDash = (ms: number): string => (ms ? formatHours(ms) : "-");
const percentOrDash = (share: number | undefined): string => (share === undefined ? "-" : formatPercent(share));

const keyColumns = ({ by }: Report): Column<Line>[] =>
  by.map((key, at) => ({
    title: key.replace(/^label:/, ""),
    cell: (line) => ("keys" in line ? line.keys[at] : at ? "" : "(total)"),
  }));

/** A column is left out if its total is zero. */
function optionalColumns(report: Report, columns: [string, (line: Line) => number, (amount: number) => string][]) {
  return columns
    .filter(([, amountOf]) => amountOf(report.total))
    .map(([title, amountOf, format]) => figure(title, (line) => format(amountOf(line))));
}

/** A reason or a cause all but names its state: a column for each state would be empty, and goodput all or nothing. */
const isOneState = ({ by }: Report): boolean => by.some((key) => key === "reason" || key === "cause" || key === "side");

function timeColumns(report: Report): Column<Line>[] {
  const states = STATES.map((state): [string, (line: Line) => number, typeof durationOrDash] => [
    state,
    ({ totalsMs }) => totalsMs[state],
    durationOrDash,
  ]);
  return [
    ...(isOneState(report)
      ? [figure("time", ({ totalsMs }) => durationOrDash(sumOver(totalsMs)))]
      : optionalColumns(report, states)),
    ...optionalColumns(report, [["lost work", ({ lostWorkMs }) => lostWorkMs, durationOrDash]]),
    figure("wait p50", ({ waitP50Ms }) => durationOrDash(waitP50Ms)),
    figure("wait p95", ({ waitP95Ms }) => durationOrDash(waitP95Ms)),
  ];
}

function deviceColumns(report: Report): Column<Line>[] {
  const { total, prices } = report;
  if (!total.devices.length) return [];
  const money = (amount: number) => (amount ? formatMoney(amount, currencyOf(prices ?? [])) : "-");
  return [
    figure("GPU-h kept", ({ gpuMs }) => hoursOrDash(gpuMs.running - gpuMs.lost)),
    figure("GPU-h lost", ({ gpuMs }) => hoursOrDash(gpuMs.lost)),
    figure("GPU-h idle", ({ gpuMs }) => hoursOrDash(gpuMs.idle)),
    ...optionalColumns(report, [["GPU-h unknown", ({ gpuMs }) => gpuMs.unknown, hoursOrDash]]),
    ...(isOneState(report) ? [] : [figure("goodput", (line) => percentOrDash(goodputOf(line)))]),
    ...(prices ? (["held", "lost", "idle"] as const) : []).map((use) =>
      figure(use === "held" ? "cost" : `cost ${use}`, (line) => money(moneyOf(line, prices ?? [])[use])),
    ),
  ];
}

function comparisonColumns(report: Report): Column<Line>[] {
  if (!report.previous) return [];
  const earlierOf = earlierIn(report.previous);
  const hasDevices = report.total.devices.length > 0;
  const wasteOf = (figures: Figures | undefined) => (figures ? wasteMsOf(figures, report) : 0);
  const format = hasDevices ? hoursOrDash : durationOrDash;
  const change = (line: Line) => {
    const ratio = wasteOf(line) / wasteOf(earlierOf(line));
    return Number.isFinite(ratio) ? `${ratio < 1 ? "-" : "+"}${Math.round(Math.abs(ratio - 1) * 100)}%` : "-";
  };
  const goodputBefore = (line: Line) => percentOrDash(earlierOf(line) && goodputOf(earlierOf(line) as Figures));
  return [
    figure(hasDevices ? "GPU-h wasted" : "wasted", (line) => format(wasteOf(line))),
    figure("before", (line) => format(wasteOf(earlierOf(line)))),
    figure("change", change),
    ...(hasDevices ? [figure("goodput before", goodputBefore)] : []),
  ];
}

/** For people: what comes before the table, the table with its total, and what follows. */
export function readableOf(report: Report): {
  heading: string;
  headlines: string[];
  table?: Table<Line>;
  whatIf: string[];
} {
  const { rows, total, covered, whatIf, sloSeconds } = report;
  if (!covered) return { heading: "No workload falls within this report.", headlines: [], whatIf: [] };
  const period = `${formatInstant(covered.fromMs)} to ${formatInstant(covered.toMs)}`.replace(/\.\d+Z/g, "Z");
  const columns = [
    ...keyColumns(report),
    figure("workloads", ({ workloads }) => workloads),
    ...timeColumns(report),
    ...(sloSeconds === undefined ? [] : [figure("in SLO", (line) => percentOrDash(inTimeShareOf(line)))]),
    ...deviceColumns(report),
    ...optionalColumns(report, [
      ["failures", ({ failures }) => failures, String],
      ["retries", ({ retries }) => retries, String],
      ["preempted", ({ preemptions }) => preemptions, String],
    ]),
    figure("kills", ({ deadlineKills }) => deadlineKills),
    figure("spent waiting", ({ killsSpentWaiting }) => killsSpentWaiting),
    ...comparisonColumns(report),
  ];
  return {
    heading: `${plural(total.workloads, "workload")}, ${period}`,
    headlines: headlinesOf(report),
    table: { columns, rows: [...rows, total] },
    whatIf: whatIf ? describeWhatIf(whatIf, total.workloads) : [],
  };
}

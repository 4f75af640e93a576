import { DEFAULT_CLUSTER, formatInstant, formatMs, type Ledger, lengthOf, plural, STATES } from "@jobclock/engine";
import { adviceFor, gpuSecondsOf, verdictOf } from "@jobclock/projections";
import {
  CAUSE_COLUMNS,
  clockColumns,
  codesOf,
  fleetColumns,
  intervalColumns,
  lossColumns,
  quoteOf,
  SLOT_COLUMNS,
  tellingLossesOf,
} from "@jobclock/projections/audit-tables";
import { type Column, textTable } from "@jobclock/projections/tables";
import { printable } from "../terminal.ts";
import { barOf, GLYPHS, type Style, wrap } from "./style.ts";

const INTERVALS_SHOWN_MAX = 30;
const SLOTS_SHOWN_MAX = 12;
const FLEET_BAR_CELLS = 20;

const SIDES = { workload: "on the workload's side", cluster: "on the cluster's side", unknown: "side unknown" };

const linesOf = <Row>(columns: Column<Row>[], rows: Row[]): string[] => textTable(columns, rows).trimEnd().split("\n");

/** The `count` that weigh most, in their own order. */
function heaviest<Item>(items: Item[], count: number, weightOf: (item: Item) => number): Item[] {
  const kept = new Set(items.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, count));
  return items.filter((item) => kept.has(item));
}

const leftOut = (count: number, noun: string): string[] =>
  count ? [`and ${plural(count, noun)}, which --json and --html show`] : [];

export function titleOf({ kind, namespace, name, cluster, owner, queue }: Ledger): string {
  const about = [
    cluster !== DEFAULT_CLUSTER && `cluster ${cluster}`,
    owner && `of ${owner.kind} ${owner.name}`,
    queue && `queue ${queue}`,
  ].filter(Boolean);
  return printable(`${kind} ${namespace}/${name}${about.length ? ` (${about.join(", ")})` : ""}`);
}

function picture(ledger: Ledger, style: Style): string[] {
  const { totalsMs, createdAtMs, drawnToMs } = ledger;
  if (drawnToMs === createdAtMs) return [];
  const states = STATES.filter((state) => totalsMs[state]).sort((a, b) => totalsMs[b] - totalsMs[a]);
  const legend = states.map((state) => `${style.of(state)(GLYPHS[state])} ${state} ${formatMs(totalsMs[state])}`);
  return [barOf(ledger, style.width - 4, style), legend.join("   ")];
}

/** A table's rows, each with a sentence beneath it from the column `under` on. */
function annotated<Row>(
  columns: Column<Row>[],
  rows: Row[],
  under: string,
  style: Style,
  noteOf: (row: Row) => string,
): string[][] {
  const [header = "", ...lines] = linesOf(columns, rows);
  const indent = " ".repeat(header.indexOf(under));
  return rows.map((row, index) => [lines[index] ?? "", ...wrap(printable(noteOf(row)), style.width - 2, indent)]);
}

function timeline(ledger: Ledger, style: Style): string[] {
  const shown = heaviest(ledger.intervals, INTERVALS_SHOWN_MAX, lengthOf);
  const rows = annotated(intervalColumns(ledger), shown, "state", style, (interval) => quoteOf(ledger, interval));
  const lines = shown.flatMap(({ state }, index) => {
    const [row = "", ...quote] = rows[index] ?? [];
    return [row.replace(state, style.of(state)), ...quote.map(style.dim)];
  });
  return [...lines, ...leftOut(ledger.intervals.length - shown.length, "shorter interval")];
}

const causes = (ledger: Ledger, style: Style): string[] =>
  annotated(
    CAUSE_COLUMNS.with(2, { title: "", cell: ({ side }) => SIDES[side] }),
    ledger.causes,
    "cause",
    style,
    ({ message }) => message,
  ).flat();

function losses(ledger: Ledger, style: Style): string[] {
  const all = tellingLossesOf(ledger);
  const shown = heaviest(all, SLOTS_SHOWN_MAX, ({ ms }) => ms);
  const rows = annotated(lossColumns(ledger), shown, "lost to", style, ({ when }) => `when ${when}`);
  return [...rows.flat(), ...leftOut(all.length - shown.length, "shorter attempt")];
}

function slots({ slots, intervals }: Ledger): string[] {
  const culprits = new Set(intervals.map(({ heldUpBy }) => heldUpBy));
  const shown = heaviest(slots, SLOTS_SHOWN_MAX, (slot) =>
    culprits.has(`${slot.role}/${slot.index}`) ? 1e9 : slot.attempts,
  );
  return shown.length ? [...linesOf(SLOT_COLUMNS, shown), ...leftOut(slots.length - shown.length, "more slot")] : [];
}

export const accelerators = (ledger: Ledger): string[] =>
  Object.entries(gpuSecondsOf(ledger)).map(([resource, { running, idle, unknown, lost }]) => {
    const uses = `${Math.round(running)} running${lost ? ` (up to ${Math.round(lost)} lost)` : ""}, ${Math.round(idle)} idle`;
    return `${printable(resource)}: ${uses}${unknown ? `, ${Math.round(unknown)} unknown` : ""}`;
  });

/** One workload in full, the verdict first. */
export function detailText(ledger: Ledger, style: Style): string {
  const width = style.width - 2;
  const findings = ledger.findings.flatMap(({ code, message }) => wrap(printable(`${code}: ${message}`), width, "- "));
  const advice = adviceFor(ledger).flatMap(({ text, command }) => [
    ...wrap(printable(text), width, "- "),
    ...(command ? [`    ${command}`] : []),
  ]);
  const sections: [title: string, lines: string[]][] = [
    ["", picture(ledger, style)],
    [`Timeline (${formatInstant(ledger.createdAtMs).slice(0, 10)}, UTC)`, timeline(ledger, style)],
    ["Why it waited", causes(ledger, style)],
    ["Lost work, at most", losses(ledger, style)],
    ["Clocks", linesOf(clockColumns(ledger), ledger.clocks)],
    ["Slots", slots(ledger)],
    ["GPU-seconds", accelerators(ledger)],
    ["Findings", findings],
    ["What to do next", advice],
  ];
  const head = [titleOf(ledger), ...wrap(printable(verdictOf(ledger)), style.width).map(style.bold)];
  const body = sections
    .filter(([, lines]) => lines.length)
    .flatMap(([title, lines]) => ["", ...(title ? [style.bold(title)] : []), ...lines.map((line) => `  ${line}`)]);
  return `${[...head, ...body].join("\n")}\n`;
}

export function headlineOf(ledgers: Ledger[]): string {
  const count = (isMeant: (ledger: Ledger) => unknown) => ledgers.filter(isMeant).length;
  const counts = {
    open: count(({ state }) => state !== "ended"),
    "blocked now": count(({ state }) => state === "blocked"),
    "killed by a deadline": count(({ outcome }) => outcome?.killedBy),
    "with a deadline spent waiting": count(({ findings }) =>
      findings.some(({ code }) => code === "deadline-spent-waiting"),
    ),
  };
  const parts = Object.entries(counts).flatMap(([words, number]) => (number ? `${number} ${words}` : []));
  return `${plural(ledgers.length, "workload")}${parts.length ? `: ${parts.join(", ")}` : ""}.`;
}

/** A line for each workload, in the order given. */
export function fleetText(ledgers: Ledger[], style: Style): string {
  const [header = "", ...rows] = linesOf(fleetColumns(ledgers), ledgers);
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), header.length);
  const lines = ledgers.map((ledger, index) =>
    `${rows[index]?.padEnd(width)}  ${barOf(ledger, FLEET_BAR_CELLS, style)}  ${codesOf(ledger)}`.trimEnd(),
  );
  const states = STATES.filter((state) => ledgers.some(({ totalsMs }) => totalsMs[state]));
  const legend = states.map((state) => `${style.of(state)(GLYPHS[state])} ${state}`).join("  ");
  const titles = style.dim(`${header.padEnd(width)}  ${"ledger".padEnd(FLEET_BAR_CELLS)}  findings`);
  const hint = "Worst first. Add --workload NAME for the whole story of one.";
  return `${[style.bold(headlineOf(ledgers)), "", titles, ...lines, "", legend, hint].join("\n")}\n`;
}

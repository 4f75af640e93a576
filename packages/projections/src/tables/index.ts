// Tables as text, for a terminal or for Markdown.
import { formatMs } from "@jobclock/engine";

/** `Item` is a row, of any shape. Every writer treats titles and cells as text from a cluster. */
export interface Column<Item> {
  title: string;
  align?: "right";
  cell(item: Item): string | number | undefined;
}

export const durationOrDash = (ms: number | undefined): string => (ms ? formatMs(ms) : "-");

/** Text from a cluster as one harmless line: no control characters, and none that reorder what follows. */
export const printable = (text: string): string =>
  text
    .trim()
    .replace(/\s*[\t\n\r\u2028\u2029]\s*/g, " ")
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");

type Cell = ReturnType<Column<unknown>["cell"]>;

export const textOf = (cell: Cell): string => printable(String(cell ?? ""));

export function gridOf<R>(columns: Column<R>[], rows: Iterable<R>, write: (cell: Cell) => string): string[][] {
  const body = Array.from(rows, (row) => columns.map(({ cell }) => write(cell(row))));
  return [columns.map(({ title }) => write(title)), ...body];
}

function aligned<R>(columns: Column<R>[], grid: string[][]): string[][] {
  const widths = columns.map((_, at) => grid.reduce((width, line) => Math.max(width, line[at]?.length ?? 0), 0));
  const pad = (text: string, at: number) =>
    columns[at]?.align === "right" ? text.padStart(widths[at] ?? 0) : text.padEnd(widths[at] ?? 0);
  return grid.map((line) => line.map(pad));
}

/** Aligned columns for a terminal. */
export const textTable = <R>(columns: Column<R>[], rows: Iterable<R>): string =>
  aligned(columns, gridOf(columns, rows, textOf))
    .map((line) => `${line.join("  ").trimEnd()}\n`)
    .join("");

/** Text that Markdown shows as it is: no markup, HTML, entity, link, mention or end of a cell. */
export const markdownText = (text: string): string =>
  printable(text)
    .replace(/[\\`*_[\]<>|~&$#]/g, "\\$&")
    // GitHub makes links and mentions of these even when they are escaped, but not across a word joiner.
    .replace(/@|:(?=\/\/)|www(?=\.)/gi, "$&&#8288;");

export function markdownTable<R>(columns: Column<R>[], rows: Iterable<R>): string {
  const [titles = [], ...body] = gridOf(columns, rows, (cell) => markdownText(String(cell ?? "")));
  const rule = columns.map(({ align }) => (align === "right" ? "--:" : "---"));
  return [titles, rule, ...body].map((line) => `| ${line.join(" | ")} |\n`).join("");
}

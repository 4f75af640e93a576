import { lengthOf, type Period } from "@jobclock/engine";
import type { Aggregate, Figures, Row } from "../aggregate/index.ts";
import { UNCOVERED_SHARE_MAX } from "./limits.ts";

/** The same report for the window before. */
export interface Previous extends Aggregate {
  window: Period;
  /** How many calendar months it is, or 0 if it is no whole number of them. */
  months: number;
}

/** Counted from the year 0. Undefined for an instant that starts no month in UTC. */
function monthStartingAt(ms: number): number | undefined {
  const date = new Date(ms);
  const month = date.getUTCFullYear() * 12 + date.getUTCMonth();
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth()) === ms ? month : undefined;
}

/** Whole months follow whole months, though those differ in length. */
export function windowBefore(window: Period): Pick<Previous, "window" | "months"> {
  const first = monthStartingAt(window.fromMs);
  const last = monthStartingAt(window.toMs);
  const months = first === undefined || last === undefined ? 0 : last - first;
  const start = new Date(window.fromMs);
  const fromMs = months ? start.setUTCMonth(start.getUTCMonth() - months) : window.fromMs - lengthOf(window);
  return { window: { fromMs, toMs: window.fromMs }, months };
}

/** If the input begins well inside the earlier window, a rise may only show that recording began. */
export const isCovered = ({ window, covered }: Previous): boolean =>
  covered !== undefined && covered.fromMs - window.fromMs <= lengthOf(window) * UNCOVERED_SHARE_MAX;

/** Finds the earlier figures of a row, or of the total. */
export function earlierIn(previous: Previous | undefined): (figures: Figures | Row) => Figures | undefined {
  const rows = new Map(previous?.rows.map((row) => [row.keys.join("\0"), row]));
  return (figures) => ("keys" in figures ? rows.get(figures.keys.join("\0")) : previous?.total);
}

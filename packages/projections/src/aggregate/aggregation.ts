import { compareText, type Period } from "@jobclock/engine";
import { calendarOf, type Key, periodOf, type Sheet, sheetsOf, type Window } from "../sheet/index.ts";
import { isLostTime, type Summary, sumOver } from "../summary/index.ts";
import type { Figures } from "./figures.ts";
import { type Row, Rows } from "./rows.ts";
import { Scan } from "./scan.ts";

export interface Aggregate {
  /** In the order of time, if a key is about time. Then by lost time and lost work, the most first. */
  rows: Row[];
  total: Figures;
  /** The part of the window in which there were workloads. */
  covered?: Period;
}

export interface AggregateOptions extends Window {
  /** Counts the workloads that started within this time. */
  sloSeconds?: number;
}

/** Adds sheets up, and keeps none of them. At most one key may be about time. */
export class Aggregation {
  readonly #window: Period;
  readonly #sloMs: number | undefined;
  readonly #timeAt: number;
  readonly #rows: Rows;

  constructor(options: AggregateOptions, by: Key[]) {
    this.#window = periodOf(options);
    this.#sloMs = options.sloSeconds === undefined ? undefined : options.sloSeconds * 1000;
    this.#timeAt = by.findIndex(calendarOf);
    this.#rows = new Rows(by);
  }

  add(sheet: Sheet): void {
    new Scan(sheet, this.#rows, this.#window).run(this.#sloMs);
  }

  result(): Aggregate {
    const { rows, total, lives } = this.#rows.finish();
    const ranked = rows.map((row) => ({
      row,
      time: row.keys[this.#timeAt] ?? "",
      lostMs: sumOver(row.totalsMs, isLostTime) + row.lostWorkMs,
      name: row.keys.join("\0"),
    }));
    ranked.sort((a, b) => compareText(a.time, b.time) || b.lostMs - a.lostMs || compareText(a.name, b.name));
    const covered = {
      fromMs: Math.max(lives.fromMs, this.#window.fromMs),
      toMs: Math.min(lives.toMs, this.#window.toMs),
    };
    return { rows: ranked.map(({ row }) => row), total, covered: total.workloads ? covered : undefined };
  }
}

/** For several aggregates of the same workloads, lay them out once: `[...sheetsOf(summaries)]`. */
export function aggregateSheets(sheets: Iterable<Sheet>, window: AggregateOptions, by: Key[]): Aggregate {
  const aggregation = new Aggregation(window, by);
  for (const sheet of sheets) aggregation.add(sheet);
  return aggregation.result();
}

/**
 * Sums workloads up in one pass. The report, the page and the metrics all get their figures here.
 *
 * @example aggregate(summaries, { sinceMs }, ["namespace", "cause"]).rows[0]
 */
export const aggregate = (summaries: Iterable<Summary>, window: AggregateOptions, by: Key[]): Aggregate =>
  aggregateSheets(sheetsOf(summaries), window, by);

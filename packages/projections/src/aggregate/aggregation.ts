import { compareText, type Period, STATES, UserError } from "@jobclock/engine";
import { isLostTime, isWait, type Summary, sumOver } from "../summary/index.ts";
import { type Figures, Sums } from "./figures.ts";
import { type Calendar, calendarOf, isPieceKey, isWorkloadKey, type Key } from "./keys.ts";
import { STEPS_MAX } from "./limits.ts";
import { FIRST_COUNT_PLACE, MEASURES, weighed } from "./measures.ts";
import { type Branch, Dictionary, Rows } from "./rows.ts";
import { type Sheet, sheetsOf, type WordColumn } from "./sheet.ts";
import { holds, periodOf, touches, type Window } from "./window.ts";

export interface Row extends Figures {
  /** One name for each key: of an object, a UTC date, `state/reason`, a code, or `(none)`. */
  keys: string[];
}

export interface Aggregate {
  /** In the order of time, if a key is about time. Then by lost time, the most first. */
  rows: Row[];
  total: Figures;
  /** The part of the window in which there were workloads. */
  covered?: Period;
}

const IS_WAIT = Uint8Array.from(MEASURES, (_, at) => Number(at < STATES.length && isWait(STATES[at] ?? "unknown")));

/** One key's column, and the number that the aggregation has for each of the sheet's codes. */
interface Level {
  codes: Int32Array;
  numbers: Int32Array;
}

function descend(from: Branch, levels: Level[], at: number): Branch {
  let branch = from;
  for (let depth = 0; depth < levels.length; depth++) {
    const { codes, numbers } = levels[depth] as Level;
    branch = branch.child(numbers[codes[at] as number] as number);
  }
  return branch;
}

/** Adds sheets up, and keeps none of them. */
export class Aggregation {
  readonly #window: Period;
  readonly #by: Key[];
  readonly #dictionaries = new Map<Key, Dictionary>();
  readonly #timeKey: Key | undefined;
  readonly #calendar: Calendar | undefined;
  readonly #steps = new Map<number, number>();
  readonly #rows = new Rows();
  readonly #total = new Sums();
  readonly #lives = { fromMs: Infinity, toMs: -Infinity };
  #serial = 0;

  /** At most one key may be about time. */
  constructor(window: Window, by: Key[]) {
    this.#window = periodOf(window);
    this.#by = by;
    this.#timeKey = by.find(calendarOf);
    this.#calendar = calendarOf(this.#timeKey ?? "");
    for (const key of by) this.#dictionaries.set(key, new Dictionary());
  }

  add(sheet: Sheet): void {
    const window = this.#window;
    const createdAt = sheet.numbers("createdAtMs");
    const lives = sheet.numbers("lifeMs");
    const counts = sheet.numbers("pieces");
    const measures = sheet.numbers("measure");
    const wholes = sheet.numbers("whole");
    const outer = this.#by.filter(isWorkloadKey).map((key) => this.#levelOf(sheet, key));
    const inner = this.#by.filter(isPieceKey).map((key) => this.#levelOf(sheet, key));
    const stepMs = this.#calendar?.stepMs;

    for (let workload = 0, end = 0; workload < createdAt.length; workload++) {
      const first = end;
      end += counts[workload] as number;
      const fromMs = createdAt[workload] as number;
      const toMs = fromMs + (lives[workload] as number);
      if (!touches(window, fromMs, toMs)) continue;
      this.#total.touch(++this.#serial);
      this.#lives.fromMs = Math.min(this.#lives.fromMs, fromMs);
      this.#lives.toMs = Math.max(this.#lives.toMs, toMs);

      const branch = descend(this.#rows.root, outer, workload);
      const isInOneStep = !stepMs || Math.floor(fromMs / stepMs) === Math.floor(toMs / stepMs);
      if (!(isInOneStep && window.fromMs <= fromMs && toMs < window.toMs)) {
        this.#addCut(sheet, branch, inner, { fromMs, toMs }, first, end);
        continue;
      }
      const step = this.#stepAt(branch, fromMs);
      for (let at = first; at < end; at++) {
        this.#addTo(descend(step, inner, at), measures[at] as number, wholes[at] as number);
      }
    }
  }

  result(): Aggregate {
    const { leaves } = this.#rows;
    const timeKeys = this.#timeKey ? [this.#timeKey] : [];
    const levels = [...this.#by.filter(isWorkloadKey), ...timeKeys, ...this.#by.filter(isPieceKey)];
    const readers = this.#by.map((key) => ({ depth: levels.indexOf(key), names: this.#dictionaries.get(key)?.names }));
    const timeAt = this.#by.indexOf(this.#timeKey as Key);
    const ranked = leaves.map((leaf) => {
      const path = leaf.path();
      const keys = readers.map(({ depth, names }) => names?.[path[depth] as number] as string);
      const row = { keys, ...(leaf.sums as Sums).figures() };
      return { row, time: keys[timeAt] ?? "", lostMs: sumOver(row.totalsMs, isLostTime), name: keys.join("\0") };
    });
    ranked.sort((a, b) => compareText(a.time, b.time) || b.lostMs - a.lostMs || compareText(a.name, b.name));
    this.#total.sumUp(leaves.map(({ sums }) => sums as Sums));
    const covered = {
      fromMs: Math.max(this.#lives.fromMs, this.#window.fromMs),
      toMs: Math.min(this.#lives.toMs, this.#window.toMs),
    };
    return {
      rows: ranked.map(({ row }) => row),
      total: this.#total.figures(),
      covered: leaves.length ? covered : undefined,
    };
  }

  /** Adds a workload that crosses an edge of the window, or of a step. */
  #addCut(sheet: Sheet, branch: Branch, inner: Level[], life: Period, first: number, end: number): void {
    const window = this.#window;
    const stepMs = this.#calendar?.stepMs;
    const measures = sheet.numbers("measure");
    const offsets = sheet.numbers("offsetMs");
    const lengths = sheet.numbers("lengthMs");
    const lows = sheet.numbers("low");
    const highs = sheet.numbers("high");
    const onlyEndsInside = life.toMs <= window.fromMs || life.toMs === life.fromMs;

    for (let at = first; at < end; at++) {
      const measure = measures[at] as number;
      const startMs = life.fromMs + (offsets[at] as number);
      const endMs = startMs + (lengths[at] as number);
      const add = (atMs: number, amount: number) =>
        this.#addTo(descend(this.#stepAt(branch, atMs), inner, at), measure, amount);
      if (measure >= FIRST_COUNT_PLACE && holds(window, startMs)) add(startMs, highs[at] as number);
      if (onlyEndsInside && measure < STATES.length && endMs === life.toMs) add(endMs, 0);

      // Weighing from the piece's start makes the parts on both sides of any edge add up to the whole.
      const upTo = (ms: number) => weighed(ms - startMs, lows[at] as number, highs[at] as number);
      const lastMs = Math.min(endMs, window.toMs);
      for (let fromMs = Math.max(startMs, window.fromMs); fromMs < lastMs; ) {
        const toMs = stepMs ? Math.min(lastMs, (Math.floor(fromMs / stepMs) + 1) * stepMs) : lastMs;
        add(fromMs, upTo(toMs) - upTo(fromMs));
        fromMs = toMs;
      }
    }
  }

  #addTo(leaf: Branch, measure: number, amount: number): void {
    const sums = leaf.sums ?? this.#rows.open(leaf);
    sums.touch(this.#serial);
    (sums.amounts[measure] as number) += amount;
    if (!IS_WAIT[measure]) return;
    sums.addWait(this.#serial, amount);
    this.#total.addWait(this.#serial, amount);
  }

  #stepAt(branch: Branch, atMs: number): Branch {
    if (!this.#calendar) return branch;
    const { stepMs, nameAt } = this.#calendar;
    const step = Math.floor(atMs / stepMs);
    let number = this.#steps.get(step);
    if (number === undefined) {
      number = (this.#dictionaries.get(this.#timeKey as Key) as Dictionary).numberOf(nameAt(step * stepMs));
      this.#steps.set(step, number);
      if (number >= STEPS_MAX) throw new UserError(`${this.#timeKey} gives over ${STEPS_MAX} steps: take longer ones`);
    }
    return branch.child(number);
  }

  #levelOf(sheet: Sheet, key: Key & WordColumn): Level {
    const { names, codes } = sheet.words(key);
    const dictionary = this.#dictionaries.get(key) as Dictionary;
    return { codes, numbers: new Int32Array(names.map((name) => dictionary.numberOf(name))) };
  }
}

/** For several aggregates of the same workloads, lay them out once: `[...sheetsOf(summaries)]`. */
export function aggregateSheets(sheets: Iterable<Sheet>, window: Window, by: Key[]): Aggregate {
  const aggregation = new Aggregation(window, by);
  for (const sheet of sheets) aggregation.add(sheet);
  return aggregation.result();
}

/**
 * Sums workloads up in one pass. The report, the page and the metrics all get their figures here.
 *
 * @example aggregate(summaries, { sinceMs }, ["namespace", "cause"]).rows[0]
 */
export const aggregate = (summaries: Iterable<Summary>, window: Window, by: Key[]): Aggregate =>
  aggregateSheets(sheetsOf(summaries), window, by);

import { compareText, getOrAdd, type Period, UserError } from "@jobclock/engine";
import {
  type Calendar,
  calendarOf,
  isPieceKey,
  isWorkloadKey,
  type Key,
  type Measure,
  measureIn,
  type Numbers,
  type PieceKey,
  type Sheet,
  type WorkloadKey,
} from "../sheet/index.ts";
import { Branch } from "./branch.ts";
import type { Figures } from "./figures.ts";
import { ROWS_MAX, STEPS_MAX } from "./limits.ts";
import { type Start, Sums } from "./sums.ts";

export interface Row extends Figures {
  /** One name for each key: of an object, a UTC date, `state/reason`, a code, or `(none)`. */
  keys: string[];
}

/** One key's column, and the number that the rows have for each of the sheet's codes. */
export interface Level {
  codes: Numbers;
  numbers: Int32Array;
}

/** Numbers the names of one key, which each sheet codes in its own way. */
class Dictionary {
  readonly names: string[] = [];
  readonly #numbers = new Map<string, number>();

  numberOf(name: string): number {
    const known = this.#numbers.get(name);
    if (known !== undefined) return known;
    this.#numbers.set(name, this.names.length);
    return this.names.push(name) - 1;
  }
}

export class Rows {
  readonly root = new Branch();
  readonly #total = new Sums();
  readonly workloadKeys: WorkloadKey[];
  readonly pieceKeys: PieceKey[];
  /** Zero if no key is about time. */
  readonly stepMs: number;
  /** Of the workload that is being added. */
  #serial = 0;
  readonly #measures: Measure[] = [];
  readonly #by: Key[];
  readonly #timeKey: Key | undefined;
  readonly #calendar: Calendar | undefined;
  readonly #dictionaries = new Map<Key | "measure", Dictionary>();
  readonly #steps = new Map<number, number>();
  readonly #leaves: Branch[] = [];
  readonly #lives = { fromMs: Infinity, toMs: -Infinity };

  constructor(by: Key[]) {
    this.#by = by;
    this.workloadKeys = by.filter(isWorkloadKey);
    this.pieceKeys = by.filter(isPieceKey);
    this.#timeKey = by.find(calendarOf);
    this.#calendar = calendarOf(this.#timeKey ?? "");
    this.stepMs = this.#calendar?.stepMs ?? 0;
  }

  /** What is added from now on is the next workload's. */
  begin(createdAtMs: number, drawnToMs: number, start: Start | undefined): void {
    this.#total.touch(++this.#serial, start);
    if (createdAtMs < this.#lives.fromMs) this.#lives.fromMs = createdAtMs;
    if (drawnToMs > this.#lives.toMs) this.#lives.toMs = drawnToMs;
  }

  levelOf(sheet: Sheet, key: WorkloadKey | PieceKey | "measure"): Level {
    const { names, codes } = sheet.words(key);
    const dictionary = this.#dictionaryOf(key);
    return { codes, numbers: new Int32Array(names.map((name) => dictionary.numberOf(name))) };
  }

  measureOf(number: number): Measure {
    return this.#measures[number] as Measure;
  }

  measuresOf(sheet: Sheet): Level {
    const level = this.levelOf(sheet, "measure");
    const { names } = this.#dictionaryOf("measure");
    this.#measures.push(...names.slice(this.#measures.length).map(measureIn));
    return level;
  }

  /** A row's sums, in which the present workload now counts. */
  sumsAt(leaf: Branch, start: Start | undefined): Sums {
    const sums = leaf.sums ?? this.#open(leaf);
    sums.touch(this.#serial, start);
    sums.makeRoom(this.#measures.length);
    return sums;
  }

  addWait(sums: Sums, ms: number): void {
    sums.addWait(this.#serial, ms);
    this.#total.addWait(this.#serial, ms);
  }

  stepAt(branch: Branch, atMs: number): Branch {
    if (!this.#calendar) return branch;
    const step = Math.floor(atMs / this.stepMs);
    let number = this.#steps.get(step);
    if (number === undefined) {
      number = this.#dictionaryOf(this.#timeKey as Key).numberOf(this.#calendar.nameAt(step * this.stepMs));
      this.#steps.set(step, number);
      if (number >= STEPS_MAX) throw new UserError(`${this.#timeKey} gives over ${STEPS_MAX} steps: take longer ones`);
    }
    return branch.child(number);
  }

  #open(leaf: Branch): Sums {
    if (this.#leaves.push(leaf) > ROWS_MAX) {
      throw new UserError(`the report would have over ${ROWS_MAX} rows: use fewer keys, or a shorter window`);
    }
    leaf.sums = new Sums();
    return leaf.sums;
  }

  /** Call it once. */
  finish(): { rows: Row[]; total: Figures; lives: Period } {
    const levels = [...this.workloadKeys, ...(this.#timeKey ? [this.#timeKey] : []), ...this.pieceKeys];
    const readers = this.#by.map((key) => ({ depth: levels.indexOf(key), names: this.#dictionaryOf(key).names }));
    const measures = [...this.#dictionaryOf("measure").names.entries()]
      .sort(([, a], [, b]) => compareText(a, b))
      .map(([number, text]): [Measure, number] => [measureIn(text), number]);
    this.#total.makeRoom(this.#measures.length);
    const rows = this.#leaves.map((leaf) => {
      const path = leaf.path();
      const sums = leaf.sums as Sums;
      for (let number = 0; number < sums.amounts.length; number++)
        (this.#total.amounts[number] as number) += sums.amounts[number] as number;
      const keys = readers.map(({ depth, names }) => names[path[depth] as number] as string);
      return Object.assign(sums.figures(measures), { keys });
    });
    return { rows, total: this.#total.figures(measures), lives: this.#lives };
  }

  #dictionaryOf(key: Key | "measure"): Dictionary {
    return getOrAdd(this.#dictionaries, key, () => new Dictionary());
  }
}

import type { Period } from "@jobclock/engine";
import { ABSENT, holds, type Measure, type Numbers, type Sheet, touches, weighed } from "../sheet/index.ts";
import { isWait } from "../summary/index.ts";
import type { Branch } from "./branch.ts";
import type { Level, Rows } from "./rows.ts";
import type { Start } from "./sums.ts";

function descend(from: Branch, levels: Level[], at: number): Branch {
  let branch = from;
  for (let depth = 0; depth < levels.length; depth++) {
    const { codes, numbers } = levels[depth] as Level;
    branch = branch.child(numbers[codes[at] as number] as number);
  }
  return branch;
}

function isSameRow(levels: Level[], a: number, b: number): boolean {
  for (let depth = 0; depth < levels.length; depth++) {
    const { codes } = levels[depth] as Level;
    if (codes[a] !== codes[b]) return false;
  }
  return true;
}

function startOf(atLeastMs: number, atMostMs: number, sloMs: number): Start {
  if (atLeastMs > sloMs) return "late";
  return atMostMs !== ABSENT && atMostMs <= sloMs ? "inTime" : "undecided";
}

/** Deals one sheet's pieces out to the rows. */
export class Scan {
  readonly #sheet: Sheet;
  readonly #rows: Rows;
  readonly #window: Period;
  readonly #inner: Level[];
  readonly #measureCodes: Numbers;
  readonly #measureNumbers: Int32Array;
  readonly #measures: Measure[];
  readonly #isWait: Uint8Array;

  constructor(sheet: Sheet, rows: Rows, window: Period) {
    this.#sheet = sheet;
    this.#rows = rows;
    this.#window = window;
    this.#inner = rows.pieceKeys.map((key) => rows.levelOf(sheet, key));
    const { codes, numbers } = rows.measuresOf(sheet);
    this.#measureCodes = codes;
    this.#measureNumbers = numbers;
    this.#measures = Array.from(numbers, (number) => rows.measureOf(number));
    this.#isWait = Uint8Array.from(this.#measures, (measure) => Number(measure[0] === "time" && isWait(measure[1])));
  }

  run(sloMs: number | undefined): void {
    const sheet = this.#sheet;
    const rows = this.#rows;
    const window = this.#window;
    const inner = this.#inner;
    const { skipped, size } = sheet;
    const { stepMs } = rows;
    const outer = rows.workloadKeys.map((key) => rows.levelOf(sheet, key));
    const createdAt = sheet.numbers("createdAtMs");
    const lives = sheet.numbers("lifeMs");
    const counts = sheet.numbers("pieces");
    const wholes = sheet.numbers("whole");
    const atLeast = sloMs === undefined ? undefined : sheet.numbers("startAtLeastMs");
    const atMost = atLeast && sheet.numbers("startAtMostMs");

    for (let workload = 0, end = 0; workload < size; workload++) {
      const first = end;
      end += (counts[workload] as number) | 0;
      const fromMs = createdAt[workload] as number;
      const toMs = fromMs + (lives[workload] as number);
      if (skipped?.[workload] || !touches(window, fromMs, toMs)) continue;
      const isNew = fromMs >= window.fromMs;
      const start =
        atMost && isNew ? startOf(atLeast[workload] as number, atMost[workload] as number, sloMs ?? 0) : undefined;
      rows.begin(fromMs, toMs, start);

      const branch = descend(rows.root, outer, workload);
      const isInOneStep = !stepMs || Math.floor(fromMs / stepMs) === Math.floor(toMs / stepMs);
      if (isNew && isInOneStep && toMs < window.toMs) {
        const step = rows.stepAt(branch, fromMs);
        for (let at = first, next = first; at < end; at = next) {
          do next++;
          while (next < end && isSameRow(inner, at, next));
          this.#addWhole(descend(step, inner, at), wholes, at, next, start);
        }
      } else this.#addCut(branch, { fromMs, toMs }, first, end, start);
    }
  }

  /** Adds a workload that crosses an edge of the window, or of a step. */
  #addCut(branch: Branch, life: Period, first: number, end: number, start: Start | undefined): void {
    const window = this.#window;
    const rows = this.#rows;
    const { stepMs } = rows;
    const offsets = this.#sheet.numbers("offsetMs");
    const lengths = this.#sheet.numbers("lengthMs");
    const lows = this.#sheet.numbers("low");
    const highs = this.#sheet.numbers("high");
    const onlyEndsInside = life.toMs <= window.fromMs || life.toMs === life.fromMs;
    const firstStep = start && rows.stepAt(branch, life.fromMs);
    const add = (at: number, atMs: number, amount: number) => {
      const step = rows.stepAt(branch, atMs);
      this.#add(descend(step, this.#inner, at), at, amount, step === firstStep ? start : undefined);
    };

    for (let at = first; at < end; at++) {
      const unit = this.#measures[this.#measureCodes[at] as number]?.[0];
      const startMs = life.fromMs + (offsets[at] as number);
      const endMs = startMs + (lengths[at] as number);
      const low = lows[at] as number;
      const high = highs[at] as number;
      if (unit === "count" && holds(window, startMs)) add(at, startMs, high);
      if (unit === "time" && onlyEndsInside && endMs === life.toMs) add(at, endMs, 0);

      const lastMs = Math.min(endMs, window.toMs);
      for (let fromMs = Math.max(startMs, window.fromMs); fromMs < lastMs;) {
        const toMs = stepMs ? Math.min(lastMs, (Math.floor(fromMs / stepMs) + 1) * stepMs) : lastMs;
        // Weighing from the piece's start makes the parts on both sides of any edge add up to the whole.
        add(at, fromMs, weighed(toMs - startMs, low, high) - weighed(fromMs - startMs, low, high));
        fromMs = toMs;
      }
    }
  }

  #add(leaf: Branch, piece: number, amount: number, start: Start | undefined): void {
    const code = this.#measureCodes[piece] as number;
    const sums = this.#rows.sumsAt(leaf, start);
    (sums.amounts[this.#measureNumbers[code] as number] as number) += amount;
    if (this.#isWait[code]) this.#rows.addWait(sums, amount);
  }

  /** Adds neighbouring pieces that no edge cuts, and that fall into one row. Nearly all of a report's time goes here. */
  #addWhole(leaf: Branch, wholes: Numbers, first: number, end: number, start: Start | undefined): void {
    const codes = this.#measureCodes;
    const numbers = this.#measureNumbers;
    const isWait = this.#isWait;
    const sums = this.#rows.sumsAt(leaf, start);
    const { amounts } = sums;
    let waitMs = 0;
    for (let at = first; at < end; at++) {
      const code = codes[at] as number;
      const amount = wholes[at] as number;
      (amounts[numbers[code] as number] as number) += amount;
      waitMs += (isWait[code] as number) * amount;
    }
    if (waitMs) this.#rows.addWait(sums, waitMs);
  }
}

import { quickselect } from "d3-array";
import type { Measure } from "../sheet/index.ts";
import { addAmount, type Figures, noFigures } from "./figures.ts";

/** How a workload did against the SLO. */
export type Start = keyof NonNullable<Figures["started"]>;

const ascending = (a: unknown, b: unknown): number => (a as number) - (b as number);

/** The running sums of one row. Workloads come one after the other, each with a serial number, and none is kept. */
export class Sums {
  /** By the number that the aggregation has for each measure. */
  readonly amounts: number[] = [];
  #workloads = 0;
  #started: Figures["started"];
  /** Of the workloads that waited at all. */
  readonly #waitsMs: number[] = [];
  #counted = -1;
  #waiting = -1;

  touch(serial: number, start: Start | undefined): void {
    if (this.#counted === serial) return;
    this.#counted = serial;
    this.#workloads++;
    if (!start) return;
    this.#started ??= { inTime: 0, late: 0, undecided: 0 };
    this.#started[start]++;
  }

  makeRoom(measures: number): void {
    while (this.amounts.length < measures) this.amounts.push(0);
  }

  addWait(serial: number, ms: number): void {
    if (this.#waiting === serial) (this.#waitsMs[this.#waitsMs.length - 1] as number) += ms;
    else this.#waitsMs.push(ms);
    this.#waiting = serial;
  }

  /** `measures` pairs each with its number, in an order that does not depend on how the workloads came. */
  figures(measures: [Measure, number][]): Figures {
    const figures = noFigures();
    figures.workloads = this.#workloads;
    figures.started = this.#started;
    figures.waitP50Ms = this.#waitAt(50);
    figures.waitP95Ms = this.#waitAt(95);
    for (const [measure, number] of measures) {
      const amount = this.amounts[number];
      if (amount) addAmount(figures, measure, amount);
    }
    return figures;
  }

  #waitAt(percent: number): number {
    const waitsMs = this.#waitsMs;
    const rank = Math.ceil((percent * this.#workloads) / 100) - 1 - (this.#workloads - waitsMs.length);
    return rank < 0 ? 0 : (quickselect(waitsMs, rank, 0, waitsMs.length - 1, ascending)[rank] as number);
  }
}

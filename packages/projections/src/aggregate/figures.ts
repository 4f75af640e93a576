import { STATES, sumOf } from "@jobclock/engine";
import { quickselect } from "d3-array";
import type { Totals } from "../summary/index.ts";
import { MEASURES, type Measure, PLACE_OF } from "./measures.ts";

/** `lost` is the part of `running` whose work was lost. */
export type DeviceTotals = Record<"running" | "lost" | "idle" | "unknown", number>;

/** What a row, or the whole report, says about the time inside the window. */
export interface Figures {
  /** A workload counts in every row that it touches, and once in the total. */
  workloads: number;
  totalsMs: Totals;
  /** Of each workload's wait, by nearest rank. */
  waitP50Ms: number;
  waitP95Ms: number;
  /** Accelerators times milliseconds. */
  gpuMs: DeviceTotals;
  /** Running time of the attempts that did not finish. */
  lostWorkMs: number;
  deadlineKills: number;
  /** Those of `deadlineKills` with the finding `deadline-spent-waiting`. */
  killsSpentWaiting: number;
  failures: number;
  retries: number;
  preemptions: number;
}

export const heldMsOf = ({ running, idle, unknown }: DeviceTotals): number => running + idle + unknown;

/** The share of all accelerator time that ran and was not lost. Undefined if none is known to have been held. */
export const goodputOf = ({ gpuMs }: Figures): number | undefined =>
  gpuMs.running + gpuMs.idle ? (gpuMs.running - gpuMs.lost) / heldMsOf(gpuMs) : undefined;

/** The running sums of one row. Workloads come one after the other, and none is kept. */
export class Sums {
  readonly amounts: number[] = MEASURES.map(() => 0);
  workloads = 0;
  /** Of the workloads that waited at all. */
  readonly waitsMs: number[] = [];
  #counted = -1;
  #waiting = -1;

  /** `workload` is a serial number. */
  touch(workload: number): void {
    if (this.#counted !== workload) this.workloads++;
    this.#counted = workload;
  }

  addWait(workload: number, ms: number): void {
    if (this.#waiting === workload) (this.waitsMs[this.waitsMs.length - 1] as number) += ms;
    else this.waitsMs.push(ms);
    this.#waiting = workload;
  }

  /** Makes this the total of some rows, but for what does not add up: workloads and their waits. */
  sumUp(rows: Sums[]): void {
    for (const at of MEASURES.keys()) this.amounts[at] = sumOf(rows, ({ amounts }) => amounts[at] as number);
  }

  figures(): Figures {
    const of = (measure: Measure) => this.amounts[PLACE_OF[measure]] as number;
    const totalsMs = {} as Totals;
    for (const state of STATES) totalsMs[state] = of(state);
    return {
      workloads: this.workloads,
      totalsMs,
      waitP50Ms: this.#waitAt(50),
      waitP95Ms: this.#waitAt(95),
      gpuMs: {
        running: of("gpu-kept") + of("gpu-lost"),
        lost: of("gpu-lost"),
        idle: of("gpu-idle"),
        unknown: of("gpu-unknown"),
      },
      lostWorkMs: of("lost-work"),
      deadlineKills: of("kills"),
      killsSpentWaiting: of("kills-spent-waiting"),
      failures: of("failures"),
      retries: of("retries"),
      preemptions: of("preemptions"),
    };
  }

  #waitAt(percent: number): number {
    const neverWaited = this.workloads - this.waitsMs.length;
    const rank = Math.ceil((percent * this.workloads) / 100) - 1 - neverWaited;
    if (rank < 0) return 0;
    return quickselect(this.waitsMs, rank, 0, this.waitsMs.length - 1, (a, b) => Number(a) - Number(b))[rank] as number;
  }
}

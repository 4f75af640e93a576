import type { LossCode } from "@jobclock/engine";
import { COUNTS, type Count, type Measure } from "../sheet/index.ts";
import { noTotals, type Totals } from "../summary/index.ts";

/** Accelerators times milliseconds. `lost` is the part of `running` whose work was lost. */
export type DeviceTotals = Record<"running" | "lost" | "idle" | "unknown", number>;

export interface DeviceFigures {
  resource: string;
  /** The resource again, where no node's labels name one. */
  model: string;
  gpuMs: DeviceTotals;
}

/**
 * What a row, or the whole report, says about the time inside the window. Of the `deadlineKills`, `killsSpentWaiting`
 * have the finding `deadline-spent-waiting`, and a paused deadline would have put `killsPausable` off.
 */
export interface Figures extends Record<Count, number> {
  /** A workload counts in every row that it touches, and once in the total. */
  workloads: number;
  totalsMs: Totals;
  /** Of each workload's wait, by nearest rank. */
  waitP50Ms: number;
  waitP95Ms: number;
  gpuMs: DeviceTotals;
  devices: DeviceFigures[];
  /** Running time of the attempts that did not finish. */
  lostWorkMs: number;
  lostTo: Partial<Record<LossCode, { ms: number; gpuMs: number }>>;
  /** Of the workloads that were created in the window, if the report has an SLO. */
  started?: { inTime: number; late: number; undecided: number };
}

export const heldMsOf = ({ running, idle, unknown }: DeviceTotals): number => running + idle + unknown;

/** The share of all accelerator time that ran and was not lost. Undefined if none is known to have been held. */
export const goodputOf = ({ gpuMs }: Figures): number | undefined =>
  gpuMs.running + gpuMs.idle ? (gpuMs.running - gpuMs.lost) / heldMsOf(gpuMs) : undefined;

/** Of the workloads for which it can be told. */
export const inTimeShareOf = ({ started }: Figures): number | undefined =>
  started && started.inTime + started.late ? started.inTime / (started.inTime + started.late) : undefined;

const noDeviceTotals = (): DeviceTotals => ({ running: 0, lost: 0, idle: 0, unknown: 0 });

const NO_TOTALS = noTotals();
const NO_COUNTS = Object.fromEntries(COUNTS.map((count) => [count, 0])) as Record<Count, number>;

export const noFigures = (): Figures => ({
  workloads: 0,
  totalsMs: { ...NO_TOTALS },
  waitP50Ms: 0,
  waitP95Ms: 0,
  gpuMs: noDeviceTotals(),
  devices: [],
  lostWorkMs: 0,
  lostTo: {},
  ...NO_COUNTS,
});

function lossIn({ lostTo }: Figures, code: LossCode) {
  lostTo[code] ??= { ms: 0, gpuMs: 0 };
  return lostTo[code];
}

function addDeviceTime(
  figures: Figures,
  [, use, resource, model, lostTo]: Measure & ["gpu", ...unknown[]],
  ms: number,
) {
  let device = figures.devices.find((one) => one.resource === resource && one.model === model);
  if (!device) {
    device = { resource, model, gpuMs: noDeviceTotals() };
    figures.devices.push(device);
  }
  for (const totals of [figures.gpuMs, device.gpuMs]) {
    totals[use] += ms;
    if (lostTo) totals.lost += ms;
  }
  if (lostTo) lossIn(figures, lostTo).gpuMs += ms;
}

export function addAmount(figures: Figures, measure: Measure, amount: number): void {
  if (measure[0] === "time") figures.totalsMs[measure[1]] += amount;
  else if (measure[0] === "count") figures[measure[1]] += amount;
  else if (measure[0] === "gpu") addDeviceTime(figures, measure, amount);
  else {
    figures.lostWorkMs += amount;
    lossIn(figures, measure[1]).ms += amount;
  }
}

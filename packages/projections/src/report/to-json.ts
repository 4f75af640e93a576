import { STATES } from "@jobclock/engine";
import { type Aggregate, type Figures, goodputOf, inTimeShareOf, type Row } from "../aggregate/index.ts";
import { instantOrNull } from "../audit/to-json.ts";
import { isCovered } from "./compare.ts";
import { headlinesOf } from "./headlines.ts";
import { moneyOf, type Price } from "./money.ts";
import type { Report } from "./report.ts";
import { describeWhatIf } from "./what-if.ts";

const gpuHours = (gpuMs: number): number => Math.round(gpuMs / 3.6) / 1e6;
const cents = (amount: number): number => Math.round(amount * 100) / 100;
const shareOrNull = (share: number | undefined) => (share === undefined ? null : Math.round(share * 1e6) / 1e6);

function moneyToJson(figures: Figures, prices: Price[]) {
  const { held, used, lost, idle, unknown, unpricedGpuMs } = moneyOf(figures, prices);
  return {
    held: cents(held),
    used: cents(used),
    lost: cents(lost),
    idle: cents(idle),
    unknown: cents(unknown),
    unpricedGpuHours: gpuHours(unpricedGpuMs),
  };
}

export function figuresToJson(figures: Figures, { prices, sloSeconds }: Report) {
  const { gpuMs, started = { inTime: 0, late: 0, undecided: 0 } } = figures;
  const seconds: Record<string, number> = {};
  for (const state of STATES) seconds[state] = figures.totalsMs[state] / 1000;
  const lostTo: Record<string, { seconds: number; gpuHours: number }> = {};
  for (const [code, loss] of Object.entries(figures.lostTo)) {
    lostTo[code] = { seconds: loss.ms / 1000, gpuHours: gpuHours(loss.gpuMs) };
  }
  return {
    workloads: figures.workloads,
    seconds,
    waitSeconds: { p50: figures.waitP50Ms / 1000, p95: figures.waitP95Ms / 1000 },
    gpuHours: {
      used: gpuHours(gpuMs.running),
      idle: gpuHours(gpuMs.idle),
      unknown: gpuHours(gpuMs.unknown),
      lost: gpuHours(gpuMs.lost),
      kept: gpuHours(gpuMs.running - gpuMs.lost),
    },
    deadlineKills: figures.deadlineKills,
    killsSpentWaiting: figures.killsSpentWaiting,
    killsPausable: figures.killsPausable,
    goodput: shareOrNull(goodputOf(figures)),
    lostWorkSeconds: figures.lostWorkMs / 1000,
    lostTo,
    failures: figures.failures,
    retries: figures.retries,
    preemptions: figures.preemptions,
    money: prices && moneyToJson(figures, prices),
    slo: sloSeconds === undefined ? undefined : { share: shareOrNull(inTimeShareOf(figures)), ...started },
  };
}

function aggregateToJson({ covered, rows, total }: Aggregate, report: Report) {
  const { by } = report;
  const keysOf = ({ keys }: Row) =>
    by.length > 1 ? Object.fromEntries(by.map((key, at) => [key, keys[at]])) : undefined;
  return {
    covered: covered ? { from: instantOrNull(covered.fromMs), to: instantOrNull(covered.toMs) } : null,
    rows: rows.map((row) => ({ key: row.keys.join(), keys: keysOf(row), ...figuresToJson(row, report) })),
    total: figuresToJson(total, report),
  };
}

/** The shape of `report --json`: times in RFC 3339, durations in seconds. */
export function reportToJson(report: Report) {
  const { by, sinceMs, untilMs, total, policy, whatIf, previous } = report;
  return {
    by: by.join(),
    since: instantOrNull(sinceMs),
    until: instantOrNull(untilMs),
    ...aggregateToJson(report, report),
    whatIf: whatIf ? { policy, ...whatIf, summary: describeWhatIf(whatIf, total.workloads).join(" ") } : null,
    headlines: headlinesOf(report),
    previous: previous && {
      since: instantOrNull(previous.window.fromMs),
      until: instantOrNull(previous.window.toMs),
      isCovered: isCovered(previous),
      ...aggregateToJson(previous, report),
    },
  };
}

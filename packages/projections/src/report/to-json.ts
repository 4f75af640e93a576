import type { Figures } from "../aggregate/index.ts";
import { instantOrNull } from "../audit/to-json.ts";
import type { Report } from "./report.ts";
import { describeWhatIf } from "./what-if.ts";

const gpuHours = (gpuMs: number): number => Math.round(gpuMs / 3.6) / 1e6;

const figuresToJson = (figures: Figures) => ({
  workloads: figures.workloads,
  seconds: Object.fromEntries(Object.entries(figures.totalsMs).map(([state, ms]) => [state, ms / 1000])),
  waitSeconds: { p50: figures.waitP50Ms / 1000, p95: figures.waitP95Ms / 1000 },
  gpuHours: {
    used: gpuHours(figures.gpuMs.running),
    idle: gpuHours(figures.gpuMs.idle),
    unknown: gpuHours(figures.gpuMs.unknown),
  },
  deadlineKills: figures.deadlineKills,
  killsSpentWaiting: figures.killsSpentWaiting,
});

/** The shape of `report --json`: times in RFC 3339, durations in seconds. */
export const reportToJson = ({ by, sinceMs, untilMs, covered, rows, total, policy, whatIf }: Report) => ({
  by: by.join(),
  since: instantOrNull(sinceMs),
  until: instantOrNull(untilMs),
  covered: covered ? { from: instantOrNull(covered.fromMs), to: instantOrNull(covered.toMs) } : null,
  rows: rows.map((row) => ({ key: row.keys.join(), ...figuresToJson(row) })),
  total: figuresToJson(total),
  whatIf: whatIf ? { policy, ...whatIf, summary: describeWhatIf(whatIf, total.workloads).join(" ") } : null,
});

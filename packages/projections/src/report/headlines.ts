import { formatDuration, formatInstant, formatMs, type LossCode, lengthOf, plural } from "@jobclock/engine";
import { type Figures, goodputOf, inTimeShareOf, type Row } from "../aggregate/index.ts";
import { isWorkloadKey } from "../sheet/index.ts";
import { isLostTime, sumOver } from "../summary/index.ts";
import { earlierIn, isCovered, type Previous } from "./compare.ts";
import { HEADLINES_MAX } from "./limits.ts";
import { currencyOf, moneyOf, priceOf } from "./money.ts";
import type { Report } from "./report.ts";
import { formatHours, formatMoney, formatPercent } from "./words.ts";

/** Completes "lost to". */
const LOSS_WORDS: Record<LossCode, string> = {
  preempted: "preemption",
  evicted: "eviction",
  "node-lost": "lost nodes",
  "out-of-memory": "running out of memory",
  crashed: "crashes",
  deadline: "deadlines",
  suspended: "suspension",
  deleted: "deletion",
};

/** `H100` for `NVIDIA-H100-80GB-HBM3`, if all of the time is one model's. */
function deviceWord({ devices }: Figures, use: "lost" | "idle"): string {
  const models = new Set(devices.filter(({ gpuMs }) => gpuMs[use]).map(({ model }) => model.toUpperCase()));
  const [only = ""] = models.size === 1 ? models : [];
  return (!only.includes("/") && /\b[A-Z]{1,2}\d{1,4}[A-Z]?\b/.exec(only)?.[0]) || "GPU";
}

function hoursOf(figures: Figures, use: "lost" | "idle", { prices }: Report): string {
  const hours = `${formatHours(figures.gpuMs[use])} ${deviceWord(figures, use)}-hours`;
  // A sum that leaves some of these hours out would read as the price of all.
  const isPriced = prices && figures.devices.every((device) => !device.gpuMs[use] || priceOf(device, prices));
  return isPriced ? `${hours} (${formatMoney(moneyOf(figures, prices)[use], currencyOf(prices))})` : hours;
}

function mostlyTo({ lostTo }: Figures, measure: "ms" | "gpuMs", wholeMs: number, them: string): string {
  const [[code, loss] = []] = Object.entries(lostTo).sort(([, a], [, b]) => b[measure] - a[measure]);
  const share = (loss?.[measure] ?? 0) / wholeMs;
  return `${share === 1 ? "all" : `${formatPercent(share)} of ${them}`} to ${LOSS_WORDS[code as LossCode]}`;
}

/** What a report's change is about: accelerator time that gave nothing, or wall time where the fleet holds none. */
export function wasteMsOf({ gpuMs, totalsMs, lostWorkMs }: Figures, { total }: Report): number {
  return total.devices.length ? gpuMs.lost + gpuMs.idle : sumOver(totalsMs, isLostTime) + lostWorkMs;
}

function nameOf({ months, window }: Previous): string {
  if (months) return months === 1 ? "the month before" : `the ${months} months before`;
  return `the ${formatMs(lengthOf(window)).replace(/^1(?=\D+$)/, "1")} before`;
}

function changeOf(figures: Figures, earlier: Figures | undefined, report: Report): string | undefined {
  const { previous } = report;
  if (!previous || !isCovered(previous)) return undefined;
  const nowMs = wasteMsOf(figures, report);
  const thenMs = earlier ? wasteMsOf(earlier, report) : 0;
  if (!thenMs) return nowMs ? `Nothing was wasted in ${nameOf(previous)}.` : undefined;
  if (nowMs === thenMs) return `The same as in ${nameOf(previous)}.`;
  return `${nowMs > thenMs ? "Up" : "Down"} ${formatPercent(Math.abs(nowMs / thenMs - 1))} on ${nameOf(previous)}.`;
}

/** jobclock cannot see checkpoints, so what was lost is worded as an upper bound. */
function wasteOf(figures: Figures, report: Report): (string | false)[] {
  const { gpuMs, lostWorkMs, totalsMs } = figures;
  const goodput = goodputOf(figures);
  if (goodput === undefined) {
    const lostMs = sumOver(totalsMs, isLostTime);
    return [
      lostMs > 0 && `${formatMs(lostMs)} went to waiting, starting and stopping.`,
      lostWorkMs > 0 && `Up to ${formatMs(lostWorkMs)} of work was lost, ${mostlyTo(figures, "ms", lostWorkMs, "it")}.`,
    ];
  }
  return [
    `${gpuMs.unknown ? "At least " : ""}${formatPercent(goodput)} goodput.`,
    gpuMs.lost > 0 &&
      `Up to ${hoursOf(figures, "lost", report)} were lost, ${mostlyTo(figures, "gpuMs", gpuMs.lost, "them")}.`,
    gpuMs.idle > 0 && `${hoursOf(figures, "idle", report)} sat idle.`,
  ];
}

function sloOf(figures: Figures, { sloSeconds = 0 }: Report): string | undefined {
  const share = inTimeShareOf(figures);
  const undecided = figures.started?.undecided ? `, leaving out ${figures.started.undecided} that cannot be told` : "";
  return share === undefined
    ? undefined
    : `${formatPercent(share)} started within ${formatDuration(sloSeconds)}${undecided}.`;
}

function caveatsOf({ total, prices = [], previous }: Report): (string | false | undefined)[] {
  const unpriced = prices.length ? total.devices.filter((device) => !priceOf(device, prices)) : [];
  const unused = prices.filter((price) => !total.devices.some((device) => priceOf(device, prices) === price));
  const from = previous?.covered && formatInstant(previous.covered.fromMs);
  return [
    total.killsPausable > 0 &&
      `serve --pause-deadlines would have put off ${total.killsPausable} of ${plural(total.deadlineKills, "deadline kill")}.`,
    unpriced.length > 0 &&
      `No price covers ${unpriced.map(({ model }) => model).join(", ")}, so money leaves that out.`,
    unused.length > 0 && `No device that was held has the price of ${unused.map(({ device }) => device).join(", ")}.`,
    previous &&
      !isCovered(previous) &&
      (from
        ? `The window before has workloads only from ${from}, so the two are not alike.`
        : "The window before has no workloads."),
  ];
}

const isSaid = (sentence: unknown): sentence is string => typeof sentence === "string";

/** The report in a few lines: the whole, the rows that wasted most, and what limits the figures. */
export function headlinesOf(report: Report): string[] {
  const { by, rows, total } = report;
  if (!total.workloads) return [];
  const earlierOf = earlierIn(report.previous);
  const lineOf = (name: string, figures: Figures | Row) => {
    const said = [...wasteOf(figures, report), changeOf(figures, earlierOf(figures), report), sloOf(figures, report)];
    return said.some(isSaid) && `${name}: ${said.filter(isSaid).join(" ")}`;
  };
  // Goodput says nothing of a row that is one state or one cause.
  const isWhole = by.every((key) => isWorkloadKey(key) || key === "gpu-model");
  const worst = (isWhole && rows.length > 1 ? rows : [])
    .map((row) => ({ row, wasteMs: wasteMsOf(row, report) }))
    .filter(({ wasteMs }) => wasteMs > 0)
    .sort((a, b) => b.wasteMs - a.wasteMs)
    .slice(0, HEADLINES_MAX);
  const lines = [lineOf("In all", total), ...worst.map(({ row }) => lineOf(row.keys.join(", "), row))];
  return [...lines, ...caveatsOf(report)].filter(isSaid);
}

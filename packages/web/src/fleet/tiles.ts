import { goodputOf, heldMsOf } from "@jobclock/projections/aggregate";
import type { Overview, Standing } from "@jobclock/projections/fleet";
import { formatHours, formatPercent, type Price } from "@jobclock/projections/report";
import { isWait, sumOver } from "@jobclock/projections/summary";
import { counted, formatCount, formatShare } from "../shell/numbers.ts";
import type { Params } from "../shell/route.ts";
import { formatSpan } from "../shell/time.ts";
import { costOf } from "./money.ts";

export interface Tile {
  title: string;
  figure: string;
  note: string;
  alarming?: boolean;
  /** They list the workloads behind the figure. */
  params: Params;
}

export const UNKNOWN = "unknown";

/** "0" is a claim too. Where there is a doubt, it is not made. */
const unlessInDoubt = (tile: Tile, amount: number, doubt: string | false): Tile =>
  !amount && doubt ? { ...tile, figure: UNKNOWN, note: doubt } : tile;

const OUT_OF_SIGHT = "not all is in sight now";

function stalled({ stalls, longestStallSeconds, open: { unknown = 0 } }: Standing, isSighted: boolean): Tile {
  const longest = `the longest for ${formatSpan(longestStallSeconds * 1000)}`;
  const tile = {
    title: "Stalled now",
    figure: formatCount(stalls),
    note: stalls ? (isSighted ? longest : `when last seen, ${longest}`) : "nothing is blocked",
    alarming: stalls > 0,
    params: { show: "stalled" },
  };
  const unseen = unknown > 0 && `the state of ${counted(unknown, "workload")} is not known`;
  return unlessInDoubt(tile, stalls, isSighted ? unseen : OUT_OF_SIGHT);
}

function atRisk({ deadlinesAtRisk, deadlinesAhead, deadlinesUndecided }: Standing, isSighted: boolean): Tile {
  const tile = {
    title: "Deadlines at risk",
    figure: formatCount(deadlinesAtRisk),
    note: deadlinesAtRisk ? "half the budget went to waiting" : `${counted(deadlinesAhead, "deadline")} counting`,
    alarming: deadlinesAtRisk > 0,
    params: { show: "risk" },
  };
  const unseen = deadlinesUndecided > 0 && `${counted(deadlinesUndecided, "deadline")} counted unknown time`;
  return unlessInDoubt(tile, deadlinesAtRisk, isSighted ? unseen : OUT_OF_SIGHT);
}

function spentWaiting({ total: { killsSpentWaiting, deadlineKills }, undecidedEndings }: Overview): Tile {
  const doubt = undecidedEndings > 0 && `${counted(undecidedEndings, "ending")} cannot be judged`;
  const kills = deadlineKills ? `of ${counted(deadlineKills, "deadline kill")}` : "no deadline ran out";
  const tile = {
    title: "Deadlines spent waiting",
    figure: formatCount(killsSpentWaiting),
    note: doubt ? `${kills}; ${doubt}` : kills,
    params: { show: doubt && !killsSpentWaiting ? "undecided" : "unfair" },
  };
  return unlessInDoubt(tile, killsSpentWaiting, doubt);
}

function waiting({ total: { totalsMs } }: Overview): Tile {
  const allMs = sumOver(totalsMs);
  const waitedMs = sumOver(totalsMs, isWait);
  const doubt = totalsMs.unknown > 0 && `${formatShare(totalsMs.unknown, allMs)} of the time is unknown`;
  const tile = {
    title: "Time spent waiting",
    figure: formatShare(waitedMs, allMs),
    note: doubt || `${formatShare(totalsMs.running, allMs)} went to running`,
    params: { sort: "-waited" },
  };
  return unlessInDoubt(tile, waitedMs, doubt);
}

function doubtOnGpus({ total: { gpuMs, totalsMs } }: Overview): string | false {
  if (gpuMs.unknown) return `the use of ${formatHours(gpuMs.unknown)} GPU-hours is not known`;
  return !heldMsOf(gpuMs) && totalsMs.unknown > 0 && "the input may not show all GPUs";
}

const priced = (cost: string | undefined): string => (cost ? ` (${cost})` : "");

function goodput(overview: Overview, prices: Price[] | undefined): Tile {
  const { total } = overview;
  const share = goodputOf(total);
  const tile = { title: "Goodput", params: { show: "lost", sort: "-lost" } };
  if (share === undefined) {
    return unlessInDoubt({ ...tile, figure: "–", note: "no GPUs were held" }, 0, doubtOnGpus(overview));
  }
  const lost = `up to ${formatHours(total.gpuMs.lost)} GPU-hours${priced(costOf(total, ["lost"], prices))} lost`;
  return {
    ...tile,
    figure: `${total.gpuMs.unknown ? "≥ " : ""}${formatPercent(share)}`,
    note: total.gpuMs.lost ? lost : `of ${formatHours(heldMsOf(total.gpuMs))} GPU-hours held`,
  };
}

function idle(overview: Overview, { idleGpus }: Standing, prices: Price[] | undefined): Tile {
  const { total } = overview;
  const heldMs = heldMsOf(total.gpuMs);
  const share = `${formatShare(total.gpuMs.idle, heldMs)} of those held${priced(costOf(total, ["idle"], prices))}`;
  const tile = {
    title: "Idle GPU-hours",
    figure: total.gpuMs.idle ? formatHours(total.gpuMs.idle) : "0",
    note: heldMs ? share + (idleGpus ? `, ${formatCount(idleGpus)} idle now` : "") : "no GPUs were held",
    params: { show: "idle", sort: "-idle" },
  };
  return unlessInDoubt(tile, total.gpuMs.idle, doubtOnGpus(overview));
}

export const tilesOf = (
  overview: Overview,
  standing: Standing,
  { isSighted, prices }: { isSighted: boolean; prices?: Price[] },
): Tile[] => [
  stalled(standing, isSighted),
  atRisk(standing, isSighted),
  spentWaiting(overview),
  waiting(overview),
  goodput(overview, prices),
  idle(overview, standing, prices),
];

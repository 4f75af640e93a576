import { compareText, formatInstant, plural, sumOf } from "@jobclock/engine";
import { instantOrNull } from "../audit/to-json.ts";
import { demandOrder, type Sheets } from "../report/index.ts";
import { type Filter, filtered, periodOf, type Window } from "../sheet/index.ts";
import { type History, historiesIn, type SeriesId } from "./histories.ts";
import { type Judgement, judge, type Verdict } from "./judge.ts";
import { RUNS_SHOWN_MAX } from "./limits.ts";
import { type Patch, patchFor } from "./patch.ts";
import { type Replay, replayed } from "./replay.ts";
import type { Ending } from "./runs.ts";
import { headlineOf, notesOf } from "./sentences.ts";

export interface AdviceOptions extends Window, Filter {
  /** Runs with no owner that share this label's value are one series. */
  label?: string;
  /** Hands out only this many series. */
  limit?: number;
  /** Adds each series' latest runs. */
  withRuns?: boolean;
  /** Leaves out whole series, where a filter leaves out runs. */
  only?(series: SeriesId & Pick<Series, "runs">): boolean;
}

export interface ShownRun {
  uid: string;
  createdAt: string;
  /** What its timeout charged. */
  seconds: number;
  waitedSeconds: number;
  limitSeconds: number | null;
  ending: Ending | "hung";
}

/** The public shape of one series, as `advise --json` and the HTTP API give it. */
export interface Series extends SeriesId {
  runs: number;
  /** Of the latest run. */
  limitSeconds: number | null;
  clock: string | null;
  /** The limit itself, if it should stay. Null if the runs cannot tell. */
  suggestedSeconds: number | null;
  atRisk: boolean;
  verdict: Verdict;
  message: string;
  notes: string[];
  longestSuccessSeconds: number | null;
  kills: { working: number; waiting: number; stuck: number };
  hungRuns: number;
  missedRuns: number;
  trend: { secondsPerDay: number; reachesLimitAt: string | null } | null;
  replay: Replay | null;
  patch: Patch | null;
  /** Oldest first. */
  latestRuns?: ShownRun[];
}

export interface Advice {
  /** What is at risk first, then what should change; within each, the most runs first. */
  series: Series[];
  /** How many series there are, and how many at risk, whatever the `limit`. */
  total: { series: number; atRisk: number };
}

const shownRunsOf = ({ runs }: History, { hung }: Judgement): ShownRun[] =>
  runs.slice(-RUNS_SHOWN_MAX).map((run) => ({
    uid: run.uid,
    createdAt: formatInstant(run.createdAtMs),
    seconds: run.seconds,
    waitedSeconds: run.waitedSeconds,
    limitSeconds: run.limitSeconds ?? null,
    ending: hung.has(run) ? "hung" : run.ending,
  }));

const changeIn = ({ suggestedSeconds, limitSeconds }: Judgement): number | undefined =>
  suggestedSeconds === limitSeconds ? undefined : suggestedSeconds;

function seriesOf(history: History, judgement: Judgement, withRuns: boolean | undefined): Series {
  const { kind, namespace, name, cluster, groupedBy, runs } = history;
  const { kills, trend } = judgement;
  const change = changeIn(judgement);
  const replay = change === undefined ? undefined : replayed(runs, change);
  const missedRuns = sumOf(runs, (run) => run.missedRuns);
  return {
    ...{ kind, namespace, name, cluster, groupedBy },
    runs: history.count,
    limitSeconds: judgement.limitSeconds ?? null,
    clock: history.latest.clock || null,
    suggestedSeconds: judgement.suggestedSeconds ?? null,
    atRisk: judgement.atRisk,
    verdict: judgement.verdict,
    message: headlineOf(history, judgement),
    notes: notesOf(history, judgement, replay, missedRuns),
    longestSuccessSeconds: judgement.longestSeconds ?? null,
    kills: { working: kills.working.length, waiting: kills.waiting.length, stuck: kills.stuck.length },
    hungRuns: judgement.hung.size,
    missedRuns,
    trend: trend
      ? {
          secondsPerDay: Number(trend.secondsPerDay.toPrecision(3)),
          reachesLimitAt: instantOrNull(trend.reachesLimitAtMs),
        }
      : null,
    replay: replay ?? null,
    patch: (change !== undefined && patchFor(history, change)) || null,
    latestRuns: withRuns ? shownRunsOf(history, judgement) : undefined,
  };
}

/** Audits the timeout of each recurring job. */
export function adviceOf(source: Sheets, options: AdviceOptions = {}): Advice {
  demandOrder(options);
  const histories = historiesIn(filtered(source.sheets(options), options), periodOf(options), options.label);
  const wanted = histories.filter((history) => options.only?.({ ...history, runs: history.count }) ?? true);
  const judged = wanted.map((history) => {
    const judgement = judge(history.runs);
    const urgency = Number(judgement.atRisk) * 2 + Number(changeIn(judgement) !== undefined);
    const { namespace, name, kind, cluster, groupedBy } = history;
    return { history, judgement, urgency, order: [namespace, name, kind, cluster, groupedBy].join("\0") };
  });
  judged.sort((a, b) => b.urgency - a.urgency || b.history.count - a.history.count || compareText(a.order, b.order));
  return {
    series: judged
      .slice(0, options.limit)
      .map(({ history, judgement }) => seriesOf(history, judgement, options.withRuns)),
    total: { series: judged.length, atRisk: judged.filter(({ judgement }) => judgement.atRisk).length },
  };
}

export function howToApply({ patch, replay, clock, suggestedSeconds }: Series): string[] {
  if (patch) return [patch.command ?? `In its manifest: ${JSON.stringify(patch.merge)}`];
  return replay ? [`In its manifest, set ${clock ?? "a deadline"} to ${suggestedSeconds} seconds.`] : [];
}

export const isRecurring = ({ runs, groupedBy }: Pick<Series, "runs" | "groupedBy">): boolean =>
  runs > 1 || groupedBy === "owner";

/** For people: a paragraph for each series, and one line for all that ran only once. */
export function describeAdvice({ series }: Advice): string[][] {
  if (!series.length) return [["No workloads were found."]];
  const told = series.filter(isRecurring);
  const single = series.length - told.length;
  const hint = `${plural(single, told.length ? "other workload" : "workload")} ran only once: too few runs to suggest a limit. --label KEY groups runs by a label.`;
  return [...told.map((one) => [one.message, ...one.notes, ...howToApply(one)]), ...(single ? [[hint]] : [])];
}

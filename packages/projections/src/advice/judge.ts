import * as limits from "./limits.ts";
import type { Ending, Run } from "./runs.ts";
import { type Need, roundedUp, tailOf } from "./tail.ts";
import { movedTo, reachesAtMs, trendOf } from "./trend.ts";

export type Verdict =
  /** It killed runs that were working. */
  | "too-tight"
  /** Waiting used it up, and the work would have fitted. */
  | "spent-waiting"
  | "near-miss"
  | "growing"
  | "too-loose"
  | "no-limit"
  | "fits"
  | "too-few-runs";

export interface Judgement {
  verdict: Verdict;
  atRisk: boolean;
  limitSeconds?: number;
  /** The limit itself, if it should stay. Absent if the runs cannot tell. */
  suggestedSeconds?: number;
  longestSeconds?: number;
  /** Kills by a limit that was no lower than today's. */
  kills: { working: Run[]; waiting: Run[]; stuck: Run[] };
  hung: Set<Run>;
  trend?: { secondsPerDay: number; reachesLimitAtMs?: number };
}

const DAY_MS = 86_400_000;

const longestOf = (runs: { seconds: number }[]): number => Math.max(0, ...runs.map(({ seconds }) => seconds));

/** Runs that went on far beyond any success. If many do, they may as well be a longer kind of run. */
function hungAmong(runs: Run[], successes: Run[]): Set<Run> {
  if (successes.length < limits.SUCCESSES_MIN) return new Set();
  const fromSeconds = Math.max(1, longestOf(successes)) * limits.HUNG_FACTOR_MIN;
  const long = runs.filter(
    ({ ending, seconds, waitedSeconds }) => ending !== "killed-stuck" && seconds - waitedSeconds >= fromSeconds,
  );
  return new Set(long.length <= runs.length * limits.HUNG_SHARE_MAX ? long : []);
}

/** A controller kills a moment late, so a success can be charged a little more than its limit. */
function needOf({ createdAtMs: atMs, ending, seconds, waitedSeconds, limitSeconds = Infinity }: Run): Need {
  if (ending === "succeeded") return { atMs, seconds: Math.min(seconds, limitSeconds), isExact: true };
  return { atMs, seconds: ending === "killed-working" ? limitSeconds : seconds - waitedSeconds, isExact: false };
}

/** What the runs will need, as far ahead as a suggestion should hold. */
function outlookOf(telling: Run[], limitSeconds: number | undefined) {
  const needs = telling.map(needOf);
  const full = telling.filter(({ ending }) => ending === "succeeded" || ending === "killed-working").map(needOf);
  const trend = trendOf(full);
  if (!trend) return { needs, ahead: needs };
  const lastMs = (full.at(-1) as Need).atMs;
  const lengthMs = lastMs - (full[0] as Need).atMs;
  const reachMs = limitSeconds === undefined ? Infinity : reachesAtMs(full, trend, limitSeconds);
  return {
    needs,
    ahead: movedTo(needs, trend, lastMs + lengthMs * limits.HORIZON_LENGTHS),
    reachesSoon: reachMs <= lastMs + lengthMs * limits.HORIZON_LENGTHS,
    trend: {
      secondsPerDay: trend.secondsPerMs * DAY_MS,
      reachesLimitAtMs: reachMs <= lastMs + lengthMs * limits.OUTLOOK_LENGTHS ? reachMs : undefined,
    },
  };
}

const covering = (needs: Need[], factorMin: number): number =>
  roundedUp(Math.max(tailOf(needs), longestOf(needs) * factorMin));

/** `runs` are oldest first. */
export function judge(runs: Run[]): Judgement {
  const limitSeconds = runs.at(-1)?.limitSeconds;
  const limit = limitSeconds ?? Infinity;
  const successes = runs.filter(({ ending }) => ending === "succeeded");
  const hung = hungAmong(runs, successes);
  const killed = (ending: Ending) =>
    runs.filter((run) => run.ending === ending && !hung.has(run) && (run.limitSeconds ?? 0) >= limit);
  const kills = { working: killed("killed-working"), waiting: killed("killed-waiting"), stuck: killed("killed-stuck") };
  const known = { limitSeconds, kills, hung, longestSeconds: successes.length ? longestOf(successes) : undefined };
  // What ran only once is not known to run again.
  const hasKilled = runs.length > 1 && kills.working.length + kills.waiting.length > 0;

  if (
    runs.filter(({ ending }) => ending !== "open").length < limits.RUNS_MIN ||
    successes.length < limits.SUCCESSES_MIN
  ) {
    return { ...known, verdict: "too-few-runs", atRisk: hasKilled };
  }

  const telling = runs.filter((run) => !hung.has(run) && run.ending !== "killed-stuck");
  const { needs, ahead, trend, reachesSoon } = outlookOf(telling, limitSeconds);
  const concluded = (verdict: Verdict, atRisk: boolean, suggestedSeconds: number): Judgement => {
    return { ...known, trend, verdict, atRisk, suggestedSeconds };
  };
  const raised = Math.max(covering(ahead, limits.RAISE_FACTOR_MIN), roundedUp(limit + 1));
  const tightened = covering(ahead, limits.TIGHTEN_FACTOR_MIN);

  if (limitSeconds === undefined) return concluded("no-limit", false, tightened);
  if (kills.working.length) return concluded("too-tight", true, raised);
  if (kills.waiting.length) return concluded("spent-waiting", true, limit);
  const isNearMiss = longestOf(needs) >= limit * limits.NEAR_MISS_SHARE_MIN || tailOf(needs) > limit;
  if (isNearMiss || reachesSoon) return concluded(reachesSoon ? "growing" : "near-miss", true, raised);
  if (tightened * limits.LOOSE_FACTOR_MIN <= limit) return concluded("too-loose", false, tightened);
  return concluded("fits", false, limit);
}

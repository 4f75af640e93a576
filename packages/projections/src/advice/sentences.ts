import { formatDuration, formatInstant, plural } from "@jobclock/engine";
import { formatAmount } from "../report/index.ts";
import type { History } from "./histories.ts";
import type { Judgement } from "./judge.ts";
import { HIDDEN_SHARE_MAX, RUNS_MIN, SUCCESSES_MIN } from "./limits.ts";
import { canBePaused } from "./patch.ts";
import type { Replay } from "./replay.ts";

type Said = string | false | undefined;

const sentencesIn = (said: Said[]): string[] => said.filter((sentence) => typeof sentence === "string");

const were = (count: number): string => (count === 1 ? "was" : "were");

function leadOf(
  { kind, namespace, name, count, runs }: History,
  { verdict, limitSeconds, longestSeconds = 0 }: Judgement,
) {
  const limit = limitSeconds === undefined ? "no limit" : `limit ${formatDuration(limitSeconds)}`;
  const isRoomy = verdict === "too-loose" || verdict === "no-limit" || verdict === "fits";
  const none = runs.some(({ seconds }) => seconds > longestSeconds) ? "no success" : "none";
  const needed = `, and ${none} needed over ${formatDuration(longestSeconds)}`;
  return `${kind} ${namespace}/${name}: ${plural(count, "run")}, ${limit}${isRoomy ? needed : ""}.`;
}

function killsOf({ kills: { working, waiting } }: Judgement): string {
  const isKnown = working.every((run) => run.isKnown);
  const doing = isKnown ? `that ${were(working.length)} still working` : "that may have been working";
  const clauses = [
    working.length > 0 && `it killed ${plural(working.length, "run")} ${doing}`,
    waiting.length > 0 && `waiting used it up in ${plural(waiting.length, "run")}`,
  ];
  return `At risk: ${sentencesIn(clauses).join(", and ")}.`;
}

function diagnosisOf(history: History, judgement: Judgement): Said {
  const { verdict, atRisk, limitSeconds = 0, longestSeconds = 0 } = judgement;
  const hangs = history.kind === "CronJob" ? "could block it" : "would go on";
  switch (verdict) {
    case "too-tight":
    case "spent-waiting":
    case "too-few-runs":
      return atRisk && killsOf(judgement);
    case "near-miss":
      return `At risk: a run has needed ${formatDuration(longestSeconds)}, and a slower one would be killed.`;
    case "growing":
      return "At risk: its runs are getting longer.";
    case "too-loose":
      return `A hung run ${hangs} for ${formatDuration(limitSeconds)}.`;
    case "no-limit":
      return `A hung run ${hangs} for ever.`;
    case "fits":
      return undefined;
  }
}

function remedyOf(history: History, { verdict, suggestedSeconds, limitSeconds }: Judgement): Said {
  if (verdict === "spent-waiting") return "Pause the limit, and do not raise it.";
  if (suggestedSeconds !== undefined) {
    return suggestedSeconds === limitSeconds ? "Keep it." : `Try ${formatDuration(suggestedSeconds)}.`;
  }
  return history.runs.filter(({ ending }) => ending !== "open").length < RUNS_MIN
    ? `Too few runs to suggest a limit: that takes ${RUNS_MIN}.`
    : `Too few runs succeeded to tell what the work needs: that takes ${SUCCESSES_MIN}.`;
}

export const headlineOf = (history: History, judgement: Judgement): string =>
  sentencesIn([leadOf(history, judgement), diagnosisOf(history, judgement), remedyOf(history, judgement)]).join(" ");

function replayOf({ killed, successesKilled, spared, gpuHoursFreed }: Replay, seconds: number): string {
  const clauses = [
    spared > 0 && `spared ${plural(spared, "run")}, which might still not have finished`,
    killed
      ? `stopped ${plural(killed, "run")} sooner, of which ${successesKilled || "none"} succeeded`
      : `killed no ${spared ? "other" : "run"}`,
    gpuHoursFreed > 0 && `freed ${formatAmount(gpuHoursFreed)} GPU-hours`,
  ];
  return `Over this history, ${formatDuration(seconds)} would have ${sentencesIn(clauses).join(", and ")}.`;
}

function trendOf({ secondsPerDay, reachesLimitAtMs }: NonNullable<Judgement["trend"]>): string {
  const pace =
    secondsPerDay >= 1 ? `${formatDuration(secondsPerDay)} a day` : `${formatDuration(secondsPerDay * 30)} a month`;
  const date = reachesLimitAtMs && formatInstant(reachesLimitAtMs).slice(0, 10);
  return `Its runs grow by about ${pace}${date ? `, so the longer ones reach the limit by about ${date}` : ""}.`;
}

const pauseOf = (history: History): string =>
  canBePaused(history)
    ? "jobclock serve --pause-deadlines gives the waiting back, with no change to the manifest."
    : "This deadline cannot be paused. Replace it with the annotation jobclock.dev/timeout, and run jobclock serve --enforce.";

export function notesOf(history: History, judgement: Judgement, replay: Replay | undefined, missedRuns: number) {
  const { kills, hung, trend, suggestedSeconds = 0 } = judgement;
  return sentencesIn([
    replay && replayOf(replay, suggestedSeconds),
    replay !== undefined &&
      kills.working.length > history.runs.length * HIDDEN_SHARE_MAX &&
      "What the killed runs needed is estimated from those that finished. Ask again once the new limit has been in use.",
    kills.waiting.length > 0 && pauseOf(history),
    hung.size > 0 &&
      `${plural(hung.size, "run")} went on far longer than any success, and ${were(hung.size)} taken to be hung. If that was real work, the limit must cover it.`,
    kills.stuck.length > 0 &&
      `It also killed ${plural(kills.stuck.length, "run")} that hardly ran, which a longer limit would not have helped.`,
    trend && trendOf(trend),
    missedRuns > 0 && `${plural(missedRuns, "run")} ${were(missedRuns)} missed while an earlier one was still active.`,
  ]);
}

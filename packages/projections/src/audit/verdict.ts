import {
  type Attempt,
  type Cause,
  type Clock,
  chargedMsIn,
  formatDuration,
  formatInstant,
  formatMs,
  isNative,
  isWaiting,
  type Ledger,
  listed,
  PLACEHOLDER_DATE_MS,
  SKEW_MS_MAX,
  UNFAIR_SHARE_MIN,
} from "@jobclock/engine";
import { whatWasGivenBack } from "./paused.ts";
import { remedyForCause } from "./remedies/for-causes.ts";
import { sharesOf, wordsFor } from "./shares.ts";
import {
  asClause,
  lossSentence,
  lossTotalsOf,
  mainCauseOf,
  matters,
  ownCauseOn,
  presentCauseOf,
  wallMsOf,
} from "./why.ts";

const CAUSES_NAMED_MAX = 3;

/** Its own object is not in the input, so only its pods can tell. */
function howItWasLastSeen({ kind, attempts }: Ledger, wall: string): string {
  const { ending } = attempts.toSorted((a, b) => a.toMs - b.toMs).at(-1) ?? {};
  const lead = `The input does not show how the ${kind} ended`;
  if (!ending || ["Gone", "Deleted"].includes(ending.reason)) return `${lead}. It was last heard of after ${wall}.`;
  const how = ending.exitCode === undefined ? ending.reason : `${ending.reason}, exit code ${ending.exitCode}`;
  return `${lead}. Its last pod ${ending.succeeded ? "succeeded" : `failed (${how})`} after ${wall}.`;
}

function whatHappened(ledger: Ledger): string {
  const { outcome, state, intervals, stalls, createdAtMs, drawnToMs } = ledger;
  const wall = formatMs(drawnToMs - createdAtMs);
  if (outcome?.killedBy === "fair") return `Stopped by jobclock after ${wall}, when its fair timeout ran out.`;
  if (outcome?.killedBy === "max-wait") return `Stopped by jobclock after ${wall}, when its max-wait ran out.`;
  if (outcome?.killedBy) return `Killed by ${outcome.killedBy} after ${wall}.`;
  if (outcome?.result === "failed") return `Failed after ${wall} (${outcome.reason}).`;
  if (outcome?.reason === "Vanished") return `Gone after at most ${wall}, while nothing was watching.`;
  if (outcome) return `${outcome.result === "succeeded" ? "Succeeded" : "Deleted"} after ${wall}.`;
  if (state === "ended") return howItWasLastSeen(ledger, wall);

  const last = intervals.at(-1);
  if (state === "unknown") return `Its state is unknown, ${wall} after its creation.`;
  if (last?.state !== state) return `Now ${wordsFor({ state })}, ${wall} after its creation.`;
  const firstOfState = intervals[intervals.findLastIndex((interval) => interval.state !== state) + 1] ?? last;
  const sinceMs = (state === "blocked" ? stalls.at(-1)?.fromMs : undefined) ?? firstOfState.fromMs;
  if (presentCauseOf(ledger)) {
    const doing = state === "stuck" ? "Stuck" : state === "starting" ? "Starting" : "Waiting";
    const isAll = sinceMs - createdAtMs <= SKEW_MS_MAX;
    return `${doing} for ${formatMs(drawnToMs - sinceMs)}${isAll ? "" : `, ${wall} after its creation`}.`;
  }
  return `Now ${wordsFor(last)} for ${formatMs(drawnToMs - sinceMs)}, ${wall} after its creation.`;
}

const neverRan = ({ findings }: Ledger): boolean => findings.some(({ code }) => code === "never-ran");

/** One cause tells the whole story: it never ran, and nothing else took time to speak of. */
function isOnlyCause(ledger: Ledger, cause: Cause | undefined): boolean {
  const hasNotRun = neverRan(ledger) || (cause?.nowMs !== undefined && !ledger.attempts.some(({ ranAtMs }) => ranAtMs));
  return cause !== undefined && hasNotRun && !matters(ledger, wallMsOf(ledger) - cause.ms);
}

function causeSentence(ledger: Ledger, cause: Cause): string {
  const { code, side, ms, nowMs, message } = cause;
  if (nowMs !== undefined) return message;
  if (!isOnlyCause(ledger, cause)) return `It waited ${formatMs(ms)} because ${asClause(cause)}`;
  const isImpossible = side === "workload" && (code === "too-big" || code === "no-matching-node");
  return `It ${isImpossible ? "could never have run:" : "never ran, because"} ${asClause(cause)}`;
}

/** The present wait first, and else whichever cost more of the longest cause and the largest loss. */
function why(ledger: Ledger): string | undefined {
  const { outcome } = ledger;
  const cause = mainCauseOf(ledger);
  const [loss] = lossTotalsOf(ledger);
  const isFatal = outcome?.result === "failed" && !outcome.killedBy;
  const sentences = cause ? [causeSentence(ledger, cause)] : [];
  if (loss && (isFatal || matters(ledger, loss.ms))) {
    // The first sentence has said what stopped it.
    const isSaid =
      (loss.code === "deadline" && outcome?.killedBy) || (loss.code === "deleted" && outcome?.result === "deleted");
    const comesFirst = !presentCauseOf(ledger) && (isFatal || loss.ms > (cause?.ms ?? 0));
    sentences.splice(comesFirst ? 0 : 1, 0, lossSentence(loss, !isSaid));
  }
  return sentences.join(" ") || undefined;
}

function whereTimeWent(ledger: Ledger): string | undefined {
  if (isOnlyCause(ledger, mainCauseOf(ledger))) return undefined;
  const { totalsMs, createdAtMs, drawnToMs } = ledger;
  const wallMs = drawnToMs - createdAtMs;
  const shares = sharesOf(ledger).filter(({ state }) => state !== "running" && state !== "unknown");
  const named = shares.filter(({ ms }) => matters(ledger, ms)).slice(0, CAUSES_NAMED_MAX);
  const causes = listed(named.map(({ ms, words }) => `${formatMs(ms)} ${words}`));

  if (totalsMs.running) return `It ran for ${formatMs(totalsMs.running)}${causes && `, and spent ${causes}`}.`;
  // Where a gang never ran whole, some of its pods may have run all the same.
  const ranBriefly = ({ ranAtMs, toMs, ending }: Attempt) => ending && ranAtMs !== undefined && toMs - ranAtMs < 1000;
  if (!ledger.gang && !totalsMs.unknown && ledger.attempts.some(ranBriefly)) {
    return `It ran for under a second${causes && `, and spent ${causes}`}.`;
  }
  const lead = neverRan(ledger)
    ? "It never ran"
    : ledger.state === "ended" || ledger.state === "running" || totalsMs.unknown
      ? undefined
      : "It has not run yet";
  if (!named[0]) return lead && `${lead}.`;
  if (!lead) return `It spent ${causes}.`;
  // Timestamps are whole seconds, so a smaller remainder cannot be told from none.
  const isAll = wallMs - named[0].ms <= SKEW_MS_MAX;
  return `${lead}: ${isAll ? `all ${formatMs(wallMs)} were spent ${named[0].words}` : `it spent ${causes}`}.`;
}

function whatIsUnknown({ totalsMs: { unknown }, createdAtMs, drawnToMs }: Ledger): string | undefined {
  if (!unknown) return undefined;
  const part = drawnToMs - createdAtMs - unknown <= SKEW_MS_MAX ? "that time" : `${formatMs(unknown)} of that time`;
  return `The input does not show where ${part} went.`;
}

function wasItFair(ledger: Ledger, clock: Clock): string {
  const { intervals, outcome } = ledger;
  const chargedMs = clock.chargedSeconds * 1000;
  const waitedMs = chargedMsIn(clock, intervals, ({ state }) => isWaiting(state));
  const unknownMs = chargedMsIn(clock, intervals, ({ state }) => state === "unknown");
  const lead = outcome?.killedBy === clock.name ? "That" : `The ${clock.name} limit ran out, and that`;
  if (waitedMs > chargedMs * UNFAIR_SHARE_MIN) {
    const own = ownCauseOn(clock, ledger);
    if (own) return `The wait was the workload's own to end. ${remedyForCause(ledger, own)?.text}.`;
    return `${lead} was not fair: it was charged for ${formatMs(waitedMs)} of waiting.`;
  }
  if (waitedMs + unknownMs > chargedMs * UNFAIR_SHARE_MIN) return `${lead} may or may not have been fair.`;
  if (unknownMs) return `${lead} was fair: it was charged for at most ${formatMs(waitedMs + unknownMs)} of waiting.`;
  return `${lead} was fair: it was charged for ${waitedMs ? `only ${formatMs(waitedMs)} of` : "no"} waiting.`;
}

function whatClocksSay(ledger: Ledger): string | undefined {
  const { clocks, drawnToMs, outcome } = ledger;
  const dated = clocks.filter((clock) => isNative(clock) && clock.expiresAtMs !== undefined);
  const first =
    dated.find(({ name }) => name === outcome?.killedBy) ??
    dated.sort((a, b) => (a.expiresAtMs ?? 0) - (b.expiresAtMs ?? 0))[0];
  if (first?.expiresAtMs === undefined || outcome?.result === "succeeded") return undefined;
  if (first.expiresAtMs <= drawnToMs) return wasItFair(ledger, first);
  const left = formatMs(first.expiresAtMs - drawnToMs);
  return outcome ? undefined : `${first.name} runs out in ${left}, at ${formatInstant(first.expiresAtMs)}.`;
}

/** Only for a limit that was asked for: one borrowed from a native clock says nothing new. */
function whatFairClockSays({ clocks, outcome, createdAtMs, drawnToMs }: Ledger): string | undefined {
  const { limitSeconds, chargedSeconds = 0, expiresAtMs = Infinity } = clocks[0] ?? {};
  const isBorrowed = clocks.some((clock) => isNative(clock) && clock.limitSeconds === limitSeconds);
  if (limitSeconds === undefined || isBorrowed || outcome?.killedBy === "fair") return undefined;
  const timeout = `A fair timeout of ${formatDuration(limitSeconds)}`;
  if (expiresAtMs <= drawnToMs) return `${timeout} ran out ${formatMs(expiresAtMs - createdAtMs)} after its creation.`;
  return `${timeout} ${outcome ? "had" : "has"} ${formatDuration(limitSeconds - chargedSeconds)} left.`;
}

const whatDatesMean = ({ createdAtMs }: Ledger): string | undefined =>
  createdAtMs > PLACEHOLDER_DATE_MS ? undefined : "The input has only ages, so its dates are placeholders.";

/** What became of a workload and why, where its time went, and whether its deadline was fair: a few plain sentences. */
export const verdictOf = (ledger: Ledger): string =>
  [whatHappened, why, whereTimeWent, whatIsUnknown, whatWasGivenBack, whatClocksSay, whatFairClockSays, whatDatesMean]
    .flatMap((say) => say(ledger) ?? [])
    .join(" ");

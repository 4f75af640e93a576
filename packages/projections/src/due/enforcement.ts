import { formatDuration, formatMs, isCharged, type Ledger, plural, type StopAction } from "@jobclock/engine";
import { wasStoppedByUs } from "../summary/index.ts";
import { type Budget, budgetsOf } from "./budgets.ts";
import { NEWS_AGE_MS_MAX, STOP_MS_MAX, WARNING_SHARE } from "./limits.ts";
import { type Notes, type Notice, withheldOn } from "./notice.ts";
import type { Regime } from "./regime.ts";
import { episodesOf } from "./stalls.ts";
import { stopRouteOf } from "./stop-route.ts";

type Limit = Pick<Budget, "clock" | "from"> & { limitSeconds?: number };

const CLOCKS = {
  fair: { annotation: "jobclock.dev/timeout", exceeded: "FairTimeoutExceeded", near: "FairTimeoutApproaching" },
  "max-wait": { annotation: "jobclock.dev/max-wait", exceeded: "MaxWaitExceeded", near: "MaxWaitApproaching" },
};

const DEEDS: Record<StopAction, string> = {
  deadline: "failed it through its activeDeadlineSeconds",
  deactivate: "deactivated its Kueue Workload",
  suspend: "suspended it",
};

function named({ clock, limitSeconds, from }: Limit): string {
  const limit = limitSeconds === undefined ? "" : ` of ${formatDuration(limitSeconds)}`;
  return `${CLOCKS[clock].annotation}${limit}${from ? ` (from ${from.kind} ${from.name})` : ""}`;
}

const why = (limit: Limit): string =>
  limit.clock === "fair" ? `Charged time reached its ${named(limit)}` : `One stall lasted its whole ${named(limit)}`;

/** A workload counts as stopped only once its pods are seen to go. */
export const isStopped = (ledger: Ledger): boolean => wasStoppedByUs(ledger) && ledger.stop?.podsLeft === 0;

/** It rests on the ledger, since an intent alone may have come to nothing. */
export function stopNotices(ledger: Ledger, nowMs: number): Notice[] {
  const { stop, state, declared } = ledger;
  if (!stop || nowMs - stop.askedAtMs > NEWS_AGE_MS_MAX) return [];
  const { clock, action, originalLimitSeconds, askedAtMs, podsLeft } = stop;
  const cause = why({ ...stop, from: declared.inherited?.[clock === "fair" ? "timeoutSeconds" : "maxWaitSeconds"] });
  const said = { topic: "stopped", type: "Warning", episode: String(askedAtMs) } as const;
  if (isStopped(ledger) && (action === "deadline" || state === "suspended")) {
    const original = originalLimitSeconds === undefined ? "" : ` (which was ${originalLimitSeconds})`;
    const isResumable = action !== "deadline" && clock === "fair";
    const hint = isResumable ? ". Raise or remove the annotation before you resume it" : "";
    const message = `${cause}, so jobclock ${DEEDS[action]}${original}${hint}`;
    return [{ ...said, reason: CLOCKS[clock].exceeded, message, atMs: askedAtMs }];
  }
  const hasLanded = stop.isHeld || wasStoppedByUs(ledger);
  if (!hasLanded || podsLeft === 0 || nowMs < askedAtMs + STOP_MS_MAX) return [];
  const message = `${cause} and jobclock ${DEEDS[action]}, but ${formatMs(STOP_MS_MAX)} later it still has ${plural(podsLeft, "pod")}. jobclock never deletes pods`;
  return [{ ...said, reason: "StopIneffective", message, atMs: askedAtMs + STOP_MS_MAX }];
}

/** Says that a limit has run out where jobclock, with the proof in hand, left the workload alone. */
function sparedNotices(budgets: Budget[], notes: Notes, regime: Regime): Notice[] {
  const { clock, limitSeconds, action, words } = withheldOn(notes, "withheld-stop") ?? {};
  const spent = budgets.find((one) => one.clock === clock && one.limitSeconds === limitSeconds && one.leftMs <= 0);
  if (!spent) return [];
  const said = { topic: "spared", type: "Warning", episode: `${clock}/${limitSeconds}` } as const;
  if (words !== undefined) {
    const message = `${why(spent)}, but jobclock cannot stop it, because ${words}. It never deletes, scales or terminates`;
    return [{ ...said, reason: CLOCKS[spent.clock].exceeded, message }];
  }
  if (regime.enforce !== "dry-run" || !action) return [];
  const message = `${why(spent)}. Without the dry run, jobclock would have ${DEEDS[action]}`;
  return [{ ...said, reason: "EnforcementDryRun", message }];
}

const warningMsOf = ({ limitSeconds }: Budget): number => limitSeconds * 1000 * WARNING_SHARE;

function warningOf(budget: Budget, ledger: Ledger, nowMs: number): Notice[] {
  const { state } = ledger;
  const { clock, limitSeconds, leftMs } = budget;
  const isCounting = clock === "max-wait" || (state !== "ended" && isCharged(state));
  if (!isCounting || leftMs <= 0 || leftMs > warningMsOf(budget)) return [];
  const unless = clock === "fair" ? "it ends" : "it gets a place";
  const message = `${formatMs(leftMs)} of its ${named(budget)} are left. jobclock will then stop it, unless ${unless} or the annotation is raised`;
  const episode = clock === "fair" ? String(limitSeconds) : `${limitSeconds}/${episodesOf(ledger).length}`;
  return [{ topic: `near/${clock}`, type: "Warning", reason: CLOCKS[clock].near, episode, message, atMs: nowMs }];
}

export function budgetNotices(ledger: Ledger, notes: Notes, nowMs: number, regime: Regime): Notice[] {
  const budgets = budgetsOf(ledger, regime);
  const willStop = regime.enforce === "on" && typeof stopRouteOf(ledger, true) === "object";
  const warnings = willStop ? budgets.flatMap((budget) => warningOf(budget, ledger, nowMs)) : [];
  return [...warnings, ...sparedNotices(budgets, notes, regime)];
}

/** When a warning, a limit or a stop's patience can run out. */
export const enforcementInstants = (ledger: Ledger, nowMs: number, regime: Regime): number[] => [
  ...budgetsOf(ledger, regime).flatMap((budget) => [
    nowMs + budget.leftMs - warningMsOf(budget),
    nowMs + budget.leftMs,
  ]),
  ...(ledger.stop?.podsLeft ? [ledger.stop.askedAtMs + STOP_MS_MAX] : []),
];

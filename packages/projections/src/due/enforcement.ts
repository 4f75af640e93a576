import { adapterOf, type EnforcementNote, formatDuration, groupKindOf, type Ledger } from "@jobclock/engine";
import { wasStoppedByUs } from "../summary/index.ts";
import { NEWS_AGE_MS_MAX } from "./limits.ts";
import type { Notes, Notice } from "./notice.ts";

/** A limit of the workload's own that has run out. */
export interface Overrun {
  clock: EnforcementNote["clock"];
  limitSeconds: number;
}

/** One field to set on one object, in the workload's namespace. */
export interface Enforcement extends Overrun {
  action: EnforcementNote["action"];
  target: { apiVersion: string; kind: string; name: string; uid: string };
  path: readonly string[];
  value: number | boolean;
}

/** The workload's own limits, with what is left of each. A limit from `--timeout` is a what-if, and is not among them. */
export function budgetsOf({ state, declared, clocks, stalls, drawnToMs }: Ledger): (Overrun & { leftMs: number })[] {
  // In these states nothing is left to stop, or nobody knows whether there is.
  if (declared.malformed.length || ["ended", "finishing", "suspended", "queued", "unknown"].includes(state)) return [];
  const budget = (clock: Overrun["clock"], limitSeconds: number | undefined, usedMs: number) =>
    limitSeconds === undefined ? [] : [{ clock, limitSeconds, leftMs: Math.round(limitSeconds * 1000 - usedMs) }];
  // A stall that is over is no reason to stop a workload, however long it was.
  const stall = state === "blocked" ? stalls.at(-1) : undefined;
  return [
    ...budget("fair", declared.timeoutSeconds, (clocks[0]?.chargedSeconds ?? 0) * 1000),
    ...(stall ? budget("max-wait", declared.maxWaitSeconds, drawnToMs - stall.fromMs) : []),
  ];
}

function overrunOf(ledger: Ledger): Overrun | undefined {
  const spent = budgetsOf(ledger).find(({ leftMs }) => leftMs <= 0);
  return spent && { clock: spent.clock, limitSeconds: spent.limitSeconds };
}

/** How to stop the workload now. Undefined if it is within its limits, or cannot be stopped without deleting. */
export function enforcementDue(ledger: Ledger): Enforcement | undefined {
  const overrun = overrunOf(ledger);
  if (!overrun) return undefined;
  const { apiVersion, kind, name, uid, admission } = ledger;
  const [groupKind, target] = [groupKindOf(ledger), { apiVersion, kind, name, uid }];
  if (groupKind === "batch/Job") {
    return { ...overrun, action: "deadline", target, path: ["spec", "activeDeadlineSeconds"], value: 1 };
  }
  // Kueue would undo a suspension of what it has admitted.
  const admitted = groupKind === "kueue.x-k8s.io/Workload" ? target : admission && { ...admission, kind: "Workload" };
  if (admitted) return { ...overrun, action: "deactivate", target: admitted, path: ["spec", "active"], value: false };
  const path = adapterOf(ledger)?.suspendPath;
  return path && { ...overrun, action: "suspend", target, path, value: true };
}

const REASONS = { fair: "FairTimeoutExceeded", "max-wait": "MaxWaitExceeded" } as const;

const DEEDS = {
  deadline: "failed it through its activeDeadlineSeconds",
  deactivate: "deactivated its Kueue Workload",
  suspend: "suspended it",
} as const;

function why({ clock, limitSeconds }: Pick<EnforcementNote, "clock" | "limitSeconds">): string {
  const limit = limitSeconds === undefined ? "" : ` of ${formatDuration(limitSeconds)}`;
  return clock === "fair"
    ? `Charged time reached its jobclock.dev/timeout${limit}`
    : `One stall lasted its whole jobclock.dev/max-wait${limit}`;
}

/** Says why jobclock stopped the workload. It rests on the ledger, since an intent alone may have come to nothing. */
export function stoppedNotices(ledger: Ledger, { enforce: intent }: Notes, nowMs: number): Notice[] {
  if (intent?.did !== "enforce" || nowMs - intent.atMs > NEWS_AGE_MS_MAX) return [];
  const { clock, action, originalLimitSeconds, atMs } = intent;
  const isStopped = action === "deadline" || ledger.state === "suspended";
  if (!isStopped || !wasStoppedByUs(ledger)) return [];
  const original = originalLimitSeconds === undefined ? "" : ` (which was ${originalLimitSeconds})`;
  const hint = action !== "deadline" && clock === "fair" ? ". Raise or remove the annotation before you resume it" : "";
  const message = `${why(intent)}, so jobclock ${DEEDS[action]}${original}${hint}`;
  return [{ topic: "stopped", type: "Warning", reason: REASONS[clock], episode: String(atMs), message, atMs }];
}

/** Says that a limit has run out where jobclock leaves the workload alone. */
export function sparedNotices(ledger: Ledger, isDryRun: boolean): Notice[] {
  const [overrun, action] = [overrunOf(ledger), enforcementDue(ledger)?.action];
  if (!overrun || (action && !isDryRun)) return [];
  const episode = `${overrun.clock}/${overrun.limitSeconds}`;
  const [reason, sequel] = action
    ? ["EnforcementDryRun", `. Without the dry run, jobclock would have ${DEEDS[action]}`]
    : [REASONS[overrun.clock], `, but this ${ledger.kind} cannot be suspended, and jobclock never deletes or scales`];
  return [{ topic: "spared", type: "Warning", reason, episode, message: why(overrun) + sequel }];
}

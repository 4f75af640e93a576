import { type Conditions, condition, sinceOf } from "../model/conditions.ts";
import { secondsOr } from "../model/duration.ts";
import type { EventSignal } from "../model/facts.ts";
import type { Deadline, StatusSnapshot } from "../model/status.ts";
import { ACTIVE_DEADLINE, type ReportedState } from "../model/status.ts";

export const activeDeadline = (
  limitSeconds: number | undefined,
  startMs: number | undefined,
): Deadline[] | undefined =>
  limitSeconds === undefined ? undefined : [{ name: ACTIVE_DEADLINE, limitSeconds, startMs }];

/** The outcome that a true condition of one of these types gives. Earlier types take precedence. */
export function outcomeOf(
  conditions: Conditions,
  results: Record<string, "succeeded" | "failed">,
): StatusSnapshot["outcome"] {
  for (const type in results) {
    const [found, result] = [condition(conditions, type), results[type]];
    if (!found || !result) continue;
    const reason = found.reason || type;
    const killedBy = reason === "DeadlineExceeded" ? ACTIVE_DEADLINE : undefined;
    return { result, reason, message: found.message, killedBy, atMs: sinceOf(found) };
  }
  return undefined;
}

/**
 * For kinds that answer a suspend flag with a `Suspended` condition. The flag decides, because the condition lags and
 * can be stuck for good (kubernetes/kubernetes#134521); the condition only dates it.
 */
export function suspensionOf(suspend: boolean | undefined, conditions: Conditions): StatusSnapshot {
  const sinceMs = sinceOf(condition(conditions, "Suspended"));
  if (suspend) return { hold: { state: "suspended", sinceMs } };
  if (sinceMs !== undefined) return { hold: { state: "suspended", sinceMs, lifted: true } };
  return { releasedAtMs: sinceOf(condition(conditions, "Suspended", "False")) };
}

/** The signal of an Event whose message names a child, which `pattern` captures without its namespace. */
export function naming(
  did: "create" | "delete",
  kind: string,
  pattern: RegExp,
  message: string,
): EventSignal | undefined {
  const name = pattern.exec(message)?.[1];
  return name === undefined ? undefined : { did, child: { kind, name } };
}

/** A label's value as an index. */
export const indexIn = (text: string | undefined): number | undefined =>
  text !== undefined && /^\d{1,9}$/.test(text) ? Number(text) : undefined;

/** The controller that `managedBy` names, unless that is the kind's own. */
export const managerOf = (managedBy: string | undefined, ownPrefix: string): string | undefined =>
  !managedBy || managedBy.startsWith(ownPrefix) ? undefined : managedBy;

/** A limit written as Go writes durations. Zero turns it off. */
export const limitIn = (text: string | undefined): number | undefined =>
  text === undefined ? undefined : secondsOr(text, () => undefined) || undefined;

export const refusedSince = (sinceMs: number | undefined, message: string | undefined): ReportedState => ({
  state: "blocked",
  reason: "PodCreateFailed",
  message,
  sinceMs,
});

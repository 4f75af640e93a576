import { ENFORCED_ANNOTATION, formatFields } from "../model/annotations.ts";
import { isInferred, type PodFacts, type WorkloadFacts } from "../model/facts.ts";
import type { Stop } from "../model/ledger.ts";
import { SKEW_MS_MAX } from "../model/limits.ts";
import type { EnforcementNote } from "../model/record.ts";
import { heldStateOf } from "../model/status.ts";
import { formatInstant, instant, wholeSecond } from "../model/time.ts";
import type { Member, Tree } from "./tree.ts";

export type Intent = EnforcementNote & { atMs: number };

const ENFORCED =
  /^at=(\S+) clock=(fair|max-wait) action=(deadline|deactivate|suspend)(?: written=(\d+))?(?: original=(\d+))?$/;

export function enforcedAnnotationOf({ atMs, clock, action, writtenLimitSeconds, originalLimitSeconds }: Intent) {
  const at = formatInstant(wholeSecond(atMs));
  return formatFields({ at, clock, action, written: writtenLimitSeconds, original: originalLimitSeconds });
}

/** The latest attempt to stop the workload: from the log, or else from the object that was changed. */
export function enforcementIn({ notes, objects }: WorkloadFacts): Intent | undefined {
  const noted = notes.find((note): note is Intent => note.did === "enforce");
  if (noted) return noted;
  for (const { head, createdAtMs = 0 } of objects) {
    const text = head?.annotations?.[ENFORCED_ANNOTATION];
    if (text === undefined) continue;
    const [, at, clock, action, written, original] = ENFORCED.exec(text) ?? [];
    const atMs = instant(at);
    // A copy of a stopped object has its annotations too.
    if (atMs === undefined || atMs < createdAtMs) continue;
    const limits = {
      writtenLimitSeconds: Number(written) || undefined,
      originalLimitSeconds: Number(original) || undefined,
    };
    return { did: "enforce", topic: "enforce", atMs, clock, action, ...limits } as Intent;
  }
  return undefined;
}

/** A pod whose deletion was only requested still runs, and still holds its GPUs. */
function hasGone({ facts }: Member<PodFacts>, atMs: number): boolean {
  if (isInferred(facts) || (facts.gone && (facts.gone.atMs ?? 0) <= atMs)) return true;
  const phase = facts.history.findLast(({ firstSeenMs = 0 }) => firstSeenMs <= atMs)?.snapshot.phase;
  return phase === "Succeeded" || phase === "Failed";
}

/** What jobclock asked for, and how far the pods have followed by `atMs`. */
export function stopOf({ owners, pods }: Tree, facts: WorkloadFacts, atMs: number): Stop | undefined {
  const intent = enforcementIn(facts);
  if (!intent || intent.atMs > atMs + SKEW_MS_MAX) return undefined;
  const { clock, action, limitSeconds, originalLimitSeconds, atMs: askedAtMs } = intent;
  const podsLeft = pods.filter((pod) => pod.createdAtMs <= askedAtMs && !hasGone(pod, atMs)).length;
  const isHeld = owners.some(({ snapshot }) => heldStateOf(snapshot) === "suspended");
  return { clock, action, limitSeconds, originalLimitSeconds, askedAtMs, podsLeft, isHeld };
}

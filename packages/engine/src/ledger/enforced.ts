import type { WorkloadFacts } from "../model/facts.ts";
import type { EnforcementNote } from "../model/record.ts";
import { formatInstant, instant, wholeSecond } from "../model/time.ts";

export type Intent = EnforcementNote & { atMs: number };

/** Written with the change that stops a workload, so that a dump, which has no notes, still shows who did it. */
export const ENFORCED_ANNOTATION = "jobclock.dev/enforced";

const ENFORCED =
  /^at=(\S+) clock=(fair|max-wait) action=(deadline|deactivate|suspend)(?: written=(\d+))?(?: original=(\d+))?$/;

export function enforcedAnnotationOf({ atMs, clock, action, writtenLimitSeconds, originalLimitSeconds }: Intent) {
  const at = formatInstant(wholeSecond(atMs));
  return Object.entries({ at, clock, action, written: writtenLimitSeconds, original: originalLimitSeconds })
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`))
    .join(" ");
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
    const [writtenLimitSeconds, originalLimitSeconds] = [written, original].map((limit) => Number(limit) || undefined);
    return {
      did: "enforce",
      topic: "enforce",
      atMs,
      clock,
      action,
      writtenLimitSeconds,
      originalLimitSeconds,
    } as Intent;
  }
  return undefined;
}

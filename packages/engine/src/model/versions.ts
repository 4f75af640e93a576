import { isSameJson } from "./collections.ts";
import type { ObjectRecord } from "./record.ts";
import { earliest, latest, wholeSecond } from "./time.ts";

/** A run of an object's successive versions that all read the same. */
export interface Version<Read> {
  snapshot: Read;
  /** The latest words of the run. They are not part of the snapshot, since a busy scheduler rewords them all the time. */
  message?: string;
  firstVersion?: number;
  lastVersion?: number;
  /** When the run was first and last received. */
  firstSeenMs?: number;
  lastSeenMs?: number;
  /** It was first seen in a list, which tells neither when it began nor what came just before. */
  listed?: boolean;
}

export function sightingOf<Read>(
  { type, atMs, object }: ObjectRecord,
  snapshot: Read,
  message?: string,
): Version<Read> {
  const seenMs = atMs === undefined ? undefined : wholeSecond(atMs);
  const number = Number(object.metadata.resourceVersion) || undefined;
  const listed = type === "LISTED" || undefined;
  return {
    snapshot,
    message,
    firstVersion: number,
    lastVersion: number,
    firstSeenMs: seenMs,
    lastSeenMs: seenMs,
    listed,
  };
}

/** By resourceVersion, then by receive time. Sightings that neither can order keep their order of arrival. */
function compare(versionA?: number, seenA?: number, versionB?: number, seenB?: number): number {
  if (versionA !== undefined && versionB !== undefined && versionA !== versionB) return versionA - versionB;
  return seenA !== undefined && seenB !== undefined ? seenA - seenB : 0;
}

const startsAfter = <Read>(run: Version<Read>, seen: Version<Read>) =>
  compare(run.firstVersion, run.firstSeenMs, seen.firstVersion, seen.firstSeenMs);

const endsAfter = <Read>(run: Version<Read>, seen: Version<Read>) =>
  compare(run.lastVersion, run.lastSeenMs, seen.lastVersion, seen.lastSeenMs);

function extend<Read>(run: Version<Read>, seen: Version<Read>): void {
  if (endsAfter(run, seen) <= 0) run.message = seen.message ?? run.message;
  if (run.firstVersion === seen.firstVersion) run.listed &&= seen.listed;
  else if (startsAfter(run, seen) > 0) run.listed = seen.listed;
  run.firstVersion = earliest([run.firstVersion, seen.firstVersion]);
  run.lastVersion = latest([run.lastVersion, seen.lastVersion]);
  run.firstSeenMs = earliest([run.firstSeenMs, seen.firstSeenMs]);
  run.lastSeenMs = latest([run.lastSeenMs, seen.lastSeenMs]);
}

/** The run that reads as the sighting does, among the one before it and those that cannot be ordered against it. */
function twinOf<Read>(history: Version<Read>[], next: number, seen: Version<Read>): Version<Read> | undefined {
  const mayBeSameVersion = (run: Version<Read>) =>
    run.lastVersion === seen.firstVersion && (seen.firstVersion !== undefined || endsAfter(run, seen) >= 0);
  for (let index = next - 1; index >= 0; index--) {
    const run = history[index] as Version<Read>;
    if (index < next - 1 && !mayBeSameVersion(run)) break;
    if (isSameJson(run.snapshot, seen.snapshot)) return run;
  }
  return undefined;
}

/** A late sighting shows that a run was broken. Only its two ends are known to read as it does. */
function splitAround<Read>(run: Version<Read>, seen: Version<Read>): Version<Read>[] {
  const start = { ...run, lastVersion: run.firstVersion, lastSeenMs: run.firstSeenMs };
  const end = { ...run, firstVersion: run.lastVersion, firstSeenMs: run.lastSeenMs, listed: true };
  return [start, { ...seen }, end];
}

/** Puts one sighting in its place, however late or often it comes. Tells whether it is the newest. */
export function insertVersion<Read>(history: Version<Read>[], seen: Version<Read>): boolean {
  const next = history.findLastIndex((run) => startsAfter(run, seen) <= 0) + 1;
  const before = history[next - 1];
  const after = history[next];
  const fallsInside = before !== undefined && endsAfter(before, seen) > 0;
  const comesLast = !after && !fallsInside;

  const twin = twinOf(history, next, seen);
  if (twin) {
    extend(twin, seen);
    return comesLast && twin === before;
  }
  const breaksRun = fallsInside && before.firstVersion !== before.lastVersion;
  const beginsNextRun = after !== undefined && isSameJson(after.snapshot, seen.snapshot);
  if (breaksRun) history.splice(next - 1, 1, ...splitAround(before, seen));
  else if (beginsNextRun) extend(after, seen);
  else history.splice(next, 0, { ...seen });
  return comesLast;
}

/** When a run began, as far as its receive time tells. */
export const receivedAt = (run: Version<unknown> | undefined): number | undefined =>
  run?.listed ? undefined : run?.firstSeenMs;

import { isSameJson } from "./collections.ts";
import { earliest, latest } from "./time.ts";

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

/** Puts one sighting in its place, however late or often it comes. Tells whether it is the newest. */
export function insertVersion<Read>(history: Version<Read>[], seen: Version<Read>): boolean {
  const next = history.findLastIndex((run) => startsAfter(run, seen) <= 0) + 1;
  const [before, after] = [history[next - 1], history[next]];
  const isInside = before !== undefined && endsAfter(before, seen) > 0;
  const isNewest = !after && !isInside;

  // Runs that cannot be ordered against the sighting may each be its twin.
  for (let index = next - 1, run = before; run; run = history[--index]) {
    if (run !== before && run.lastVersion !== seen.firstVersion) break;
    if (run !== before && endsAfter(run, seen) < 0 && seen.firstVersion === undefined) break;
    if (!isSameJson(run.snapshot, seen.snapshot)) continue;
    extend(run, seen);
    return isNewest && run === before;
  }

  if (isInside && before.firstVersion !== before.lastVersion) {
    const rest = { ...before, firstVersion: before.lastVersion, firstSeenMs: before.lastSeenMs, listed: true };
    before.lastVersion = before.firstVersion;
    before.lastSeenMs = before.firstSeenMs;
    history.splice(next, 0, { ...seen }, rest);
  } else if (after && isSameJson(after.snapshot, seen.snapshot)) extend(after, seen);
  else history.splice(next, 0, { ...seen });
  return isNewest;
}

/** When a run began, as far as its receive time tells. */
export const receivedAt = (run: Version<unknown> | undefined): number | undefined =>
  run?.listed ? undefined : run?.firstSeenMs;

import { isSameJson } from "./collections.ts";
import type { ObjectRecord } from "./record.ts";
import { earlierOf, laterOf, wholeSecond } from "./time.ts";

/** A run of an object's successive versions that all read the same. */
export interface Version<Read> {
  snapshot: Read;
  /** Its words. They are not part of the snapshot, since only so many rewordings of one snapshot are kept. */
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

const readsSame = <Read>(a: Version<Read>, b: Version<Read>): boolean =>
  a.message === b.message && isSameJson(a.snapshot, b.snapshot);

function extend<Read>(run: Version<Read>, seen: Version<Read>): void {
  if (run.firstVersion === seen.firstVersion) run.listed &&= seen.listed;
  else if (startsAfter(run, seen) > 0) run.listed = seen.listed;
  run.firstVersion = earlierOf(run.firstVersion, seen.firstVersion);
  run.lastVersion = laterOf(run.lastVersion, seen.lastVersion);
  run.firstSeenMs = earlierOf(run.firstSeenMs, seen.firstSeenMs);
  run.lastSeenMs = laterOf(run.lastSeenMs, seen.lastSeenMs);
}

/** The run that reads as the sighting does, among the one before it and those that cannot be ordered against it. */
function twinOf<Read>(history: Version<Read>[], next: number, seen: Version<Read>): Version<Read> | undefined {
  const mayBeSameVersion = (run: Version<Read>) =>
    run.lastVersion === seen.firstVersion && (seen.firstVersion !== undefined || endsAfter(run, seen) >= 0);
  for (let index = next - 1; index >= 0; index--) {
    const run = history[index] as Version<Read>;
    if (index < next - 1 && !mayBeSameVersion(run)) break;
    if (readsSame(run, seen)) return run;
  }
  return undefined;
}

/** A late sighting shows that a run was broken. Only its two ends are known to read as it does. */
function splitAround<Read>(run: Version<Read>, seen: Version<Read>): Version<Read>[] {
  const start = { ...run, lastVersion: run.firstVersion, lastSeenMs: run.firstSeenMs };
  const end = { ...run, firstVersion: run.lastVersion, firstSeenMs: run.lastSeenMs, listed: true };
  return [start, { ...seen }, end];
}

/** A busy scheduler rewords its refusal all the time. A history keeps this many rewordings. */
const REWORDINGS_MAX = 24;

const withoutCounts = (message = ""): string => message.replace(/\d+/g, "");

/** Those that changed only a count go first, and then the briefest. The latest always stays. */
function dropOneRewording<Read>(history: Version<Read>[]): void {
  const rewordings = history.flatMap((run, index) => {
    const before = history[index - 1];
    const after = history[index + 1];
    if (!before || !after || run.message === before.message || !isSameJson(run.snapshot, before.snapshot)) return [];
    const isNews = withoutCounts(run.message) !== withoutCounts(before.message);
    return { index, isNews, stoodMs: (after.firstSeenMs ?? 0) - (run.firstSeenMs ?? 0) };
  });
  if (rewordings.length < REWORDINGS_MAX) return;
  const { index } = rewordings.reduce((a, b) =>
    (Number(b.isNews) - Number(a.isNews) || b.stoodMs - a.stoodMs) < 0 ? b : a,
  );
  const [before, dropped, after] = history.slice(index - 1, index + 2) as [Version<Read>, Version<Read>, Version<Read>];
  extend(before, dropped);
  const isRejoined = readsSame(before, after) && !after.listed;
  if (isRejoined) extend(before, after);
  history.splice(index, isRejoined ? 2 : 1);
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
  const beginsNextRun = after !== undefined && readsSame(after, seen);
  if (breaksRun) history.splice(next - 1, 1, ...splitAround(before, seen));
  else if (beginsNextRun) extend(after, seen);
  else history.splice(next, 0, { ...seen });
  if (seen.message && history.length > REWORDINGS_MAX) dropOneRewording(history);
  return comesLast;
}

/** When a run began, as far as its receive time tells. */
export const receivedAt = (run: Version<unknown> | undefined): number | undefined =>
  run?.listed ? undefined : run?.firstSeenMs;

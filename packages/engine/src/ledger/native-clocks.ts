import { PAUSED_ANNOTATION_PREFIX } from "../model/annotations.ts";
import { getOrAdd } from "../model/collections.ts";
import type { WorkloadFacts } from "../model/facts.ts";
import type { Clock, PartDeadline } from "../model/ledger.ts";
import { LIMIT_SECONDS_MAX } from "../model/limits.ts";
import type { EnforcementNote } from "../model/record.ts";
import type { Deadline } from "../model/status.ts";
import { ACTIVE_DEADLINE } from "../model/status.ts";
import { earliest } from "../model/time.ts";
import { receivedAt } from "../model/versions.ts";
import { endingOf } from "./ending.ts";
import { enforcementIn } from "./enforced.ts";
import { podDeadlineOf } from "./pod-deadline.ts";
import type { Owner } from "./tree.ts";
import type { WorkloadView } from "./view.ts";

/** What jobclock wrote over a Job's deadline is not the Job's own limit. */
export const isWrittenBy = (note: EnforcementNote | undefined, deadline: Deadline | undefined): boolean =>
  note?.action === "deadline" &&
  deadline?.name === ACTIVE_DEADLINE &&
  deadline.limitSeconds === note.writtenLimitSeconds;

interface Sighting {
  deadline: Deadline;
  seenAtMs?: number;
  isRemoved?: boolean;
}

/** When the limit got this value, or 0 if it was never seen with another. A shortened one cannot run out before that. */
function editedAtMs(sightings: Sighting[], { limitSeconds }: Deadline): number {
  const edit = sightings.findLast(
    ({ deadline }, n) =>
      deadline.limitSeconds === limitSeconds && (sightings[n - 1]?.deadline.limitSeconds ?? 0) > limitSeconds,
  );
  return edit?.seenAtMs ?? 0;
}

function clockOf(sightings: Sighting[], view: WorkloadView, endedAtMs: number | undefined): Clock | undefined {
  const untilMs = Math.min(view.untilMs, endedAtMs ?? Infinity);
  // The limit may have been edited since.
  const inForce = sightings.findLast(({ seenAtMs = 0 }) => seenAtMs <= untilMs) ?? sightings[0];
  if (!inForce || inForce.isRemoved) return undefined;
  const latest = inForce.deadline;

  const periods: { fromMs: number; toMs: number; usedSeconds: number }[] = [];
  let ranOutAtMs: number | undefined;
  for (const { deadline, seenAtMs } of sightings) {
    const { startMs, usedSeconds = 0 } = deadline;
    const open = periods.at(-1);
    if (open?.toMs === Infinity && startMs !== open.fromMs) {
      const heldAtMs = view.holds.find((hold) => hold.fromMs >= open.fromMs && hold.toMs > open.fromMs + 1000)?.fromMs;
      open.toMs = Math.max(open.fromMs, startMs ?? seenAtMs ?? heldAtMs ?? open.fromMs);
    }
    if (startMs !== undefined && startMs !== open?.fromMs && startMs <= untilMs) {
      periods.push({ fromMs: startMs, toMs: Infinity, usedSeconds });
      ranOutAtMs = undefined;
    }
    if ((deadline.ranOutAtMs ?? Infinity) <= untilMs) ranOutAtMs = earliest([ranOutAtMs, deadline.ranOutAtMs]);
  }

  const { name, limitSeconds, partial } = latest;
  const counted = periods.map(({ fromMs, toMs, usedSeconds }) => ({
    fromMs,
    toMs: Math.min(toMs, untilMs),
    resets: usedSeconds === 0,
  }));
  const clock = { name, limitSeconds, partial, counted };
  if (ranOutAtMs !== undefined) return { ...clock, chargedSeconds: limitSeconds, expiresAtMs: ranOutAtMs };
  const last = periods.at(-1);
  if (!last) return { ...clock, chargedSeconds: sightings.length === 1 ? (latest.usedSeconds ?? 0) : 0 };

  const isCounting = last.toMs >= untilMs;
  const chargedSeconds = last.usedSeconds + (Math.min(last.toMs, untilMs) - last.fromMs) / 1000;
  // A clock that does not accumulate has a full budget again once it stops.
  if (!isCounting) return { ...clock, chargedSeconds: latest.usedSeconds === undefined ? 0 : chargedSeconds };
  const expiresAtMs = Math.max(
    last.fromMs + (limitSeconds - last.usedSeconds) * 1000,
    Math.min(editedAtMs(sightings, latest), untilMs),
  );
  const endedFirst = endedAtMs !== undefined && endedAtMs <= view.untilMs && endedAtMs < expiresAtMs;
  return { ...clock, chargedSeconds, expiresAtMs: endedFirst || latest.unchecked ? undefined : expiresAtMs };
}

function clocksOf(owner: Owner, view: WorkloadView, facts: WorkloadFacts): Clock[] {
  const above = owner.parent?.snapshot ?? facts.above?.history.at(-1)?.snapshot;
  const note = owner === view.tree.root ? enforcementIn(facts) : undefined;
  const byName = new Map<string, Sighting[]>();
  for (const version of owner.facts.history) {
    const deadlines = owner.adapter?.deadlinesUnder?.(version.snapshot, above) ?? version.snapshot.deadlines ?? [];
    // A clock that a later version lacks has stopped, as when its step has started.
    for (const [name, sightings] of byName) {
      const last = (sightings.at(-1) as Sighting).deadline;
      if (deadlines.some((deadline) => deadline.name === name)) continue;
      sightings.push({ deadline: { ...last, startMs: undefined }, seenAtMs: receivedAt(version), isRemoved: true });
    }
    for (const written of deadlines) {
      const limitSeconds = isWrittenBy(note, written) ? note?.originalLimitSeconds : written.limitSeconds;
      if (limitSeconds === undefined || Math.abs(limitSeconds) > LIMIT_SECONDS_MAX) continue;
      const sighting = { deadline: { ...written, limitSeconds }, seenAtMs: receivedAt(version) };
      getOrAdd(byName, written.name, () => []).push(sighting);
    }
  }
  if (!byName.size) return [];
  const ownEndMs = owner === view.tree.root ? undefined : endingOf(owner, view.tree.newestMs)?.atMs;
  const endedAtMs = earliest([view.ending?.atMs, ownEndMs]);
  return [...byName.values()].flatMap((sightings) => clockOf(sightings, view, endedAtMs) ?? []);
}

export const nameOfPartClock = (name: string, { facts }: Owner): string => `${name} of ${facts.kind} ${facts.name}`;

/** The clocks of the parts that do the work, such as a JobSet's Jobs. */
export function partClocksOf(view: WorkloadView, facts: WorkloadFacts): (Clock & { part: PartDeadline })[] {
  const parts = view.tree.owners.slice(1).filter((part) => !part.adapter?.admits && part.createdAtMs <= view.untilMs);
  return parts.flatMap((owner) => {
    const { apiVersion, kind, name, uid } = owner.facts;
    return clocksOf(owner, view, facts).map((clock) => {
      const part = { apiVersion, kind, name, uid, clock: clock.name };
      return { ...clock, name: nameOfPartClock(clock.name, owner), partial: true, part };
    });
  });
}

/** An operator can hand its own limit down to a part. */
export const isHandedDown = ({ part, limitSeconds }: Clock, own: Clock[]): boolean =>
  own.some((clock) => clock.name === part?.clock && clock.limitSeconds === limitSeconds);

/** Of the parts' clocks, the one that runs out first, or else one that jobclock has paused. */
function tellingOf(clocks: (Clock & { part: PartDeadline })[], { objects }: WorkloadFacts): Clock[] {
  const dated = clocks.filter(({ expiresAtMs }) => expiresAtMs !== undefined);
  if (dated.length || !clocks.length)
    return dated.sort((a, b) => (a.expiresAtMs ?? 0) - (b.expiresAtMs ?? 0)).slice(0, 1);
  const annotationsOf = new Map(objects.map(({ uid, head }) => [uid, head?.annotations]));
  return clocks.filter(({ part }) => annotationsOf.get(part.uid)?.[PAUSED_ANNOTATION_PREFIX + part.clock]).slice(0, 1);
}

/** The root's clocks, those of what admits it, and one for its other parts. */
export function nativeClocksOf(view: WorkloadView, facts: WorkloadFacts): Clock[] {
  const [root, ...parts] = view.tree.owners as [Owner, ...Owner[]];
  const admitter = parts
    .filter(({ adapter, ownerPod }) => adapter?.admits && !ownerPod)
    .sort((a, b) => b.createdAtMs - a.createdAtMs)[0];
  const own = clocksOf(root, view, facts);
  const ofParts = partClocksOf(view, facts).filter((clock) => !isHandedDown(clock, own));
  const ofAdmitter = admitter ? clocksOf(admitter, view, facts) : [];
  return [...own, ...ofAdmitter, ...tellingOf(ofParts, facts), ...podDeadlineOf(view)];
}

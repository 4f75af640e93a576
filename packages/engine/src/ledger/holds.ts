import { REACTION_MS_MAX, SKEW_MS_MAX } from "../model/limits.ts";
import { clip, lengthOf, overlapping, type Span, span, strongest } from "../model/spans.ts";
import { heldStateOf, type StatusSnapshot } from "../model/status.ts";
import { ascending, earliest, firstFrom, latest } from "../model/time.ts";
import { receivedAt, type Version } from "../model/versions.ts";
import { earlierRunsOf, endingOf } from "./ending.ts";
import { evidenceFor, happenings, type Owner, type Tree } from "./tree.ts";

/** The nearest evidence for an undated hold: it begins by deleting pods, and ends by making new ones. */
interface PodTimes {
  createdMs: number[];
  deletedMs: number[];
}

export const ADMITTED_BUT_SUSPENDED = "AdmittedButSuspended";

const heldState = ({ snapshot }: Version<StatusSnapshot>) => heldStateOf(snapshot);

/** Successive versions that are in one hold, or in none. */
function episodesOf(history: Version<StatusSnapshot>[]): Version<StatusSnapshot>[][] {
  const episodes: Version<StatusSnapshot>[][] = [];
  for (const [index, version] of history.entries()) {
    const before = history[index - 1];
    if (before && heldState(before) === heldState(version)) episodes.at(-1)?.push(version);
    else episodes.push([version]);
  }
  return episodes;
}

function holdsInStatus(owner: Owner, pods: PodTimes, undatedMs: () => number): Span[] {
  const { facts, createdAtMs } = owner;
  const episodes = episodesOf(facts.history);
  const holds: Span[] = [];
  const floorMs = () => {
    const last = holds.at(-1);
    return last ? (last.toMs === Infinity ? last.fromMs : last.toMs) : createdAtMs;
  };
  const releasedAtMs = (fromMs: number, free: Version<StatusSnapshot>[], seenAtMs?: number) => {
    const stamps = ascending(free.map(({ snapshot }) => snapshot.releasedAtMs));
    const killedAtMs = free.find(({ snapshot }) => snapshot.outcome?.killedBy)?.snapshot.outcome?.atMs;
    const datedAtMs = earliest([firstFrom(stamps, fromMs), seenAtMs]);
    return datedAtMs ?? firstFrom(pods.createdMs, fromMs + 1) ?? killedAtMs ?? fromMs;
  };

  for (const [index, versions] of episodes.entries()) {
    const [first, last] = [versions[0], versions.at(-1)] as [Version<StatusSnapshot>, Version<StatusSnapshot>];
    const state = heldState(first);
    if (!state) {
      // A hold that came and went unseen.
      for (const version of versions) {
        const { hold } = version.snapshot;
        if (hold?.sinceMs === undefined || hold.sinceMs < floorMs() || hold.sinceMs === holds.at(-1)?.fromMs) continue;
        const toMs = releasedAtMs(hold.sinceMs, versions);
        holds.push(span(hold.sinceMs, toMs, hold.state, { evidence: evidenceFor(facts, version), provedToMs: toMs }));
      }
      continue;
    }

    const stamps = ascending(versions.map(({ snapshot }) => snapshot.hold?.sinceMs));
    const fromBirthMs = index === 0 && first.snapshot.fresh ? createdAtMs : undefined;
    const fromMs =
      earliest([fromBirthMs, firstFrom(stamps, floorMs()), receivedAt(first)]) ??
      firstFrom(pods.deletedMs, floorMs() + 1) ??
      first.firstSeenMs ??
      undatedMs();
    const before = holds.at(-1);
    if (before && before.toMs === Infinity) before.toMs = fromMs;

    const after = episodes[index + 1];
    const isReleased = after?.[0] !== undefined && !heldState(after[0]);
    const toMs = isReleased ? releasedAtMs(fromMs, after, receivedAt(after[0])) : Infinity;
    // A later start means that the hold was lifted and laid again, unseen.
    const isUnbroken = (stamps.at(-1) ?? fromMs) <= fromMs + SKEW_MS_MAX;
    const worded = versions.findLast((version) => version.message);
    holds.push(
      span(fromMs, toMs, state, {
        reason: last.snapshot.hold?.reason,
        message: worded?.message,
        evidence: evidenceFor(facts, worded ?? first),
        provedToMs: isUnbroken ? latest(versions.map((version) => version.lastSeenMs)) : undefined,
      }),
    );
  }
  return holds;
}

/** Earlier holds of an object whose history was not seen. */
function holdsInEvents({ facts }: Owner, pods: PodTimes): Span[] {
  const releases = happenings(facts, "release").map(({ atMs }) => atMs);
  return happenings(facts, "hold").flatMap((held) => {
    const releasedAtMs = firstFrom(releases, held.atMs);
    if (releasedAtMs === undefined) return [];
    // A merged Event hides the releases between its first and its last, but a new pod shows one.
    const toMs = Math.min(releasedAtMs, firstFrom(pods.createdMs, held.atMs + 1) ?? Infinity);
    return [span(held.atMs, toMs, held.state, { ...held, message: held.reason && held.message })];
  });
}

/** When a workload, or a part of it, was `queued` or `suspended`. Each list is ascending and disjoint. */
export interface Holds {
  /** Those of the whole workload. */
  whole: Span[];
  /** Of `whole`, the time in which its pods were only kept from being placed. */
  withheld: Span[];
  /** Those that cover only the pods beneath one owner, or one pod. */
  partial: { covers: Owner | string; spans: Span[] }[];
}

const rank = ({ weak, state, reason }: Span) => (weak ? 4 : 0) + (state === "queued" ? 2 : 0) + (reason ? 0 : 1);

const joined = (holds: Span[]): Span[] => strongest(holds, rank).map((hold) => ({ ...hold, weak: undefined }));

/** The flag that a queue sets is a wait in that queue. One that stays after the admission is someone else's. */
function readAsQueued(flag: Span, admitters: Owner[], admissions: Span[], atMs: number): Span[] {
  const queued: Span = { ...flag, state: "queued", weak: true };
  const admittedMs = admitters.flatMap(({ facts }) => facts.history.map(({ snapshot }) => snapshot.releasedAtMs));
  const fromMs = firstFrom(ascending(admittedMs), flag.fromMs);
  if (fromMs === undefined) return [queued];
  const toMs = Math.min(flag.toMs, firstFrom(ascending(admissions.map((hold) => hold.fromMs)), fromMs + 1) ?? Infinity);
  if (Math.min(toMs, atMs) - fromMs <= REACTION_MS_MAX) return [queued];
  return [queued, { ...clip(flag, fromMs, toMs), reason: ADMITTED_BUT_SUSPENDED }];
}

export function holdsOf({ root, owners, pods, kinds, newestMs }: Tree, atMs: number, eventGaps: Span[]): Holds {
  const times = {
    createdMs: ascending(pods.map((pod) => pod.createdAtMs)),
    deletedMs: ascending([...owners.slice(1), ...pods].map((member) => member.deletedAtMs)),
  };
  const holdsBy = (owner: Owner): Span[] => {
    // A hold that nothing dates is known only for the instant asked for.
    const seen = holdsInStatus(owner, times, () => Math.max(newestMs(), atMs));
    const all = owner.watched ? seen : [...seen, ...holdsInEvents(owner, times)];
    const endMs = owner === root || !all.length ? undefined : endingOf(owner, newestMs)?.atMs;
    return endMs === undefined ? all : all.map((hold) => clip(hold, 0, endMs));
  };

  const parts = owners.slice(1);
  const admitters = parts.filter((owner) => owner.adapter?.admits && owner.parent === root && !owner.ownerPod);
  const suspenders = admitters.filter(({ adapter }) => adapter?.admits === "by-suspending");
  const admissions = suspenders.flatMap(holdsBy);
  const withheld = admitters.filter((admitter) => !suspenders.includes(admitter)).flatMap(holdsBy);
  const isQueued = !root.adapter?.admits && (suspenders.length > 0 || kinds.queueOf(root.facts.head?.labels));
  // A hold with a reason of its own is not the flag that a queue sets.
  const own = holdsBy(root).flatMap((hold) =>
    isQueued && !hold.reason ? readAsQueued(hold, suspenders, admissions, atMs) : hold,
  );
  const betweenRuns = earlierRunsOf(root, atMs).map(({ toMs, rerunAtMs, evidence }) =>
    span(toMs, rerunAtMs, "suspended", { reason: "BetweenRuns", evidence, provedToMs: rerunAtMs }),
  );

  // The flag or condition can follow the creation by a moment, unless a pod was asked for in between.
  const askedAtMs = earliest([times.createdMs[0], happenings(root.facts, "fail-to-create")[0]?.atMs]) ?? Infinity;
  for (const hold of [...admissions, ...withheld, ...own]) {
    const before = { fromMs: root.createdAtMs, toMs: hold.fromMs };
    // Only an Event would have shown a refusal.
    const isSeen = !overlapping(eventGaps, before).length;
    if (isSeen && hold.fromMs < askedAtMs && lengthOf(before) <= SKEW_MS_MAX) hold.fromMs = root.createdAtMs;
  }
  const whole = joined([...admissions, ...withheld, ...own, ...betweenRuns]);

  // An operator hands its own suspension down to its parts, which adds nothing.
  const isHandedDown = ({ fromMs, toMs }: Span) =>
    overlapping(whole, { fromMs: fromMs - REACTION_MS_MAX, toMs: toMs + REACTION_MS_MAX }).length > 0;
  const isAdmitter = new Set(admitters);
  const partial = parts.flatMap((part) => {
    if (isAdmitter.has(part)) return [];
    const admits = part.adapter?.admits;
    const spans = joined(holdsBy(part).filter((hold) => admits || !isHandedDown(hold)));
    return spans.length ? { covers: part.ownerPod ?? (admits ? (part.parent ?? root) : part), spans } : [];
  });
  return { whole, withheld: joined(withheld), partial };
}

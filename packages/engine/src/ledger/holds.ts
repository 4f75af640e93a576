import { SKEW_MS_MAX } from "../model/limits.ts";
import { type Span, span, strongest } from "../model/spans.ts";
import { heldStateOf, type StatusSnapshot } from "../model/status.ts";
import { ascending, earliest, firstFrom, latest } from "../model/time.ts";
import { receivedAt, type Version } from "../model/versions.ts";
import { endingOf } from "./ending.ts";
import { evidenceFor, happenings, type Owner, type Tree } from "./tree.ts";

/** The nearest evidence for an undated hold: it begins by deleting pods, and ends by making new ones. */
interface PodTimes {
  createdMs: number[];
  deletedMs: number[];
}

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
    holds.push(
      span(fromMs, toMs, state, {
        reason: last.snapshot.hold?.reason,
        message: versions.findLast((version) => version.message)?.message,
        evidence: evidenceFor(facts, first),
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

/** When the workload was `queued` or `suspended`: ascending and disjoint. */
export function holdsOf({ root, owners, pods, kinds, newestMs }: Tree, atMs: number): Span[] {
  const times = {
    createdMs: ascending(pods.map((pod) => pod.createdAtMs)),
    deletedMs: ascending([...owners.slice(1), ...pods].map((member) => member.deletedAtMs)),
  };
  const holdsBy = (owner: Owner) => [
    // A hold that nothing dates is known only for the instant asked for.
    ...holdsInStatus(owner, times, () => Math.max(newestMs(), atMs)),
    ...(owner.watched ? [] : holdsInEvents(owner, times)),
  ];

  const admitters = owners.filter((owner) => owner !== root && owner.adapter?.admits);
  const admissions = admitters.flatMap((admitter) => {
    const endMs = endingOf(admitter, newestMs)?.atMs ?? Infinity;
    return holdsBy(admitter).map((hold) => ({ ...hold, toMs: Math.min(hold.toMs, endMs) }));
  });
  const isQueued =
    !root.adapter?.admits &&
    (admitters.some(({ adapter }) => adapter?.admits === "by-suspending") || kinds.queueOf(root.facts.head?.labels));
  // A hold with a reason of its own is not the flag that Kueue sets.
  const own = holdsBy(root).map(
    (hold): Span => (isQueued && !hold.reason ? { ...hold, state: "queued", weak: true } : hold),
  );

  // The flag or condition can follow the creation by a moment.
  const all = [...admissions, ...own];
  for (const hold of all)
    if (hold.fromMs - root.createdAtMs <= SKEW_MS_MAX && !((times.createdMs[0] as number) <= hold.fromMs))
      hold.fromMs = root.createdAtMs;
  const rank = ({ weak, state, reason }: Span) => (weak ? 4 : 0) + (state === "queued" ? 2 : 0) + (reason ? 0 : 1);
  return strongest(all, rank).map((hold) => ({ ...hold, weak: undefined }));
}

import { isInferred } from "../model/facts.ts";
import type { Span } from "../model/spans.ts";
import type { StatusSnapshot } from "../model/status.ts";
import { ascending, bisect } from "../model/time.ts";
import { type Need, quorum } from "./quorum.ts";
import type { Setting } from "./setting.ts";
import type { SlotLife } from "./slots.ts";
import type { Owner, Tree } from "./tree.ts";

/** Whether the root, what it wraps, or what admits it as a whole, makes its pods a gang. */
export function isGang({ root, owners }: Tree): boolean {
  const speaksForAll = (owner: Owner) => owner === root || (owner.parent === root && !owner.ownerPod);
  return (
    owners.filter(speaksForAll).some((owner) => {
      const isByKind = owner === root || (root.adapter?.wraps && !owner.adapter?.admits);
      const isDeclared = owner.snapshot.gang && (isByKind || owner.adapter?.admits);
      return (isByKind && owner.adapter?.gang) || isDeclared;
    }) &&
    !root.adapter?.follows &&
    !root.adapter?.hasSteps
  );
}

/** What each version of an owner asked for. Of two whose order in time is unknown, the smaller holds for both. */
function needsOf({ facts }: Owner, countIn: (snapshot: StatusSnapshot) => number | undefined): Need[] {
  const needs: Need[] = [];
  for (const { snapshot, firstSeenMs } of facts.history) {
    const count = countIn(snapshot) ?? Infinity;
    const last = needs.at(-1);
    if (!last) needs.push({ fromMs: 0, count });
    else if (firstSeenMs === undefined) last.count = Math.min(last.count, count);
    else if (count !== last.count) needs.push({ fromMs: firstSeenMs, count });
  }
  return needs;
}

/** A slot that has done its work counts toward the minimum from then on. */
function lessSuccesses(needs: Need[], slots: SlotLife[]): Need[] {
  const endings = slots.map(({ attempts }) => attempts.at(-1)?.ending);
  const doneMs = ascending(endings.map((ending) => (ending?.succeeded ? ending.atMs : undefined)));
  return ascending([...needs.map(({ fromMs }) => fromMs), ...doneMs]).map((fromMs) => {
    const asked = needs[bisect(needs, (need) => need.fromMs > fromMs) - 1]?.count ?? Infinity;
    return { fromMs, count: asked - bisect(doneMs, (atMs) => atMs > fromMs) };
  });
}

interface Group {
  slots: SlotLife[];
  needs: Need[];
}

/** The pod sets that declare a minimum, or whose size changed. */
function elasticSetsOf({ owners }: Tree, slots: SlotLife[]): Group[] {
  return owners.flatMap((owner) =>
    (owner.snapshot.podSets ?? []).flatMap(({ role, size, minimum, completions = 0 }, index) => {
      const needs = needsOf(owner, ({ podSets }) => podSets?.[index]?.minimum ?? podSets?.[index]?.size);
      const hasChanged = owner.facts.history.some(({ snapshot }) => snapshot.podSets?.[index]?.size !== size);
      if (minimum === undefined && !hasChanged) return [];
      const isOwn = ({ askedBy, podSet, attempts }: SlotLife) =>
        podSet
          ? askedBy.at(-1) === owner && podSet.role === role
          : attempts[0]?.parent === owner && owner.snapshot.podSets?.length === 1;
      const own = slots.filter(isOwn);
      const comesInWaves = completions > size;
      return { slots: own, needs: comesInWaves ? needs : lessSuccesses(needs, own) };
    }),
  );
}

/** A gang that succeeded did not need the slots that never ran. */
function neededForSuccess(slots: SlotLife[], { rosters }: Setting): SlotLife[] {
  const mayHaveRun = ({ attempts, askedBy }: SlotLife) =>
    attempts.some((pod) => pod.ranAtMs !== undefined || pod.ending?.succeeded || isInferred(pod.facts)) ||
    askedBy.some((owner) => !rosters.get(owner)?.complete);
  const needed = slots.filter(mayHaveRun);
  return needed.length ? needed : slots;
}

/** The claims of which a gang takes the worst: each slot's own, or those of the quorum that it is part of. */
export function gangClaims(setting: Setting, all: SlotLife[], claimsOf: (slot: SlotLife) => Span[]): Span[] {
  const { tree, rosters, untilMs } = setting;
  const hasSucceeded = (rosters.get(tree.root)?.succeededAtMs ?? Infinity) <= untilMs;
  const slots = hasSucceeded ? neededForSuccess(all, setting) : all;
  const groups = elasticSetsOf(tree, slots);
  const declares = ({ facts }: Owner) => facts.history.some(({ snapshot }) => snapshot.minimum !== undefined);
  const declarer = tree.owners.find(
    (owner) => (owner === tree.core || (owner.adapter?.admits && owner.parent === tree.core)) && declares(owner),
  );
  if (declarer)
    groups.push({
      slots,
      needs: lessSuccesses(
        needsOf(declarer, ({ minimum }) => minimum),
        slots,
      ),
    });
  if (!groups.length) return slots.flatMap(claimsOf);

  const claims = new Map(slots.map((slot) => [slot, claimsOf(slot)]));
  const grouped = new Set(groups.flatMap((group) => group.slots));
  const unfinished = (slot: SlotLife) => claims.get(slot)?.filter(({ weak }) => !weak) ?? [];
  return [
    ...groups.flatMap((group) => quorum(group.slots.flatMap(unfinished), group.needs)),
    ...[...claims].flatMap(([slot, own]) => (grouped.has(slot) ? own.filter(({ weak }) => weak) : own)),
  ];
}

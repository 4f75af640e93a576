import { compareText, getOrAdd, groupBy } from "../model/collections.ts";
import { SKEW_MS_MAX, SLOTS_PER_POD_SET_MAX } from "../model/limits.ts";
import type { PodSet } from "../model/status.ts";
import type { PodLife } from "./pods/pod-life.ts";
import type { Owner, Tree } from "./tree.ts";

/** A slot, with the owners that asked for a pod in it and the pods that came: each oldest first. */
export interface SlotLife {
  role: string;
  index: number;
  askedBy: Owner[];
  attempts: PodLife[];
}

export const nameOfSlot = ({ role, index }: Pick<SlotLife, "role" | "index">): string => `${role}/${index}`;

const byAge = (a: PodLife, b: PodLife) =>
  (a.facts.history.length && !a.facts.createdAtMs ? 0 : a.createdAtMs) -
    (b.facts.history.length && !b.facts.createdAtMs ? 0 : b.createdAtMs) ||
  compareText(a.facts.uid, b.facts.uid) ||
  compareText(a.facts.name, b.facts.name);

/** The role that a parent imposes on all of a child's pods. */
const imposedRole = ({ parent, facts }: Owner) => parent?.adapter?.childRoles?.[facts.kind];

/** An inferred owner is taken to have asked for what its successor of the same name does. */
function podSetsOf(owner: Owner, namesakes: Map<string, Owner[]>): PodSet[] {
  const { kind, name } = owner.facts;
  const model = owner.facts.history.length
    ? owner
    : namesakes.get(`${kind}/${name}`)?.find((other) => other.snapshot.podSets);
  return model?.snapshot.podSets ?? [];
}

/** Gives pods without an index the slots that fall free, a failed pod's first. */
function numberInTurn(pods: PodLife[], size: number | undefined): number[] {
  const freedAtMs = ({ ending, createdAtMs }: PodLife) => (ending ? (ending.atMs ?? createdAtMs + 1) : Infinity);
  const leaving = pods.map((pod, turn) => ({ pod, turn })).filter(({ pod }) => pod.ending);
  leaving.sort((a, b) => freedAtMs(a.pod) - freedAtMs(b.pod));
  const indexes: number[] = [];
  const free: [failed: number[], succeeded: number[], unsure: number[]] = [[], [], []];
  let [left, opened] = [0, 0];
  for (const { createdAtMs } of pods) {
    const isFull = size !== undefined && opened >= size;
    for (let next = leaving[left]; next && next.turn < indexes.length; next = leaving[++left]) {
      if (freedAtMs(next.pod) > createdAtMs + (isFull ? SKEW_MS_MAX : 0)) break;
      const { atMs, succeeded } = next.pod.ending ?? {};
      free[atMs === undefined ? 2 : succeeded ? 1 : 0].push(indexes[next.turn] as number);
    }
    const reused = isFull || size === undefined ? (free[0].pop() ?? free[1].pop() ?? free[2].pop()) : undefined;
    indexes.push(reused ?? opened++);
  }
  return indexes;
}

export function slotsOf({ owners }: Tree, pods: PodLife[]): SlotLife[] {
  const slots = new Map<string, SlotLife>();
  const slotAt = (role: string, index: number) =>
    getOrAdd(slots, `${index}/${role}`, () => ({ role, index, askedBy: [], attempts: [] }));
  const namesakes = groupBy(owners, ({ facts }) => `${facts.kind}/${facts.name}`);
  const podsByOwner = groupBy(pods.toSorted(byAge), (pod) => pod.parent);

  for (const owner of owners.toSorted((a, b) => a.createdAtMs - b.createdAtMs)) {
    const [podSets, imposed] = [podSetsOf(owner, namesakes), imposedRole(owner)];
    for (const { role, firstIndex, size } of podSets) {
      for (let unit = 0; unit < Math.min(size, SLOTS_PER_POD_SET_MAX); unit++) {
        slotAt(imposed ?? role, firstIndex + unit).askedBy.push(owner);
      }
    }
    const placed = (podsByOwner.get(owner) ?? []).map((pod) => {
      const { labels = {}, annotations = {} } = pod.facts.head ?? {};
      const slot = owner.adapter?.slotOf?.({ name: pod.facts.name, labels, annotations }, podSets);
      return { pod, role: slot?.role ?? podSets[0]?.role ?? "main", index: slot?.index };
    });
    for (const [role, members] of groupBy(placed, (member) => member.role)) {
      const podSet = podSets.find((candidate) => candidate.role === role);
      const unnumbered = members.filter(({ index }) => index === undefined);
      const turns = numberInTurn(
        unnumbered.map(({ pod }) => pod),
        podSet?.size,
      );
      for (const [turn, member] of unnumbered.entries()) member.index = (podSet?.firstIndex ?? 0) + (turns[turn] ?? 0);
      for (const { pod, index = 0 } of members) slotAt(imposed ?? role, index).attempts.push(pod);
    }
  }
  for (const slot of slots.values()) slot.attempts.sort(byAge);
  return [...slots.values()].sort((a, b) => compareText(a.role, b.role) || a.index - b.index);
}

/** The newest healthy pod; failing that the newest other one, with phase Unknown last. */
export function currentPod(attempts: PodLife[], atMs: number): PodLife | undefined {
  const isHealthy = ({ ending, ranAtMs, spans }: PodLife) => {
    if (ending && (ending.atMs ?? 0) <= atMs) return ending.succeeded;
    const isLost = spans.findLast((part) => part.fromMs <= atMs)?.reason === "NodeLost";
    return ranAtMs !== undefined && ranAtMs <= atMs && !isLost;
  };
  const isPhaseKnown = ({ facts }: PodLife) => facts.history.at(-1)?.snapshot.phase !== "Unknown";
  const known = attempts.filter(isPhaseKnown);
  return known.findLast(isHealthy) ?? known.at(-1) ?? attempts.at(-1);
}

import { compareText, getOrAdd } from "../model/collections.ts";
import { EMPTY_SLOTS_MAX, SKEW_MS_MAX } from "../model/limits.ts";
import { isPod } from "../model/record.ts";
import type { PodSet } from "../model/status.ts";
import { latest } from "../model/time.ts";
import type { PodLife } from "./pods/pod-life.ts";
import type { Owner, Tree } from "./tree.ts";

/** A slot, with the owners that asked for a pod in it and the pods that came: each oldest first. */
export interface SlotLife {
  role: string;
  index: number;
  askedBy: Owner[];
  /** What the newest of them asked for. */
  podSet?: PodSet;
  attempts: PodLife[];
}

export const nameOfSlot = ({ role, index }: Pick<SlotLife, "role" | "index">): string => `${role}/${index}`;

const byAge = (a: PodLife, b: PodLife) =>
  (a.facts.history.length && !a.facts.createdAtMs ? 0 : a.createdAtMs) -
    (b.facts.history.length && !b.facts.createdAtMs ? 0 : b.createdAtMs) ||
  compareText(a.facts.uid, b.facts.uid) ||
  compareText(a.facts.name, b.facts.name);

/** Gives the role of a pod beneath `owner`, from the role that `owner` itself gives it. */
function roleNamer({ root, core }: Tree, owner: Owner): (role: string) => string {
  const imposed = owner.parent?.adapter?.childRoles?.[owner.facts.kind];
  if (imposed) return () => imposed;
  let child = owner;
  while (child.parent?.parent) child = child.parent;
  // The steps of a pipeline, or the workloads in one wrapper, each number their slots from 0.
  const isOneOfMany = child !== root && core === root && (root.adapter?.hasSteps || root.adapter?.wraps);
  if (!isOneOfMany) return (role) => role;
  const name = child.facts.name.replace(`${root.facts.name}-`, "");
  return (role) => (role === "main" ? name : `${name}/${role}`);
}

/** An inferred owner is taken to have asked for what its successor of the same name does. */
function podSetsOf(owner: Owner, namesakes: Map<string, Owner[]>): PodSet[] {
  const { kind, name } = owner.facts;
  const model = owner.facts.history.length
    ? owner
    : namesakes.get(`${kind}/${name}`)?.find((other) => other.snapshot.podSets);
  const history = model?.facts.history ?? [];
  // A set has the slots of its largest size. How many were needed at each time is for its quorum to say.
  return (model?.snapshot.podSets ?? []).map((podSet, index) => {
    const size = latest(history.map(({ snapshot }) => snapshot.podSets?.[index]?.size)) ?? podSet.size;
    return size === podSet.size ? podSet : { ...podSet, size };
  });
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

interface Placed {
  pod: PodLife;
  role: string;
  index?: number;
}

/** Each step that a status tells of has a slot of its own, in the order of their first pods. */
function placeUnder(owner: Owner, pods: PodLife[], podSets: PodSet[]): Placed[] {
  const stepsByRole = new Map<string, Map<string, number>>();
  return pods.map((pod) => {
    const step = pod.report?.step;
    if (step) {
      const steps = getOrAdd(stepsByRole, step.role, () => new Map<string, number>());
      return { pod, role: step.role, index: getOrAdd(steps, step.key, () => steps.size) };
    }
    if (isPod(owner.facts)) return { pod, role: pod.facts.uid === owner.facts.uid ? "main" : "worker" };
    const { labels = {}, annotations = {} } = pod.facts.head ?? {};
    const slot = owner.adapter?.slotOf?.({ name: pod.facts.name, labels, annotations }, podSets);
    return { pod, role: slot?.role ?? podSets[0]?.role ?? "main", index: slot?.index };
  });
}

function numberTheRest(members: Placed[], podSet: PodSet | undefined): void {
  const unnumbered = members.filter(({ index }) => index === undefined);
  const firstIndex = podSet?.firstIndex ?? (latest(members.map(({ index }) => index)) ?? -1) + 1;
  const turns = numberInTurn(
    unnumbered.map(({ pod }) => pod),
    podSet?.size,
  );
  for (const [turn, member] of unnumbered.entries()) member.index = firstIndex + (turns[turn] ?? 0);
}

export function slotsOf(tree: Tree, pods: PodLife[]): SlotLife[] {
  const roles = new Map<string, Map<number, SlotLife>>();
  const slotsIn = (role: string) => getOrAdd(roles, role, () => new Map<number, SlotLife>());
  const slotAt = (role: string, index: number) =>
    getOrAdd(slotsIn(role), index, (): SlotLife => ({ role, index, askedBy: [], podSet: undefined, attempts: [] }));
  const namesakes = Map.groupBy(tree.owners, ({ facts }) => `${facts.kind}/${facts.name}`);
  const podsByOwner = Map.groupBy(pods.toSorted(byAge), (pod) => pod.parent);
  const askers = tree.owners
    .toSorted((a, b) => a.createdAtMs - b.createdAtMs)
    .map((owner) => ({ owner, podSets: podSetsOf(owner, namesakes), nameRole: roleNamer(tree, owner) }));

  for (const { owner, podSets, nameRole } of askers) {
    const placed = placeUnder(owner, podsByOwner.get(owner) ?? [], podSets);
    for (const [role, members] of Map.groupBy(placed, (member) => member.role)) {
      numberTheRest(
        members,
        podSets.find((podSet) => podSet.role === role),
      );
      for (const { pod, index = 0 } of members) slotAt(nameRole(role), index).attempts.push(pod);
    }
  }
  for (const { owner, podSets, nameRole } of askers) {
    for (const podSet of podSets) {
      const role = nameRole(podSet.role);
      const { firstIndex, size } = podSet;
      const filled = slotsIn(role);
      // Slots that never got a pod are all alike, so a few stand for any number.
      const scanned = Math.min(size, filled.size + EMPTY_SLOTS_MAX);
      const asked = Array.from({ length: scanned }, (_, unit) => slotAt(role, firstIndex + unit));
      if (scanned < size)
        asked.push(
          ...[...filled.values()].filter(({ index }) => index >= firstIndex + scanned && index < firstIndex + size),
        );
      for (const slot of asked) {
        slot.askedBy.push(owner);
        slot.podSet = podSet;
      }
    }
  }
  const slots = [...roles.values()].flatMap((byIndex) => [...byIndex.values()]);
  for (const slot of slots) slot.attempts.sort(byAge);
  return slots.sort((a, b) => compareText(a.role, b.role) || a.index - b.index);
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

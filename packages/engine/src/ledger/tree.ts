import type { KindAdapter } from "../kinds/adapter.ts";
import type { Registry } from "../kinds/registry.ts";
import { sortBy } from "../model/collections.ts";
import {
  type EventSignal,
  eventsOf,
  isInferred,
  type ObjectFacts,
  type OwnerFacts,
  type PodFacts,
  type WorkloadFacts,
} from "../model/facts.ts";
import { SKEW_MS_MAX } from "../model/limits.ts";
import type { PodSnapshot } from "../model/pod.ts";
import { evidenceOf, isPod } from "../model/record.ts";
import type { StatusSnapshot } from "../model/status.ts";
import { earliest, firstFrom, latest, newestIn } from "../model/time.ts";
import type { Version } from "../model/versions.ts";
import { childKeyBy, type Mention, mentionsBy } from "./mentions.ts";

/** One object of a workload, with the dates that its own records and its parent's Events give. */
export interface Member<Facts extends ObjectFacts> {
  facts: Facts;
  /** The nearest ancestor that is not a pod. */
  parent?: Owner;
  createdAtMs: number;
  /** When its deletion was requested, as far as anything tells. */
  deletedAtMs?: number;
  /** When its parent's Events say that it was deleted. */
  toldDeletedAtMs?: number;
  /** What its parent's status says of it. */
  report?: Mention["report"];
}

export interface Owner extends Member<OwnerFacts> {
  adapter?: KindAdapter;
  /** Its newest snapshot. */
  snapshot: StatusSnapshot;
  /** Every change since its creation was seen. */
  watched: boolean;
  /** The UID of the pod that owns it, as a pod owns its own Kueue Workload. */
  ownerPod?: string;
}

export interface Tree {
  root: Owner;
  /** The owner whose kind says how the pods combine: the root, or the one workload that it wraps. */
  core: Owner;
  /** The root first. */
  owners: Owner[];
  pods: Member<PodFacts>[];
  kinds: Registry;
  /** The time of the newest evidence of any part. It is seldom needed, and takes a look at every fact. */
  newestMs(): number;
}

/** One time at which an Event happened. */
export type Happening<Did extends EventSignal["did"] = EventSignal["did"]> = EventSignal & {
  did: Did;
  atMs: number;
  count: number;
  message?: string;
  evidence: string;
};

/** Oldest first. */
export function happenings<Did extends EventSignal["did"]>(object: ObjectFacts, did: Did): Happening<Did>[] {
  const found: Happening<Did>[] = [];
  for (const { signal, timesMs, count, message, evidence } of eventsOf(object)) {
    if (signal.did !== did) continue;
    for (const atMs of timesMs) found.push(Object.assign({ atMs, count, message, evidence }, signal) as Happening<Did>);
  }
  return sortBy(found, (a, b) => a.atMs - b.atMs || (a.evidence < b.evidence ? -1 : 1));
}

export const evidenceFor = ({ kind, name }: ObjectFacts, run: Version<unknown> | undefined): string =>
  evidenceOf(kind, name, run?.firstVersion);

/** For an object that was pasted without its creation time. */
function oldestTimeIn(snapshot: StatusSnapshot | PodSnapshot): number | undefined {
  const { reported = [], deadlines = [], startedAtMs, releasedAtMs } = snapshot as StatusSnapshot;
  const starts = [...reported.map((one) => one.sinceMs), ...deadlines.map((one) => one.startMs)];
  return earliest([...starts, startedAtMs, releasedAtMs, newestIn(snapshot)]);
}

function oldestIn(object: ObjectFacts): number | undefined {
  if (object.createdAtMs !== undefined) return object.createdAtMs;
  const first = object.history[0];
  const reportedMs = eventsOf(object).map(({ timesMs }) => timesMs[0]);
  return earliest([object.eventsFromMs, first?.firstSeenMs, first && oldestTimeIn(first.snapshot), ...reportedMs]);
}

/** An owner that is no longer in the input must be at least as old as what it made. */
function oldestBeneathEach({ objects, parents }: WorkloadFacts): (number | undefined)[] {
  const oldest = objects.map(oldestIn);
  for (let index = objects.length - 1; index > 0; index--) {
    const parent = parents[index] ?? 0;
    oldest[parent] = objects[parent]?.createdAtMs ?? earliest([oldest[parent], oldest[index]]);
  }
  return oldest;
}

function ownerFrom(member: Member<OwnerFacts>, adapter: KindAdapter | undefined, ownerPod?: string): Owner {
  const { facts, parent, createdAtMs, deletedAtMs } = member;
  const { history } = facts;
  const snapshot = history.at(-1)?.snapshot ?? {};
  const watched = Boolean(history[0]?.snapshot.fresh) && !history.some((run, n) => n > 0 && run.listed);
  return { facts, parent, createdAtMs, deletedAtMs, adapter, snapshot, watched, ownerPod };
}

/** A pod that is a workload by itself stands in the tree twice: as the owner, which says nothing, and as its pod. */
const asOwner = (pod: ObjectFacts): OwnerFacts => ({ ...pod, history: [{ snapshot: {} }], events: undefined });

/** A pod that left nothing but its name still took a slot. */
function podKnownByName(parent: Owner, { kind, name, create, delete: deleted, report }: Mention): Member<PodFacts>[] {
  // A name alone is enough to adopt a pod that Events tell of, and too little to count one.
  const createdAtMs = create[0] ?? (report?.step && report.sinceMs);
  if (kind !== "Pod" || createdAtMs === undefined) return [];
  const facts = { apiVersion: "v1", kind, namespace: parent.facts.namespace, name, uid: "", history: [] };
  return [{ facts, parent, createdAtMs, deletedAtMs: deleted[0], report }];
}

function coreOf([root, ...parts]: Owner[]): Owner {
  const wrapped = root?.adapter?.wraps
    ? parts.filter(({ parent, adapter }) => parent === root && !adapter?.admits)
    : [];
  const isOne = new Set(wrapped.map(({ facts }) => facts.name)).size === 1;
  return (isOne ? wrapped.sort((a, b) => b.createdAtMs - a.createdAtMs)[0] : root) as Owner;
}

const newestEvidenceOf = ({ history, createdAtMs, deletedAtMs, gone, eventsToMs, events }: ObjectFacts) =>
  latest([newestIn([history, gone, events]), createdAtMs, deletedAtMs, eventsToMs]);

export function treeOf(workload: WorkloadFacts, atMs: number, kinds: Registry): Tree {
  const { objects, parents, above } = workload;
  let newest: number | undefined;
  const newestMs = () => (newest ??= latest(objects.map(newestEvidenceOf)) ?? atMs);
  const oldestBeneath = oldestBeneathEach(workload);
  const owners: Owner[] = [];
  const pods: Member<PodFacts>[] = [];
  const nearestOwner: (Owner | undefined)[] = [];
  const keyUnder = (parent: Owner | undefined) => childKeyBy(parent?.adapter?.podKeyOf);
  const mentions = new Map<Owner | undefined, Map<string, Mention>>([[undefined, mentionsBy(above, childKeyBy())]]);
  const matched = new Set<Mention | undefined>();

  for (const [index, facts] of objects.entries()) {
    const parentIndex = parents[index] ?? -1;
    const parent = nearestOwner[parentIndex];
    const mention = mentions.get(parent)?.get(keyUnder(parent)(facts));
    matched.add(mention);
    const report = mention?.report;
    const oldestMs = oldestBeneath[index] ?? parent?.createdAtMs ?? newestMs();
    const toldCreatedAtMs = mention?.create.findLast((time) => time <= oldestMs + SKEW_MS_MAX);
    const createdAtMs = facts.createdAtMs ?? Math.min(oldestMs, toldCreatedAtMs ?? report?.sinceMs ?? oldestMs);
    const toldDeletedAtMs = mention && firstFrom(mention.delete, createdAtMs);
    const deletedAtMs = facts.deletedAtMs ?? facts.gone?.atMs ?? (isInferred(facts) ? toldDeletedAtMs : undefined);

    if (isPod(facts)) {
      const owner = parent ?? ownerFrom({ facts: asOwner(facts), createdAtMs, deletedAtMs }, kinds.barePod);
      if (!parent) owners.push(owner);
      pods.push({ facts: facts as PodFacts, parent: owner, createdAtMs, deletedAtMs, toldDeletedAtMs, report });
      nearestOwner.push(owner);
      continue;
    }
    const holder = parentIndex > 0 ? objects[parentIndex] : undefined;
    const member = { facts: facts as OwnerFacts, parent, createdAtMs, deletedAtMs };
    const owner = ownerFrom(member, kinds.adapterOf(facts), holder && isPod(holder) ? holder.uid : undefined);
    owners.push(owner);
    nearestOwner.push(owner);
    mentions.set(owner, mentionsBy(facts, keyUnder(owner)));
  }

  for (const parent of owners) {
    for (const mention of mentions.get(parent)?.values() ?? []) {
      if (!matched.has(mention)) pods.push(...podKnownByName(parent, mention));
    }
  }
  return { root: owners[0] as Owner, core: coreOf(owners), owners, pods, kinds, newestMs };
}

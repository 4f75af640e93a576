import type { KindAdapter } from "../kinds/adapter.ts";
import type { Registry } from "../kinds/registry.ts";
import { getOrAdd } from "../model/collections.ts";
import {
  childIn,
  type EventSignal,
  eventsOf,
  isInferred,
  type ObjectFacts,
  type OwnerFacts,
  type PodFacts,
  type WorkloadFacts,
} from "../model/facts.ts";
import { SKEW_MS_MAX } from "../model/limits.ts";
import { evidenceOf, isPod } from "../model/record.ts";
import type { StatusSnapshot } from "../model/status.ts";
import { ascending, earliest, firstFrom, newestIn } from "../model/time.ts";
import type { Version } from "../model/versions.ts";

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
}

export interface Owner extends Member<OwnerFacts> {
  adapter?: KindAdapter;
  /** Its newest snapshot. */
  snapshot: StatusSnapshot;
  /** Every change since its creation was seen. */
  watched: boolean;
}

export interface Tree {
  root: Owner;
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
  for (const key in object.events) {
    const event = object.events[key];
    if (event?.signal.did !== did) continue;
    const { signal, count, message, evidence } = event;
    for (const atMs of event.timesMs)
      found.push(Object.assign({ atMs, count, message, evidence }, signal) as Happening<Did>);
  }
  return found.sort((a, b) => a.atMs - b.atMs || (a.evidence < b.evidence ? -1 : 1));
}

export const evidenceFor = ({ kind, name }: ObjectFacts, run: Version<unknown> | undefined): string =>
  evidenceOf(kind, name, run?.firstVersion);

/** When a parent's Events say that it created and deleted each child, by `Kind/name`. */
type Mentions = Map<string, { kind: string; name: string; create: number[]; delete: number[] }>;

function mentionsBy(parent: ObjectFacts | undefined): Mentions {
  const mentions: Mentions = new Map();
  for (const event of parent ? eventsOf(parent) : []) {
    const [child, { did }] = [childIn(event), event.signal];
    if (!child || (did !== "create" && did !== "delete")) continue;
    const key = `${child.kind}/${child.name}`;
    const known = getOrAdd(mentions, key, () => ({ kind: child.kind, name: child.name, create: [], delete: [] }));
    known[did] = ascending([...known[did], ...event.timesMs]);
  }
  return mentions;
}

function oldestIn(object: ObjectFacts): number | undefined {
  const first = object.history[0];
  return object.createdAtMs ?? earliest([object.eventsFromMs, first?.firstSeenMs, first && newestIn(first.snapshot)]);
}

export function treeOf({ objects, parents, above }: WorkloadFacts, atMs: number, kinds: Registry): Tree {
  let newest: number | undefined;
  const newestMs = () => (newest ??= newestIn(objects) ?? atMs);
  // An owner that is no longer in the input must be at least as old as what it made.
  const oldestBeneath = objects.map(oldestIn);
  for (let index = objects.length - 1; index > 0; index--) {
    const parent = parents[index] ?? 0;
    oldestBeneath[parent] = objects[parent]?.createdAtMs ?? earliest([oldestBeneath[parent], oldestBeneath[index]]);
  }

  const owners: Owner[] = [];
  const pods: Member<PodFacts>[] = [];
  const nearestOwner: (Owner | undefined)[] = [];
  const mentions = new Map<Owner | undefined, Mentions>([[undefined, mentionsBy(above)]]);
  const claimed = new Set<unknown>();

  for (const [index, facts] of objects.entries()) {
    const parent = nearestOwner[parents[index] ?? -1];
    const mention = mentions.get(parent)?.get(`${facts.kind}/${facts.name}`);
    claimed.add(mention);
    const oldestMs = oldestBeneath[index] ?? parent?.createdAtMs ?? newestMs();
    const createdAtMs =
      facts.createdAtMs ??
      Math.min(oldestMs, mention?.create.findLast((time) => time <= oldestMs + SKEW_MS_MAX) ?? oldestMs);
    const toldDeletedAtMs = mention && firstFrom(mention.delete, createdAtMs);
    const deletedAtMs = facts.deletedAtMs ?? facts.gone?.atMs ?? (isInferred(facts) ? toldDeletedAtMs : undefined);
    if (isPod(facts)) {
      pods.push({ facts: facts as PodFacts, parent, createdAtMs, deletedAtMs, toldDeletedAtMs });
      nearestOwner.push(parent);
      continue;
    }
    const { history } = facts as OwnerFacts;
    const owner: Owner = {
      facts: facts as OwnerFacts,
      parent,
      createdAtMs,
      deletedAtMs,
      adapter: kinds.adapterOf(facts),
      snapshot: history.at(-1)?.snapshot ?? {},
      watched: Boolean(history[0]?.snapshot.fresh) && !history.some((run, n) => n > 0 && run.listed),
    };
    owners.push(owner);
    nearestOwner.push(owner);
    mentions.set(owner, mentionsBy(facts));
  }

  // A pod that left nothing but its name still took a slot.
  for (const parent of owners) {
    for (const mention of mentions.get(parent)?.values() ?? []) {
      const { kind, name, create } = mention;
      if (kind !== "Pod" || claimed.has(mention) || create[0] === undefined) continue;
      const facts = { apiVersion: "v1", kind, namespace: parent.facts.namespace, name, uid: "", history: [] };
      pods.push({ facts, parent, createdAtMs: create[0], deletedAtMs: mention.delete[0] });
    }
  }
  return { root: owners[0] as Owner, owners, pods, kinds, newestMs };
}

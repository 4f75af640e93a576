import { isAbandoned } from "./abandoned.ts";
import { BUILT_IN_KINDS } from "./kinds/table.ts";
import { hasEnded } from "./ledger/has-ended.ts";
import { getOrAdd, sumOf } from "./model/collections.ts";
import {
  childIn,
  eventsOf,
  type Identity,
  isInferred,
  type ObjectFacts,
  type WorkloadFacts,
  type WorkloadId,
  workloadKey,
} from "./model/facts.ts";
import type { Period } from "./model/ledger.ts";
import type { Neighbours } from "./model/neighbours.ts";
import type { LogRecord } from "./model/record.ts";
import { archiveAllocations } from "./reducer/archived-allocations.ts";
import { contextOf, factsOf, membersOf, workloadsIn } from "./reducer/gather.ts";
import { merge, mergeEventFact } from "./reducer/merge.ts";
import { neighboursOf, withPreemptors } from "./reducer/neighbours.ts";
import { type Observation, observe } from "./reducer/observe.ts";
import { objectsNamed, rootOf } from "./reducer/ownership.ts";
import { presentIn } from "./reducer/present.ts";
import {
  restore,
  type SavedChange,
  type SavedPart,
  type Selected,
  save,
  saveSome,
  takeFirst,
} from "./reducer/saved.ts";
import {
  type AllocationArchive,
  addObject,
  type ClusterState,
  claimsOf,
  clusterIn,
  type EngineState,
  nameKey,
  removeObject,
} from "./reducer/state.ts";
import { pruneUnattached } from "./reducer/unattached.ts";
import { pruneVouching } from "./reducer/vouching.ts";

/** Where finished workloads go. */
export interface Archive {
  /** Replaces an earlier put of the same workload. */
  put(facts: WorkloadFacts, keys: string[]): void;
  /** By any key that it was put with. */
  peek(key: string): WorkloadFacts | undefined;
  /** As `peek`, but what it gives comes back into memory, and must leave the archive. */
  take(key: string): WorkloadFacts | undefined;
  /** Without it, what pods held stays in memory until it is pruned. */
  allocationsOf?(cluster: string): AllocationArchive;
}

/** The UIDs by which a late record can refer to a workload, and the names of children that only its Events know. */
function keysOf({ cluster, objects }: WorkloadFacts): string[] {
  const seen = new Set(objects.map((object) => nameKey(object.namespace, object)));
  const keys = objects.flatMap((object) => [
    object.uid,
    ...claimsOf(object),
    ...eventsOf(object)
      .flatMap((event) => childIn(event) ?? [])
      .map((child) => nameKey(object.namespace, child))
      .filter((key) => !seen.has(key)),
  ]);
  return [...new Set(keys)].map((key) => `${cluster}/${key}`);
}

/** The reducer with its state, which it changes in place. With an archive, its memory follows open workloads. */
export class Fold {
  readonly #state: EngineState;
  readonly #archive: Archive | undefined;
  /** By cluster, the objects that records have touched since `takeChanged`. */
  readonly #changed = new Map<string, Set<string>>();
  /** Of those, the pods that had no owner before. */
  readonly #adopted = new Set<string>();
  #unsaved: Selected | undefined;

  /** A fold that is given saved parts, even none, notes what changes until `takeUnsaved` is called. */
  constructor(archive?: Archive, saved?: Iterable<SavedPart>, kinds = BUILT_IN_KINDS) {
    this.#archive = archive;
    this.#state = restore(saved ?? [], kinds, (cluster) => archive?.allocationsOf?.(cluster));
    this.#unsaved = saved && new Map();
  }

  get newestMs(): number | undefined {
    return this.#state.newestMs;
  }

  vouchedToMs(cluster: string): number | undefined {
    return this.#state.clusters.get(cluster)?.vouched.at(-1)?.toMs;
  }

  /** What the cluster's ticks vouch for: ascending, and not touching. */
  vouched(cluster: string): readonly Period[] {
    return this.#state.clusters.get(cluster)?.vouched ?? [];
  }

  apply(record: LogRecord): void {
    this.merge(observe(record, this.#state.kinds));
  }

  merge(seen: Observation): void {
    const { cluster } = seen;
    if (seen.type === "OBJECT") {
      const isKnown = this.#touch(cluster, seen.identity.uid);
      const known = isKnown ? this.#objectIn(cluster, seen.identity.uid) : undefined;
      if (seen.owner && !known?.owner) {
        if (known && !isInferred(known)) this.#adopted.add(known.uid);
        this.#touch(cluster, seen.owner.uid);
      }
    } else if (seen.type === "NOTE") this.#touch(cluster, seen.uid);
    else if (seen.type === "CONTEXT") this.#noteUnsaved(cluster, seen.context.uid);
    else if (seen.type === "EVENT") {
      const { about, fact } = seen;
      if (!this.#touch(cluster, about.uid)) this.#revive(cluster, nameKey(about.namespace, about));
      const child = fact && childIn(fact);
      const named = child ? objectsNamed(clusterIn(this.#state, cluster), nameKey(about.namespace, child)) : [];
      for (const { uid } of named) this.#touch(cluster, uid);
    }
    merge(this.#state, seen);
  }

  /** Brings an archived workload back into memory, as a late record about it would. */
  recall({ cluster, uid }: WorkloadId): void {
    this.#touch(cluster, uid);
  }

  /** What exists as far as the records say. The parts of archived workloads are left out. */
  present(cluster: string): Identity[] {
    const state = this.#state.clusters.get(cluster);
    return state ? presentIn(state) : [];
  }

  /** Those in memory. */
  workloads(): WorkloadId[] {
    return workloadsIn(this.#state);
  }

  /** The result shares structure with the state: use or serialise it before the next record. */
  factsOf(id: WorkloadId): WorkloadFacts | undefined {
    const facts = factsOf(this.#state, id);
    return facts && this.#withArchivedPreemptors(facts);
  }

  /** Whether the object is in memory. */
  has({ cluster, uid }: WorkloadId): boolean {
    return this.#objectIn(cluster, uid) !== undefined;
  }

  /** An archived workload with the gaps and neighbours that are known now. */
  withContext(facts: WorkloadFacts): WorkloadFacts {
    const context = contextOf(clusterIn(this.#state, facts.cluster), facts.objects);
    return this.#withArchivedPreemptors({ ...facts, ...context });
  }

  /** The workloads touched since the last call, and objects that may have passed for one until now. */
  takeChanged(): WorkloadId[] {
    const ids: WorkloadId[] = [];
    for (const [cluster, uids] of this.#changed) {
      const parts = [...uids].filter((uid) => {
        const object = this.#objectIn(cluster, uid);
        return object?.kind !== "Pod" || (object.owner ? this.#adopted.has(uid) : !isInferred(object));
      });
      for (const uid of new Set([...this.#rootsOf(cluster, uids), ...parts])) ids.push({ cluster, uid });
    }
    this.#changed.clear();
    this.#adopted.clear();
    return ids;
  }

  /** Archives those of these workloads that have ended. */
  retire(ids: WorkloadId[] = this.workloads()): WorkloadId[] {
    const { kinds } = this.#state;
    // An Event may yet name the parent of a missing object of a known kind, and the archive would not find it by that.
    const isSettled = (root: ObjectFacts) => !isInferred(root) || !kinds.adapterOf(root);
    return this.#archiveWhere(ids, (root, id) => isSettled(root) && hasEnded(root, () => this.factsOf(id), kinds));
  }

  /** Archives what pods held long ago, where no tick is going to prune it. Gives how many allocations stay in memory. */
  retireAllocations(): number {
    for (const [name, cluster] of this.#state.clusters) {
      for (const uid of archiveAllocations(cluster, this.newestMs ?? 0)) this.#noteUnsaved(name, uid);
    }
    return sumOf(this.#state.clusters.values(), ({ allocations }) => allocations.size);
  }

  /** Archives the workloads of which no more is to be heard, and drops unattached objects, if silent since `beforeMs`. */
  prune(cluster: string, beforeMs: number): WorkloadId[] {
    const ids = this.workloads().filter((id) => id.cluster === cluster);
    const state = clusterIn(this.#state, cluster);
    // Without the rest of its facts, since the gaps of a workload that stays open for months are many.
    for (const id of ids)
      this.#remember(id, neighboursOf(state, membersOf(state, state.objects.get(id.uid) as ObjectFacts).objects));
    const since = { sinceMs: beforeMs, vouchedFromMs: state.vouched[0]?.fromMs, kinds: this.#state.kinds };
    const archived = this.#archiveWhere(ids, (root, id) => isAbandoned(root, () => this.factsOf(id), since));
    for (const uid of pruneUnattached(state, beforeMs)) this.#noteUnsaved(cluster, uid);
    return archived;
  }

  /** For when retention has left no workload from before this instant. */
  pruneCoverage(beforeMs: number): void {
    for (const cluster of this.#state.clusters.values()) pruneVouching(cluster, beforeMs);
  }

  save(): Iterable<SavedPart> {
    return save(this.#state);
  }

  /** How many objects have changed since they were last taken. */
  get unsavedCount(): number {
    return sumOf(this.#unsaved?.values() ?? [], ({ size }) => size);
  }

  /** What has changed since it was last taken, or the oldest `count` objects of that. Serialise it before the next record. */
  takeUnsaved(count = Infinity): Iterable<SavedChange> {
    if (!this.#unsaved) throw new Error("this fold was not made from saved parts");
    return saveSome(this.#state, takeFirst(this.#unsaved, count));
  }

  #withArchivedPreemptors(facts: WorkloadFacts): WorkloadFacts {
    const archive = this.#archive;
    return archive ? withPreemptors(facts, (id) => archive.peek(workloadKey(id)), this.#state.kinds) : facts;
  }

  #noteUnsaved(cluster: string, uid: string): void {
    if (this.#unsaved) getOrAdd(this.#unsaved, cluster, newSet).add(uid);
  }

  /** Others may leave memory before this workload does. */
  #remember(id: WorkloadId, neighbours: Neighbours | undefined): void {
    const root = this.#objectIn(id.cluster, id.uid);
    if (!root || !neighbours) return;
    root.neighbours = neighbours;
    this.#noteUnsaved(id.cluster, id.uid);
  }

  #objectIn(cluster: string, uid: string): ObjectFacts | undefined {
    return this.#state.clusters.get(cluster)?.objects.get(uid);
  }

  #rootsOf(name: string, uids: Iterable<string>): Set<string> {
    const cluster = clusterIn(this.#state, name);
    const roots = new Set<string>();
    for (const uid of uids) {
      const object = cluster.objects.get(uid);
      const root = object && rootOf(cluster, object);
      if (root) roots.add(root.uid);
    }
    return roots;
  }

  /** Tells whether the object is known, in memory or from the archive. */
  #touch(cluster: string, uid: string): boolean {
    getOrAdd(this.#changed, cluster, newSet).add(uid);
    this.#noteUnsaved(cluster, uid);
    return this.#objectIn(cluster, uid) !== undefined || this.#revive(cluster, uid);
  }

  #revive(name: string, key: string): boolean {
    const facts = this.#archive?.take(`${name}/${key}`);
    const root = facts?.objects[0];
    if (!facts || !root) return false;
    const cluster = clusterIn(this.#state, name);
    for (const object of facts.objects) if (!cluster.objects.has(object.uid)) addObject(cluster, object);
    root.neighbours = facts.neighbours;
    if (facts.above) reviveAbove(cluster, facts.above);
    for (const object of [...facts.objects, facts.above]) if (object) this.#noteUnsaved(name, object.uid);
    this.#touch(name, facts.uid);
    return true;
  }

  #archiveWhere(ids: WorkloadId[], isDue: (root: ObjectFacts, id: WorkloadId) => boolean): WorkloadId[] {
    const due: WorkloadFacts[] = [];
    for (const id of ids) {
      const root = this.#objectIn(id.cluster, id.uid);
      const facts = this.#archive && root && isDue(root, id) && this.factsOf(id);
      if (!facts) continue;
      this.#remember(id, facts.neighbours);
      due.push(facts);
    }
    return due.map((facts) => {
      this.#archive?.put(facts, keysOf(facts));
      for (const object of facts.objects) {
        removeObject(clusterIn(this.#state, facts.cluster), object);
        this.#changed.get(facts.cluster)?.delete(object.uid);
        this.#noteUnsaved(facts.cluster, object.uid);
      }
      return { cluster: facts.cluster, uid: facts.uid };
    });
  }
}

const newSet = () => new Set<string>();

function reviveAbove(cluster: ClusterState, above: ObjectFacts): void {
  const known = cluster.objects.get(above.uid);
  if (!known) addObject(cluster, above);
  else for (const event of eventsOf(above)) mergeEventFact(cluster, known, event);
}

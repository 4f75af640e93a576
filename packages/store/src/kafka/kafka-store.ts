import { beganAtMs, type Fold, type WorkloadFacts, type WorkloadId, workloadKey } from "@jobclock/engine";
import type { Entry } from "@jobclock/log/kafka";
import type { Selection } from "../projector/selection.ts";
import type { Dependence, WorkloadStore } from "../projector/store.ts";
import type { Mirror } from "./mirror.ts";
import { idOf, keyOf, packWorkload, unpackWorkload } from "./shared.ts";

/** What a workload's facts have from outside it, which can change with no record about it. */
const contextOf = ({ gaps, neighbours }: WorkloadFacts): string =>
  gaps.length > 0 || neighbours ? JSON.stringify([gaps, neighbours]) : "";

/**
 * One partition's workloads on Kafka. They go out through the ledgers topic, open ones too, and finished ones come
 * back from this replica's mirror of that topic.
 */
export class KafkaStore implements WorkloadStore {
  readonly #mirror: Mirror;
  readonly #partition: number;
  readonly #isOwn: (cluster: string, namespace: string) => boolean;
  readonly #changed = new Map<string, WorkloadId>();
  /** Put since the last commit, and so not in the mirror yet. */
  readonly #finished = new Map<string, Buffer>();
  readonly #finishedByKey = new Map<string, string>();
  /** Taken or replaced since the last commit, though the mirror still has them as finished. */
  readonly #outdated = new Set<string>();
  readonly #contexts = new Map<string, string>();
  /** When the oldest of those put since the last commit began. */
  uncommittedFromMs = Infinity;

  constructor(mirror: Mirror, partition: number, isOwn: (cluster: string, namespace: string) => boolean) {
    this.#mirror = mirror;
    this.#partition = partition;
    this.#isOwn = isOwn;
  }

  put(facts: WorkloadFacts, keys: string[], era: number): void {
    this.#finished.set(keyOf(facts), packWorkload({ facts, keys, era }));
    this.#outdated.add(keyOf(facts));
    this.uncommittedFromMs = Math.min(this.uncommittedFromMs, beganAtMs(facts.objects) ?? Infinity);
    for (const key of keys) this.#finishedByKey.set(key, keyOf(facts));
  }

  peek(key: string): WorkloadFacts | undefined {
    const packed = this.#finished.get(this.#finishedByKey.get(key) ?? "");
    if (packed) return unpackWorkload(packed).facts;
    const facts = this.#mirror.finished.peek(key);
    return facts && this.#isCurrent(facts) ? facts : undefined;
  }

  take(key: string): WorkloadFacts | undefined {
    const facts = this.peek(key);
    if (facts) this.#remove({ cluster: facts.cluster, uid: facts.uid });
    return facts;
  }

  /** For one that the mirror has. It stays if a record has brought it back since. */
  expire(id: WorkloadId): void {
    if (!this.#outdated.has(keyOf(id))) this.#remove(id);
  }

  /** The next commit deletes it from the topic, unless it is in memory or has been put again by then. */
  #remove(id: WorkloadId): void {
    this.#finished.delete(keyOf(id));
    this.#outdated.add(keyOf(id));
    this.share([id]);
  }

  dependentsOf(dependence: Dependence, cluster: string, afterMs: number): WorkloadId[] {
    const committed = this.#mirror.finished.dependentsOf(dependence, cluster, afterMs);
    // No ledger has been drawn of the others yet, so nothing says what they depend on.
    const uncommitted = [...this.#finished.keys()].map(idOf).filter((id) => id.cluster === cluster);
    return [...committed.filter((id) => this.peek(workloadKey(id))), ...uncommitted];
  }

  *workloads(selection?: Selection): Generator<WorkloadFacts> {
    for (const facts of this.#mirror.finished.workloads(selection)) if (this.#isCurrent(facts)) yield facts;
    for (const packed of this.#finished.values()) yield unpackWorkload(packed).facts;
  }

  /** Whether a workload has moved to or from the finished ones. */
  get hasMoved(): boolean {
    return this.#outdated.size > 0;
  }

  share(ids: WorkloadId[]): void {
    for (const id of ids) this.#changed.set(keyOf(id), id);
  }

  /** Shares the open workloads whose gaps or neighbours are no longer those that were shared. */
  review(fold: Fold): void {
    for (const id of fold.workloads()) {
      const facts = fold.factsOf(id);
      if (facts && contextOf(facts) !== (this.#contexts.get(keyOf(id)) ?? "")) this.share([id]);
    }
  }

  /** Nothing may be folded from here on until the mirror has these, or a finished workload would not be found. */
  takeEntries(fold: Fold): Entry[] {
    const entries: Entry[] = [...this.#finished];
    for (const key of this.#finished.keys()) this.#contexts.delete(key);
    for (const [key, id] of this.#changed) {
      if (this.#finished.has(key)) continue;
      const facts = fold.factsOf(id);
      if (facts) {
        this.#contexts.set(key, contextOf(facts));
        entries.push([key, packWorkload({ facts })]);
        continue;
      }
      this.#contexts.delete(key);
      if (this.#outdated.has(key) || this.#mirror.isOpenIn(this.#partition, id)) entries.push([key, undefined]);
    }
    for (const done of [this.#changed, this.#finished, this.#finishedByKey, this.#outdated]) done.clear();
    this.uncommittedFromMs = Infinity;
    return entries;
  }

  #isCurrent(facts: WorkloadFacts): boolean {
    return !this.#outdated.has(keyOf(facts)) && this.#isOwn(facts.cluster, facts.objects[0]?.namespace ?? "");
  }
}

import type { Archive, Fold, WorkloadFacts, WorkloadId } from "@jobclock/engine";
import type { Entry } from "@jobclock/log/kafka";
import type { Fleet } from "./fleet.ts";
import { keyOf, packWorkload } from "./shared.ts";

/** What a workload's facts have from outside it, which can change with no record about it. */
const contextOf = ({ gaps, neighbours }: WorkloadFacts): string =>
  gaps.length > 0 || neighbours ? JSON.stringify([gaps, neighbours]) : "";

/**
 * What one partition's engine has to tell the fleet. It is also that engine's archive: finished workloads go out
 * through Kafka, and come back from the replica's own copy of the fleet.
 */
export class Outbox implements Archive {
  readonly #fleet: Fleet;
  readonly #partition: number;
  readonly #isOwn: (cluster: string, namespace: string) => boolean;
  readonly #changed = new Map<string, WorkloadId>();
  readonly #finished = new Map<string, Buffer>();
  /** In memory again, though the fleet has them as finished until the next commit. */
  readonly #revived = new Set<string>();
  readonly #contexts = new Map<string, string>();

  constructor(fleet: Fleet, partition: number, isOwn: (cluster: string, namespace: string) => boolean) {
    this.#fleet = fleet;
    this.#partition = partition;
    this.#isOwn = isOwn;
  }

  put(facts: WorkloadFacts, keys: string[]): void {
    this.#finished.set(keyOf(facts), packWorkload({ facts, keys }));
  }

  find(key: string): WorkloadFacts | undefined {
    const facts = this.#fleet.finished.peek(key);
    if (!facts || !this.#isOwn(facts.cluster, facts.objects[0]?.namespace ?? "")) return undefined;
    if (this.#revived.has(keyOf(facts))) return undefined;
    this.#revived.add(keyOf(facts));
    this.add([{ cluster: facts.cluster, uid: facts.uid }]);
    return facts;
  }

  /** Whether a workload has moved to or from the finished ones. */
  get hasMoved(): boolean {
    return this.#finished.size + this.#revived.size > 0;
  }

  add(ids: WorkloadId[]): void {
    for (const id of ids) this.#changed.set(keyOf(id), id);
  }

  /** Adds the open workloads whose gaps or neighbours are no longer those that were shared. */
  review(fold: Fold): void {
    for (const id of fold.workloads()) {
      const facts = fold.factsOf(id);
      if (facts && contextOf(facts) !== (this.#contexts.get(keyOf(id)) ?? "")) this.add([id]);
    }
  }

  /** Nothing may be folded from here on until the fleet has these, or a finished workload would not be found. */
  take(fold: Fold): Entry[] {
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
      if (this.#revived.has(key) || this.#fleet.isOpenIn(this.#partition, id)) entries.push([key, undefined]);
    }
    for (const done of [this.#changed, this.#finished, this.#revived]) done.clear();
    return entries;
  }
}

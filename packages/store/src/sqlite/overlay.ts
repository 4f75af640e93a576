import { type AllocationArchive, type WorkloadFacts, type WorkloadId, workloadKey } from "@jobclock/engine";
import { type ListQuery, newestFirst } from "@jobclock/projections/api";
import type { Sheet, Window } from "@jobclock/projections/sheet";
import type { Summary } from "@jobclock/projections/summary";
import type { Selection } from "../projector/selection.ts";
import { overlaidAllocations } from "./allocations.ts";
import type { Present } from "./sheets.ts";
import { SqliteStore } from "./sqlite-store.ts";

/** A private history on top of one that another process owns, and that this one only reads. */
export class SqliteOverlay extends SqliteStore {
  readonly #base: SqliteStore;
  readonly #removed = new Map<string, WorkloadId>();
  /** By cluster, what the base cannot be told to postpone. */
  readonly #postponedAfterMs = new Map<string, number>();
  readonly #isLeft = (id: WorkloadId): boolean => !this.#removed.has(workloadKey(id));

  constructor(base: SqliteStore) {
    super();
    this.#base = base;
  }

  override remove(id: WorkloadId): void {
    this.#removed.set(workloadKey(id), { cluster: id.cluster, uid: id.uid });
    super.remove(id);
  }

  override peek(key: string): WorkloadFacts | undefined {
    return super.peek(key) ?? this.#ifLeft(this.#base.peek(key));
  }

  /** What is removed through one result is still there for another, so a fold asks once. */
  override allocationsOf(cluster: string): AllocationArchive {
    return overlaidAllocations(super.allocationsOf(cluster), this.#base.allocationsOf(cluster));
  }

  override factsOf(uid: string, cluster?: string): WorkloadFacts | undefined {
    return super.factsOf(uid, cluster) ?? this.#ifLeft(this.#base.factsOf(uid, cluster));
  }

  override dependentsOf(...query: Parameters<SqliteStore["dependentsOf"]>): WorkloadId[] {
    return [...this.#base.dependentsOf(...query).filter(this.#isLeft), ...super.dependentsOf(...query)];
  }

  override postpone(cluster: string, afterMs: number): void {
    this.#postponedAfterMs.set(cluster, Math.min(afterMs, this.#postponedAfterMs.get(cluster) ?? Infinity));
    super.postpone(cluster, afterMs);
  }

  override postponed(): WorkloadId[] {
    const unmarked = [...this.#postponedAfterMs].flatMap((after) => this.#base.dependentsOf("holders", ...after));
    this.#postponedAfterMs.clear();
    return [...[...this.#base.postponed(), ...unmarked].filter(this.#isLeft), ...super.postponed()];
  }

  override list(query: ListQuery): Summary[] {
    const left = this.#base.list({ ...query, limit: query.limit + this.#removed.size }).filter(this.#isLeft);
    return [...left, ...super.list(query)].sort(newestFirst).slice(0, query.limit);
  }

  override namespaces(): ReturnType<SqliteStore["namespaces"]> {
    const all = [...this.#base.namespaces(), ...super.namespaces()];
    return [...new Map(all.map((found) => [JSON.stringify(found), found])).values()];
  }

  override *workloads(selection?: Selection): Generator<WorkloadFacts> {
    for (const facts of this.#base.workloads(selection)) if (this.#isLeft(facts)) yield facts;
    yield* super.workloads(selection);
  }

  override *summaries(): Generator<Summary> {
    for (const summary of this.#base.summaries()) if (this.#isLeft(summary)) yield summary;
    yield* super.summaries();
  }

  override *sheets(window: Window, present: Present): Generator<Sheet> {
    yield* super.sheets(window, present);
    yield* this.#base.sheets(window, present, [...this.#removed.values()]);
  }

  override close(): void {
    this.#base.close();
    super.close();
  }

  #ifLeft(facts: WorkloadFacts | undefined): WorkloadFacts | undefined {
    return facts && this.#isLeft(facts) ? facts : undefined;
  }
}

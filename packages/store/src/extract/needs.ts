import { getOrAdd, type LogRecord, type ObjectRecord, type WorkloadFacts, type WorkloadId } from "@jobclock/engine";
import { ContextNeeds } from "./context-needs.ts";
import { subjectOf } from "./subject.ts";

const keyOf = (cluster: string, name: string | undefined): string => `${cluster}/${name}`;

/** Picks, from a log, the records that some workloads' ledgers depend on. Ticks and gaps are left to `Coverage`. */
export class Needs {
  /** The earliest that any of the workloads was heard of. */
  fromMs = Infinity;
  readonly #whole = new Set<string>();
  readonly #events = new Set<string>();
  readonly #context = new Map<string, ContextNeeds>();
  readonly #lastStates = new Set<string>();
  readonly #latest = new Map<string, ObjectRecord>();

  /** Also adds, and returns, the workloads that it was preempted for: its findings name them. */
  addWithPreemptors(facts: WorkloadFacts, factsOf: (id: WorkloadId) => WorkloadFacts | undefined): WorkloadFacts[] {
    const { cluster, neighbours } = facts;
    const preemptors = neighbours?.preemptors?.flatMap(({ uid }) => factsOf({ cluster, uid }) ?? []) ?? [];
    for (const workload of [facts, ...preemptors]) this.#addWorkload(workload);
    return preemptors;
  }

  #addWorkload(facts: WorkloadFacts): void {
    const { cluster, objects, above, neighbours } = facts;
    for (const { uid, createdAtMs, eventsFromMs } of objects) {
      this.#whole.add(keyOf(cluster, uid));
      this.fromMs = Math.min(this.fromMs, createdAtMs ?? eventsFromMs ?? Infinity);
    }
    if (above && !neighbours?.context?.some(({ uid }) => uid === above.uid)) this.addLastState(cluster, above.uid);
    for (const { evidence } of above?.events ?? []) this.#events.add(keyOf(cluster, evidence.split("@")[0]));
    this.#contextOf(cluster).addReferencesOf(facts);
  }

  /** Context, or a pod that holds resources, as it last stood. */
  addContext(cluster: string, uid: string): void {
    this.#contextOf(cluster).add(uid, { fromMs: Infinity });
  }

  addLastState(cluster: string, uid: string): void {
    this.#lastStates.add(keyOf(cluster, uid));
  }

  /** Whether the record is needed as it is. One that counts only if no later one follows is kept for `lastStates`. */
  takes(record: Exclude<LogRecord, { type: "TICK" | "GAP" }>): boolean {
    const { cluster } = record;
    const subject = keyOf(cluster, subjectOf(record));
    if (this.#whole.has(subject)) return true;
    if (record.type === "NOTE") return false;
    const { kind, metadata } = record.object;
    const named = keyOf(cluster, `${kind}/${metadata.name}`);
    if (kind === "Event") return this.#events.has(named);
    if (this.#lastStates.has(subject)) this.#keep(subject, record);
    this.#context.get(cluster)?.offer(record);
    return false;
  }

  lastStates(): ObjectRecord[] {
    const context = [...this.#context.values()].flatMap((needs) => needs.records());
    return [...new Set([...context, ...this.#latest.values()])];
  }

  #contextOf(cluster: string): ContextNeeds {
    return getOrAdd(this.#context, cluster, () => new ContextNeeds());
  }

  #keep(key: string, record: ObjectRecord): void {
    const versionOf = (kept?: ObjectRecord) => Number(kept?.object.metadata.resourceVersion);
    if (!(versionOf(record) < versionOf(this.#latest.get(key)))) this.#latest.set(key, record);
  }
}

import type { LogRecord, ObjectRecord, WorkloadFacts, WorkloadId } from "@jobclock/engine";
import { disowned, subjectOf } from "./subject.ts";

const keyOf = (cluster: string, name: string | undefined): string => `${cluster}/${name}`;

/** Picks, from a log, the records that some workloads' ledgers depend on. Ticks and gaps are left to `Coverage`. */
export class Needs {
  /** The earliest that any of the workloads was heard of. */
  fromMs = Infinity;
  readonly #whole = new Set<string>();
  readonly #events = new Set<string>();
  readonly #holders = new Set<string>();
  readonly #lastStates = new Set<string>();
  readonly #latest = new Map<string, ObjectRecord>();

  /** Also adds, and returns, the workloads that it was preempted for: its findings name them. */
  addWithPreemptors(facts: WorkloadFacts, factsOf: (id: WorkloadId) => WorkloadFacts | undefined): WorkloadFacts[] {
    const { cluster, neighbours } = facts;
    const preemptors = neighbours?.preemptors.flatMap(({ uid }) => factsOf({ cluster, uid }) ?? []) ?? [];
    for (const workload of [facts, ...preemptors]) this.#addWorkload(workload);
    return preemptors;
  }

  #addWorkload({ cluster, objects, above, neighbours }: WorkloadFacts): void {
    for (const { uid, createdAtMs, eventsFromMs } of objects) {
      this.#whole.add(keyOf(cluster, uid));
      this.fromMs = Math.min(this.fromMs, createdAtMs ?? eventsFromMs ?? Infinity);
    }
    if (above) this.addLastState(cluster, above.uid);
    for (const { evidence } of Object.values(above?.events ?? {}))
      this.#events.add(keyOf(cluster, evidence.split("@")[0]));
    for (const { uid, node } of neighbours?.holders ?? []) {
      this.addHolder(cluster, uid);
      this.addLastState(cluster, `Node/${node}`);
    }
  }

  /** A pod of which only its hold on accelerators matters. */
  addHolder(cluster: string, uid: string): void {
    this.#holders.add(keyOf(cluster, uid));
  }

  /** By UID, or as `Node/name`. */
  addLastState(cluster: string, id: string): void {
    this.#lastStates.add(keyOf(cluster, id));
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
    const key = kind === "Node" ? named : subject;
    if (this.#holders.has(key)) this.#keep(key, { ...record, object: disowned(record.object) });
    else if (this.#lastStates.has(key)) this.#keep(key, record);
    return false;
  }

  lastStates(): ObjectRecord[] {
    return [...this.#latest.values()];
  }

  #keep(key: string, record: ObjectRecord): void {
    const versionOf = (kept?: ObjectRecord) => Number(kept?.object.metadata.resourceVersion);
    if (!(versionOf(record) < versionOf(this.#latest.get(key)))) this.#latest.set(key, record);
  }
}

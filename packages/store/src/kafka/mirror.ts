import { type LogRecord, type WorkloadFacts, type WorkloadId, withPreemptors, workloadKey } from "@jobclock/engine";
import type { Entry } from "@jobclock/log/kafka";
import { SqliteStore } from "../sqlite/sqlite-store.ts";
import { eraOf, idOf, inflate, isFinished, keyOf, PROGRESS_KEY, type Progress, unpackWorkload } from "./shared.ts";

export interface News {
  records: LogRecord[];
  /** When the newest record behind the change was received, if it is not among `records`. */
  receivedAtMs?: number | undefined;
}

type ChangeListener = (ids: WorkloadId[], news: News) => void;

/** Every workload of every partition, as the engines have shared them: open ones in memory, the others in SQLite. */
export class Mirror {
  readonly finished = new SqliteStore();
  readonly #partitions: number;
  readonly #open = new Map<string, { partition: number; packed: Buffer }>();
  readonly #progress = new Map<number, Progress>();
  readonly #vouchedToMs = new Map<string, number>();
  /** By partition, the open workloads of a commit whose progress has yet to come. */
  readonly #changed = new Map<number, WorkloadId[]>();
  #onChange: ChangeListener | undefined;
  #onRetire: ((ids: WorkloadId[]) => void) | undefined;

  readonly fold = {
    newestMs: undefined as number | undefined,
    workloads: () => [...this.#open.keys()].map(idOf),
    factsOf: (id: WorkloadId) => this.#completed(this.#openFacts(id)),
    /** The slowest partition's, so that no ledger is drawn past what its engine has read. */
    vouchedToMs: (cluster: string) => this.#vouchedToMs.get(cluster),
  };

  readonly history: Pick<SqliteStore, "list" | "factsOf" | "namespaces" | "sheets"> = {
    sheets: (window, present) => this.finished.sheets(window, present),
    list: (query) => this.finished.list(query),
    namespaces: () => this.finished.namespaces(),
    factsOf: (uid, cluster) => this.#completed(this.finished.factsOf(uid, cluster)),
  };

  constructor(partitions: number) {
    this.#partitions = partitions;
  }

  /** False while some partition's ledgers are still being made from the log. */
  get isWhole(): boolean {
    return [...this.#progress.values()].filter(({ hasCaughtUp }) => hasCaughtUp).length === this.#partitions;
  }

  progressOf(partition: number): Progress | undefined {
    return this.#progress.get(partition);
  }

  isOpenIn(partition: number, id: WorkloadId): boolean {
    return this.#open.get(keyOf(id))?.partition === partition;
  }

  onChange(listener: ChangeListener): void {
    this.#onChange = listener;
  }

  onRetire(listener: (ids: WorkloadId[]) => void): void {
    this.#onRetire = listener;
  }

  take(partition: number, entries: Entry[]): void {
    const retired: WorkloadId[] = [];
    let progress: Progress | undefined;
    const changed = this.#changed.get(partition) ?? [];
    this.finished.sql.begin();
    for (const [key, value] of entries) {
      if (key === PROGRESS_KEY) progress = value && inflate(value);
      else if (this.#store(partition, key, value)) retired.push(idOf(key));
      else if (this.#onChange) changed.push(idOf(key));
    }
    this.finished.sql.commit();
    this.#changed.set(partition, progress ? [] : changed);
    if (progress) {
      const records = this.#advance(partition, progress);
      this.#onChange?.(changed, { records, receivedAtMs: progress.newestMs });
    }
    if (retired.length > 0) this.#onRetire?.(retired);
  }

  /** Says whether the workload is finished. */
  #store(partition: number, key: string, value: Buffer | undefined): boolean {
    if (value && isFinished(value)) {
      const { facts, keys = [], era = 0 } = unpackWorkload(value);
      this.#open.delete(key);
      this.finished.put(this.#completed(facts) ?? facts, keys, eraOf(partition, era));
      return true;
    }
    if (!this.#open.has(key)) this.finished.remove(idOf(key));
    if (value) this.#open.set(key, { partition, packed: value });
    else this.#open.delete(key);
    return false;
  }

  /** Returns a tick for each cluster whose time has moved on in every partition, or whose recorder has told of blind spots. */
  #advance(partition: number, progress: Progress): LogRecord[] {
    // Every partition has every tick, so one speaks for all.
    const blindBefore = this.#progress.get(0)?.blind;
    this.#progress.set(partition, progress);
    if ((progress.newestMs ?? 0) > (this.fold.newestMs ?? 0)) this.fold.newestMs = progress.newestMs;
    const slowest = new Map<string, number>();
    for (const { vouchedToMs } of this.#progress.values()) {
      for (const [cluster, ms] of vouchedToMs) slowest.set(cluster, Math.min(ms, slowest.get(cluster) ?? ms));
    }
    return [...slowest].flatMap(([cluster, atMs]) => {
      const fromMs = this.#vouchedToMs.get(cluster);
      this.#vouchedToMs.set(cluster, atMs);
      const blind = this.#progress.get(0)?.blind?.[cluster];
      const isNews = fromMs !== atMs || blind?.atMs !== blindBefore?.[cluster]?.atMs;
      return isNews ? { type: "TICK", cluster, fromMs: fromMs ?? atMs, atMs, ...(blind && { blind }) } : [];
    });
  }

  #openFacts(id: WorkloadId): WorkloadFacts | undefined {
    const packed = this.#open.get(keyOf(id))?.packed;
    return packed && { ...unpackWorkload(packed).facts, vouchedToMs: this.#vouchedToMs.get(id.cluster) };
  }

  /** The workload that one was preempted for can be in another partition, where its engine does not see it. */
  #completed(facts: WorkloadFacts | undefined): WorkloadFacts | undefined {
    return facts && withPreemptors(facts, (id) => this.#openFacts(id) ?? this.finished.peek(workloadKey(id)));
  }
}

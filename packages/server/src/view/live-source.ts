import { setImmediate } from "node:timers/promises";
import { type Fold, ledgerOf, type Policy, type WorkloadFacts, type WorkloadId } from "@jobclock/engine";
import { type Sheet, sheetsOf, type Window } from "@jobclock/projections/aggregate";
import { type Changes, type ClusterStatus, filterTest, type ListQuery, newestFirst } from "@jobclock/projections/api";
import { type Summary, summaryOf } from "@jobclock/projections/summary";
import type { SqliteStore } from "@jobclock/store";
import type { News } from "@jobclock/store/kafka";
import type { Logger } from "pino";
import { HealthBoard } from "../health/index.ts";
import { DERIVE_INTERVAL_MS, DERIVE_SLICE_MS, SWEEP_INTERVAL_MS } from "../limits.ts";
import { RowCache, shownFrom } from "./row-cache.ts";
import type { WorkloadSource } from "./source.ts";

export interface LiveSourceOptions {
  fold: Pick<Fold, "workloads" | "factsOf" | "vouchedToMs" | "newestMs">;
  /** The finished workloads that have left `fold`. */
  history: Pick<SqliteStore, "list" | "factsOf" | "namespaces" | "sheets">;
  recordsOf: WorkloadSource["recordsOf"];
  policy: Policy;
  /** By default, one that knows only what the log says. */
  health?: HealthBoard;
  logger: Pick<Logger, "error">;
}

/** Answers from the workloads in memory and from the history. Its owner reports `changed` and `retired`. */
export class LiveSource implements WorkloadSource {
  readonly recordsOf: WorkloadSource["recordsOf"];
  readonly #options: LiveSourceOptions;
  readonly #cache: RowCache;
  readonly #health: HealthBoard;
  readonly #listeners = new Set<(changes: Changes) => void>();
  readonly #namespaces = new Set<string>();
  /** Each cluster, with its last tick as of the last report. */
  readonly #clusters = new Map<string, number | undefined>();
  #hasNews = false;
  #lastHealth = "";

  constructor(options: LiveSourceOptions) {
    const { fold, history, policy, logger } = options;
    this.#options = options;
    this.#health = options.health ?? new HealthBoard();
    this.recordsOf = options.recordsOf;
    this.#cache = new RowCache({
      policy,
      vouchedToMs: (cluster) => this.#vouchedToMs(cluster),
      ledgerOf: (id) => {
        const facts = fold.factsOf(id);
        return facts && (ledgerOf(facts, this.#vouchedToMs(id.cluster), policy) ?? "early");
      },
      onError: (err, id) => logger.error({ err, ...id }, "cannot draw the ledger of a workload"),
    });
    for (const { cluster, namespace } of history.namespaces()) {
      this.#clusters.set(cluster, fold.vouchedToMs(cluster));
      this.#namespaces.add(namespace);
    }
    this.changed(fold.workloads());
    for (const [name, ms] of this.#clusters) if (ms !== undefined) this.#health.noteOldTick(name, ms);
  }

  /** Resolves once every workload in memory has a row, and keeps the rows fresh until the signal. */
  async start(signal: AbortSignal): Promise<void> {
    // Under load the queue is never empty, but the workloads of the start are at its front.
    let left = this.#options.fold.workloads().length;
    while (left > 0 && !signal.aborted) {
      const { rows, isBehind } = this.#derive();
      left = isBehind ? left - rows.length : 0;
      await setImmediate();
    }
    let sweptAtMs = performance.now();
    const keepUp = () => {
      if (signal.aborted) return;
      if (performance.now() - sweptAtMs >= SWEEP_INTERVAL_MS) {
        this.#cache.sweep();
        this.#lookAtHealth();
        sweptAtMs = performance.now();
      }
      setTimeout(keepUp, this.#derive().isBehind ? 0 : DERIVE_INTERVAL_MS);
    };
    keepUp();
  }

  /** After these records were folded, and touched these workloads. */
  changed(ids: WorkloadId[], { records, receivedAtMs = 0 }: News = { records: [] }): void {
    this.#health.noteRecords(records);
    let showsFromMs = receivedAtMs;
    let hasTick = false;
    for (const record of records) {
      if (record.type !== "TICK" && record.type !== "GAP") {
        const { type, cluster, atMs } = record;
        // With no ticks, rows are drawn to the newest record, and nothing later is to be waited for.
        const isTicked = this.#options.fold.vouchedToMs(cluster) !== undefined;
        if (atMs) showsFromMs = Math.max(showsFromMs, isTicked && type !== "NOTE" ? shownFrom(atMs) : atMs);
        continue;
      }
      hasTick ||= record.type === "TICK";
      const lastTickMs = this.#clusters.get(record.cluster);
      const isBreak = record.type === "GAP" || record.fromMs > (lastTickMs ?? 0) || record.atMs < (lastTickMs ?? 0);
      if (isBreak) this.#cache.markInterrupted(record.cluster);
      if (record.type === "TICK") this.#clusters.set(record.cluster, this.#options.fold.vouchedToMs(record.cluster));
    }
    for (const { cluster } of ids) {
      if (!this.#clusters.has(cluster)) this.#clusters.set(cluster, this.#options.fold.vouchedToMs(cluster));
    }
    if (hasTick) this.#cache.markTick();
    this.#cache.markChanged(ids, showsFromMs);
    this.#hasNews = true;
  }

  /** After these workloads moved to the history. */
  retired(ids: WorkloadId[]): void {
    const { history, policy } = this.#options;
    const unannounced = ids.filter((id) => this.#cache.drop(id));
    const ledgers = unannounced.flatMap(({ cluster, uid }) => {
      const facts = history.factsOf(uid, cluster);
      return (facts && ledgerOf(facts, this.#vouchedToMs(cluster), policy)) ?? [];
    });
    if (ledgers.length) this.#announce(ledgers.map(summaryOf), []);
  }

  list(query: ListQuery): Summary[] {
    const { after, limit, state } = query;
    this.#derive();
    const matches = filterTest(query);
    const rows: Summary[] = [];
    for (const row of this.#cache.rows((row) => (!after || newestFirst(after, row) < 0) && matches(row))) {
      if (rows.push(row) === limit) break;
    }
    if (state !== undefined && state !== "ended") return rows;
    return rows.concat(this.#options.history.list(query)).sort(newestFirst).slice(0, limit);
  }

  *sheets(window: Window): Generator<Sheet> {
    this.#derive();
    yield* sheetsOf(this.#cache.rows(() => true));
    yield* this.#options.history.sheets(window, {
      atMsIn: (cluster) => this.#vouchedToMs(cluster),
      factsOf: ({ uid, cluster }) => this.factsOf(uid, cluster),
    });
  }

  openRows(): Iterable<Summary> {
    return this.#cache.rows(({ state }) => state !== "ended");
  }

  factsOf(uid: string, onlyCluster?: string): WorkloadFacts | undefined {
    for (const cluster of onlyCluster === undefined ? this.#clusters.keys() : [onlyCluster]) {
      const facts = this.#options.fold.factsOf({ cluster, uid });
      if (facts) return facts;
    }
    return this.#options.history.factsOf(uid, onlyCluster);
  }

  clusters(): ClusterStatus[] {
    const health = this.#health;
    return [...new Set([...this.#clusters.keys(), ...health.clusters()])].sort().map((name) => {
      const vouchedToMs = this.#clusters.has(name) ? this.#vouchedToMs(name) : 0;
      return { name, vouchedToMs, health: health.of(name) };
    });
  }

  namespaces(): string[] {
    return [...this.#namespaces].sort();
  }

  subscribe(listener: (changes: Changes) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** A log that was imported from files has no ticks. */
  #vouchedToMs(cluster: string): number {
    return this.#options.fold.vouchedToMs(cluster) ?? this.#options.fold.newestMs ?? 0;
  }

  /** Health can change with no record, as when the recorder has died. */
  #lookAtHealth(): void {
    const health = JSON.stringify(this.clusters().map((cluster) => cluster.health));
    this.#hasNews ||= health !== this.#lastHealth;
    this.#lastHealth = health;
  }

  #derive(): ReturnType<RowCache["derive"]> {
    const derived = this.#cache.derive(DERIVE_SLICE_MS);
    if (this.#hasNews || derived.rows.length || derived.removed.length) this.#announce(derived.rows, derived.removed);
    return derived;
  }

  #announce(rows: Summary[], gone: Summary[]): void {
    this.#hasNews = false;
    for (const { namespace } of rows) this.#namespaces.add(namespace);
    const removed = gone.map(({ cluster, namespace, uid }) => ({ cluster, namespace, uid }));
    const changes = { rows, removed, clusters: this.clusters() };
    for (const listener of this.#listeners) listener(changes);
  }
}

import { type LogRecord, sumOf } from "@jobclock/engine";
import type { WorkloadKey } from "@jobclock/projections/aggregate";
import type { Changes, ClusterStatus } from "@jobclock/projections/api";
import type { Summary } from "@jobclock/projections/summary";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { type HealthBoard, registerHealthMetrics } from "../health/index.ts";
import { ActionCounters } from "./actions.ts";
import { Groups } from "./groups.ts";
import { GROUPS_DEFAULT } from "./limits.ts";
import { WorkloadMetrics } from "./workloads.ts";

export type { ActionCounters, Doubt } from "./actions.ts";

export interface Fleet {
  openRows(): Iterable<Summary>;
  clusters(): ClusterStatus[];
}

export interface MetricsOptions {
  version: string;
  health: HealthBoard;
  /** By the API server's clock, where we have one. */
  nowMs(): number;
  /** The cluster that this service records, if any. Lag is then reported for it alone, from before its first tick. */
  recorded?: string;
  /** Of the file system that holds the log. */
  disk?: () => Promise<{ freeBytes: number; sizeBytes: number }>;
  /** What the metrics about workloads are split by, and into how many label sets at most. */
  by?: WorkloadKey[] | undefined;
  groupsMax?: number | undefined;
}

/**
 * Unless `by` asks for it, nothing that a tenant chooses becomes a label, not even a namespace: series stay few, and a
 * port without sign-in gives no names away.
 */
export class Metrics {
  readonly #registry = new Registry();
  readonly contentType = this.#registry.contentType;

  readonly #lag = this.#gauge("ingest_lag_seconds", "Time since the last instant that the log vouches for.");
  readonly #records = this.#counter("records", "Records folded.");
  readonly #gaps = this.#counter("gaps", "Periods in which a watch may have missed changes.");

  readonly actions: ActionCounters;
  readonly #groups: Groups;
  readonly #workloads: WorkloadMetrics;

  #fleet?: Fleet;
  /** For each cluster, the instant up to which time has been counted. */
  readonly #settledToMs = new Map<string, number>();
  readonly #endedSinceSettling = new Map<string, Summary>();
  /** Those whose end we have yet to see, with the idle GPU-seconds that have been counted for each. */
  #wereOpen = new Map<string, number>();
  readonly #recorded: string | undefined;
  readonly #nowMs: () => number;
  /** A gap that lasts is logged again with each tick, and counts once. */
  readonly #gapStartsMs = new Map<string, number>();

  constructor({ version, health, nowMs, recorded, disk, by = [], groupsMax = GROUPS_DEFAULT }: MetricsOptions) {
    this.#groups = new Groups(by, groupsMax);
    this.#workloads = new WorkloadMetrics(this.#registry, this.#groups.labelNames);
    this.#recorded = recorded;
    this.#nowMs = nowMs;
    registerHealthMetrics(this.#registry, health);
    this.actions = new ActionCounters(this.#registry, recorded);
    const registers = [this.#registry];
    collectDefaultMetrics({ register: this.#registry });
    // These gauges are named as counters, which `promtool check metrics` rejects. Their labelled forms stay.
    for (const what of ["handles", "requests", "resources"])
      this.#registry.removeSingleMetric(`nodejs_active_${what}_total`);
    new Gauge({ name: "jobclock_build_info", help: "Always 1.", labelNames: ["version"], registers }).set(
      { version },
      1,
    );
    if (!disk) return;
    for (const which of ["free", "size"] as const) {
      new Gauge({
        name: `jobclock_disk_${which}_bytes`,
        help: `${which === "free" ? "Free space on" : "Size of"} the file system that holds the log.`,
        registers,
        async collect() {
          this.set((await disk())[`${which}Bytes`]);
        },
      });
    }
  }

  /** Counting starts here, so that reading an old log at start-up counts nothing twice. */
  watch(fleet: Fleet): void {
    this.#fleet = fleet;
    this.#noteOpen([...fleet.openRows()]);
    this.settle();
  }

  countRecords(records: LogRecord[]): void {
    const counts = new Map<string, number>();
    for (const record of records) {
      const { cluster } = record;
      counts.set(cluster, (counts.get(cluster) ?? 0) + 1);
      if (record.type !== "GAP") continue;
      const watch = `${cluster} ${record.groupKind} ${record.namespace}`;
      if (this.#gapStartsMs.get(watch) !== record.fromMs) this.#gaps.inc({ cluster });
      this.#gapStartsMs.set(watch, record.fromMs);
    }
    for (const [cluster, count] of counts) this.#records.inc({ cluster }, count);
  }

  noteChanges({ rows }: Pick<Changes, "rows">): void {
    for (const row of rows) {
      if (row.endedAtMs === undefined) continue;
      const isNews = this.#wereOpen.has(row.uid) || row.endedAtMs > (this.#settledToMs.get(row.cluster) ?? Infinity);
      if (isNews || row.createdAtMs >= (this.#settledToMs.get(row.cluster) ?? Infinity)) {
        this.#endedSinceSettling.set(row.uid, row);
      }
    }
  }

  /** Brings everything up to the last tick. Call it now and then, also when nobody scrapes. */
  settle(): void {
    if (!this.#fleet) return;
    const byCluster = new Map(this.#fleet.clusters().map(({ name }) => [name, [] as Summary[]]));
    const open = [...this.#fleet.openRows()];
    for (const row of [...open, ...this.#endedSinceSettling.values()]) byCluster.get(row.cluster)?.push(row);
    for (const { name, vouchedToMs } of this.#fleet.clusters()) {
      if (vouchedToMs === 0) continue;
      this.#settleCluster(name, byCluster.get(name) ?? [], vouchedToMs);
      this.#settledToMs.set(name, vouchedToMs);
    }
    this.#endedSinceSettling.clear();
    this.#noteOpen(open);
  }

  metrics(): Promise<string> {
    this.settle();
    if (this.#recorded !== undefined && !this.#settledToMs.has(this.#recorded)) {
      this.#lag.set({ cluster: this.#recorded }, process.uptime());
    }
    return this.#registry.metrics();
  }

  #noteOpen(rows: Summary[]): void {
    const counted = ({ uid, gpu }: Summary) => Math.max(gpu?.idleSeconds ?? 0, this.#wereOpen.get(uid) ?? 0);
    this.#wereOpen = new Map(rows.map((row) => [row.uid, counted(row)]));
  }

  #settleCluster(cluster: string, all: Summary[], vouchedToMs: number): void {
    const sinceMs = this.#settledToMs.get(cluster) ?? vouchedToMs;
    for (const [labels, rows] of this.#groups.deal(cluster, all, vouchedToMs)) {
      this.#workloads.setGauges(labels, rows);
      this.#workloads.count(labels, rows, sinceMs, this.#idleGpuSecondsOf(rows, sinceMs));
    }
    for (const labels of this.#groups.expire(cluster, vouchedToMs)) this.#workloads.remove(labels);
    const isOurs = (this.#recorded ?? cluster) === cluster;
    if (isOurs) this.#lag.set({ cluster }, Math.max(0, this.#nowMs() - vouchedToMs) / 1000);
    this.#records.inc({ cluster }, 0);
    this.#gaps.inc({ cluster }, 0);
  }

  #idleGpuSecondsOf(rows: Summary[], sinceMs: number): number {
    return sumOf(rows, ({ uid, gpu, createdAtMs }) => {
      // What a workload wasted before we first saw it belongs to no scrape.
      const counted = this.#wereOpen.get(uid) ?? (createdAtMs >= Math.floor(sinceMs / 1000) * 1000 ? 0 : Infinity);
      return Math.max(0, (gpu?.idleSeconds ?? 0) - counted);
    });
  }

  #gauge(name: string, help: string): Gauge {
    return new Gauge({ name: `jobclock_${name}`, help, labelNames: ["cluster"], registers: [this.#registry] });
  }

  #counter(name: string, help: string): Counter {
    return new Counter({ name: `jobclock_${name}_total`, help, labelNames: ["cluster"], registers: [this.#registry] });
  }
}

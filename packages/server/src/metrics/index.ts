import { type LogRecord, STATES, sumOf } from "@jobclock/engine";
import { aggregate } from "@jobclock/projections/aggregate";
import type { Changes, ClusterStatus } from "@jobclock/projections/api";
import { type Summary, tallyOf } from "@jobclock/projections/summary";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { type HealthBoard, registerHealthMetrics } from "../health/index.ts";
import { ActionCounters } from "./actions.ts";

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
}

const RESULTS = ["succeeded", "failed", "deleted"] as const;

/**
 * Label values are the names of recorded clusters and members of fixed sets. Nothing that a tenant chooses, not even a
 * namespace, becomes a label: series stay few, and a port without sign-in gives no names away.
 */
export class Metrics {
  readonly #registry = new Registry();
  readonly contentType = this.#registry.contentType;

  readonly #open = this.#gauge("open_workloads", "Workloads that have not ended, by state.", "state");
  readonly #stalls = this.#gauge("surfaced_stalls", "Workloads that have been blocked for longer than their grace.");
  readonly #longestStall = this.#gauge("longest_stall_seconds", "Age of the oldest stall that still lasts.");
  readonly #atRisk = this.#gauge("deadlines_at_risk", "Open workloads that spent half of a native deadline waiting.");
  readonly #idleGpus = this.#gauge("idle_gpus", "Accelerators held by pods of workloads that cannot run.");
  readonly #lag = this.#gauge("ingest_lag_seconds", "Time since the last instant that the log vouches for.");
  readonly #seconds = this.#counter("workload_seconds", "Time that workloads spent in each state.", "state");
  readonly #idleSeconds = this.#counter("idle_gpu_seconds", "Idle accelerators times seconds.");
  readonly #ended = this.#counter("ended_workloads", "Workloads that ended, by result.", "result");
  readonly #unfairKills = this.#counter("deadlines_spent_waiting", "Kills by a deadline that went to waiting.");
  readonly #records = this.#counter("records", "Records folded.");
  readonly #gaps = this.#counter("gaps", "Periods in which a watch may have missed changes.");

  readonly actions: ActionCounters;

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

  constructor({ version, health, nowMs, recorded, disk }: MetricsOptions) {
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
      const rows = byCluster.get(name) ?? [];
      this.#setGauges(name, rows, vouchedToMs);
      this.#count(name, rows, this.#settledToMs.get(name) ?? vouchedToMs);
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

  #setGauges(cluster: string, rows: Summary[], vouchedToMs: number): void {
    const tally = tallyOf(rows);
    for (const state of STATES) this.#open.set({ cluster, state }, tally.open[state] ?? 0);
    this.#stalls.set({ cluster }, tally.surfacedStalls);
    this.#longestStall.set({ cluster }, tally.longestStallSeconds);
    this.#atRisk.set({ cluster }, tally.deadlinesAtRisk);
    this.#idleGpus.set({ cluster }, tally.idleGpus);
    if ((this.#recorded ?? cluster) === cluster)
      this.#lag.set({ cluster }, Math.max(0, this.#nowMs() - vouchedToMs) / 1000);
  }

  #count(cluster: string, rows: Summary[], sinceMs: number): void {
    const { totalsMs } = aggregate(rows, { sinceMs }, []).total;
    const idleGpuSeconds = sumOf(rows, ({ uid, gpu, createdAtMs }) => {
      // What a workload wasted before we first saw it belongs to no scrape.
      const counted = this.#wereOpen.get(uid) ?? (createdAtMs >= Math.floor(sinceMs / 1000) * 1000 ? 0 : Infinity);
      return Math.max(0, (gpu?.idleSeconds ?? 0) - counted);
    });
    const ended = rows.filter(({ outcome }) => outcome);
    // Adding zero creates the series, without which `increase` would miss its first step.
    for (const state of STATES) this.#seconds.inc({ cluster, state }, totalsMs[state] / 1000);
    for (const result of RESULTS) {
      this.#ended.inc({ cluster, result }, ended.filter(({ outcome }) => outcome?.result === result).length);
    }
    this.#unfairKills.inc(
      { cluster },
      ended.filter(({ findings }) => findings.includes("deadline-spent-waiting")).length,
    );
    this.#idleSeconds.inc({ cluster }, idleGpuSeconds);
    this.#records.inc({ cluster }, 0);
    this.#gaps.inc({ cluster }, 0);
  }

  #gauge(name: string, help: string, ...labels: string[]): Gauge {
    return new Gauge({
      name: `jobclock_${name}`,
      help,
      labelNames: ["cluster", ...labels],
      registers: [this.#registry],
    });
  }

  #counter(name: string, help: string, ...labels: string[]): Counter {
    const labelNames = ["cluster", ...labels];
    return new Counter({ name: `jobclock_${name}_total`, help, labelNames, registers: [this.#registry] });
  }
}

import { CAUSE_CODES, STATES } from "@jobclock/engine";
import { aggregate, NONE } from "@jobclock/projections/aggregate";
import { isStuckPastGrace, type Summary, sumOver, tallyOf, waitSecondsOf } from "@jobclock/projections/summary";
import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import type { Labels } from "./groups.ts";
import { WAIT_BUCKETS_SECONDS } from "./limits.ts";

const RESULTS = ["succeeded", "failed", "deleted"];
const SIDES = ["workload", "cluster", "unknown"];

/** Every value that a label of ours can have. */
const VALUES: Record<string, readonly string[]> = { state: STATES, result: RESULTS, cause: CAUSE_CODES, side: SIDES };

/** The metrics about workloads. Each carries `cluster`, and whatever labels were asked for. */
export class WorkloadMetrics {
  readonly #registry: Registry;
  readonly #groupLabels: string[];
  readonly #all: { metric: { remove(labels: Labels): void }; own: string[] }[] = [];

  readonly #open: Gauge;
  readonly #stalls: Gauge;
  readonly #longestStall: Gauge;
  readonly #stuck: Gauge;
  readonly #atRisk: Gauge;
  readonly #idleGpus: Gauge;
  readonly #seconds: Counter;
  readonly #causeSeconds: Counter;
  readonly #idleSeconds: Counter;
  readonly #ended: Counter;
  readonly #unfairKills: Counter;
  readonly #waits: Histogram;
  readonly #hasWaits = new WeakSet<Labels>();

  constructor(registry: Registry, groupLabels: string[]) {
    this.#registry = registry;
    this.#groupLabels = ["cluster", ...groupLabels];
    const gauge = (name: string, help: string, ...own: string[]) => this.#add(Gauge, name, help, own);
    const counter = (name: string, help: string, ...own: string[]) => this.#add(Counter, `${name}_total`, help, own);
    this.#open = gauge("open_workloads", "Workloads that have not ended, by state.", "state");
    this.#stalls = gauge("surfaced_stalls", "Workloads that have been blocked for longer than their grace.");
    this.#longestStall = gauge("longest_stall_seconds", "Age of the oldest stall that still lasts.");
    this.#stuck = gauge("stuck_workloads", "Workloads that have been unable to start for longer than their grace.");
    this.#atRisk = gauge("deadlines_at_risk", "Open workloads that spent half of a native deadline waiting.");
    this.#idleGpus = gauge("idle_gpus", "Accelerators held by pods of workloads that cannot run.");
    this.#seconds = counter("workload_seconds", "Time that workloads spent in each state.", "state");
    this.#causeSeconds = counter("cause_seconds", "Time that each cause cost workloads.", "cause", "side");
    this.#idleSeconds = counter("idle_gpu_seconds", "Idle accelerators times seconds.");
    this.#ended = counter("ended_workloads", "Workloads that ended, by result.", "result");
    this.#unfairKills = counter("deadlines_spent_waiting", "Kills by a deadline that went to waiting.");
    const buckets = { buckets: WAIT_BUCKETS_SECONDS };
    this.#waits = this.#add(Histogram, "wait_seconds", "All the waiting of each workload that ended.", [], buckets);
  }

  setGauges(labels: Labels, summaries: Summary[]): void {
    const tally = tallyOf(summaries);
    for (const state of STATES) this.#open.set({ ...labels, state }, tally.open[state] ?? 0);
    this.#stalls.set(labels, tally.surfacedStalls);
    this.#longestStall.set(labels, tally.longestStallSeconds);
    this.#stuck.set(labels, summaries.filter(isStuckPastGrace).length);
    this.#atRisk.set(labels, tally.deadlinesAtRisk);
    this.#idleGpus.set(labels, tally.idleGpus);
  }

  /** Adds what these workloads did since an instant. One that has ended is given only once. */
  count(labels: Labels, summaries: Summary[], sinceMs: number, idleGpuSeconds: number): void {
    const { total, rows } = aggregate(summaries, { sinceMs }, ["cause", "side"]);
    const ended = summaries.filter(({ outcome }) => outcome);
    // Adding zero creates the series, without which `increase` would miss its first step.
    for (const state of STATES) this.#seconds.inc({ ...labels, state }, total.totalsMs[state] / 1000);
    for (const { keys, totalsMs } of rows) {
      const [cause = NONE, side = NONE] = keys;
      if (cause !== NONE && side !== NONE) this.#causeSeconds.inc({ ...labels, cause, side }, sumOver(totalsMs) / 1000);
    }
    for (const result of RESULTS) {
      this.#ended.inc({ ...labels, result }, ended.filter(({ outcome }) => outcome?.result === result).length);
    }
    this.#unfairKills.inc(labels, ended.filter(({ findings }) => findings.includes("deadline-spent-waiting")).length);
    this.#idleSeconds.inc(labels, idleGpuSeconds);
    if (!this.#hasWaits.has(labels)) this.#waits.zero(labels);
    this.#hasWaits.add(labels);
    for (const summary of ended) this.#waits.observe(labels, waitSecondsOf(summary));
  }

  remove(labels: Labels): void {
    const withEach = (sets: Labels[], name: string) =>
      sets.flatMap((set) => (VALUES[name] ?? []).map((value) => ({ ...set, [name]: value })));
    for (const { metric, own } of this.#all) for (const set of own.reduce(withEach, [labels])) metric.remove(set);
  }

  #add<Metric extends Gauge | Counter | Histogram>(
    Type: new (options: { name: string; help: string; labelNames: string[]; registers: Registry[] }) => Metric,
    name: string,
    help: string,
    own: string[],
    more = {},
  ): Metric {
    const labelNames = [...this.#groupLabels, ...own];
    const metric = new Type({ name: `jobclock_${name}`, help, labelNames, registers: [this.#registry], ...more });
    this.#all.push({ metric, own });
    return metric;
  }
}

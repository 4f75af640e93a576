import { UserError } from "@jobclock/engine";
import { NONE, nameUnder, type WorkloadKey } from "@jobclock/projections/aggregate";
import type { Summary } from "@jobclock/projections/summary";
import { GROUP_IDLE_MS_MAX, LABEL_CHARS_MAX } from "./limits.ts";

export type Labels = Record<string, string>;

/** No Kubernetes name or label value can hold a parenthesis. */
const OTHER = "(other)";

/** As kube-state-metrics spells it: `label:app.kubernetes.io/team` gives `label_app_kubernetes_io_team`. */
const labelNameOf = (key: WorkloadKey): string => key.replace(/[^a-zA-Z0-9]/g, "_");

interface Group {
  labels: Labels;
  usedAtMs: number;
}

/**
 * Deals workloads out to label sets. Tenants choose the values, so each cluster has a bounded number of sets, and
 * further workloads share one more.
 */
export class Groups {
  readonly labelNames: string[];
  readonly #keys: WorkloadKey[];
  readonly #countMax: number;
  readonly #byCluster = new Map<string, Map<string, Group>>();

  constructor(keys: WorkloadKey[], countMax: number) {
    this.#keys = [...new Set(keys)];
    this.#countMax = countMax;
    this.labelNames = this.#keys.map(labelNameOf);
    const twice = this.labelNames.find((name, at) => this.labelNames.indexOf(name) < at);
    if (twice) throw new UserError(`two keys of --metrics-label would both be called ${twice}`);
  }

  /** Every label set that the cluster has, with those of these workloads that carry it. */
  deal(cluster: string, summaries: Summary[], nowMs: number): Map<Labels, Summary[]> {
    if (!this.#byCluster.has(cluster)) this.#byCluster.set(cluster, new Map());
    const groups = this.#byCluster.get(cluster) as Map<string, Group>;
    const groupFor = (values: string[]): Group => {
      const id = JSON.stringify(values);
      const named = this.labelNames.map((name, at) => [name, values[at]]);
      const group = groups.get(id) ?? { labels: { cluster, ...Object.fromEntries(named) }, usedAtMs: nowMs };
      groups.set(id, group);
      group.usedAtMs = nowMs;
      return group;
    };
    // It is there from the start, so that a cluster with no workloads has its zeros.
    const rest = groupFor(this.#keys.map(() => OTHER));
    const dealt = new Map([...groups.values()].map(({ labels }) => [labels, [] as Summary[]]));
    for (const summary of summaries) {
      const values = this.#keys.map((key) => this.#valueOf(key, summary));
      const hasRoom = groups.size <= this.#countMax || groups.has(JSON.stringify(values));
      const { labels } = hasRoom ? groupFor(values) : rest;
      if (!dealt.get(labels)?.push(summary)) dealt.set(labels, [summary]);
    }
    return dealt;
  }

  /** Gives up the label sets that no workload has carried for a while, which makes room for new ones. */
  expire(cluster: string, nowMs: number): Labels[] {
    const groups = this.#byCluster.get(cluster) ?? new Map<string, Group>();
    const idle = [...groups].filter(([, { usedAtMs }]) => nowMs - usedAtMs > GROUP_IDLE_MS_MAX);
    for (const [id] of idle) groups.delete(id);
    return idle.map(([, { labels }]) => labels);
  }

  /** Prometheus takes an empty value for no label. */
  #valueOf(key: WorkloadKey, summary: Summary): string {
    const name = nameUnder(key, summary);
    return name === NONE ? "" : name.slice(0, LABEL_CHARS_MAX);
  }
}

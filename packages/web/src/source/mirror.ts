import { workloadKey } from "@jobclock/engine";
import type { Changes, ClusterStatus } from "@jobclock/projections/api";
import { extendSummary, type Summary } from "@jobclock/projections/summary";

/** The service's rows, from a list and a stream that race each other. The stream is always the newer. */
export class Mirror {
  clusters: ClusterStatus[] = [];
  /** A removed workload keeps its key, so that a late page of the list cannot bring it back. */
  readonly #rows = new Map<string, Summary | undefined>();

  get size(): number {
    return this.#rows.size;
  }

  addListed(rows: Summary[]): void {
    for (const row of rows) if (!this.#rows.has(workloadKey(row))) this.#rows.set(workloadKey(row), row);
  }

  addChanges({ rows, removed, clusters }: Changes): void {
    for (const id of removed) this.#rows.set(workloadKey(id), undefined);
    for (const row of rows) this.#rows.set(workloadKey(row), row);
    this.clusters = clusters;
  }

  rows(): Summary[] {
    const vouchedToMs = new Map(this.clusters.map((cluster) => [cluster.name, cluster.vouchedToMs]));
    return [...this.#rows.values()]
      .filter((row) => row !== undefined)
      .map((row) => extendSummary(row, vouchedToMs.get(row.cluster) ?? 0));
  }
}

import type { Ledger, WorkloadFacts } from "@jobclock/engine";
import type { Sheet, Window } from "@jobclock/projections/aggregate";
import {
  type Changes,
  type ClusterStatus,
  healthWithin,
  type ListQuery,
  type RecordsResponse,
  type Scope,
} from "@jobclock/projections/api";
import type { Summary } from "@jobclock/projections/summary";

/** Everything that the HTTP layer and the metrics read. It knows nothing of callers: a query carries their scope. */
export interface WorkloadSource {
  /** Open and finished workloads, in the order of `newestFirst`. */
  list(query: ListQuery): Summary[];
  /** Drawn up to their cluster's `vouchedToMs`. */
  openRows(): Iterable<Summary>;
  /** Open and finished workloads. The window only spares reading. Use them before the next await. */
  sheets(window: Window): Iterable<Sheet>;
  /** May share structure with live state: use it before the next await. */
  factsOf(uid: string, cluster?: string): WorkloadFacts | undefined;
  /** The records of the workload's namespace that these evidence strings name. */
  recordsOf(ledger: Ledger, evidence: string[]): Promise<RecordsResponse>;
  clusters(): ClusterStatus[];
  /** Every cluster's namespaces that have had a workload. */
  namespaces(): string[];
  /** Returns the function that ends the subscription. */
  subscribe(listener: (changes: Changes) => void): () => void;
}

export function clustersFor(source: WorkloadSource, scope: Scope | undefined): ClusterStatus[] {
  if (!scope) return source.clusters();
  const own = source.clusters().filter(({ name }) => name === scope.cluster);
  return own.map((cluster) => ({ ...cluster, health: healthWithin(cluster.health, scope.namespaces) }));
}

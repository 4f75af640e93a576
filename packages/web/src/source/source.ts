import type { LogRecord, WorkloadFacts, WorkloadId } from "@jobclock/engine";
import type { FactsResponse } from "@jobclock/projections/api";
import type { Report } from "@jobclock/projections/report";
import type { Summary } from "@jobclock/projections/summary";

export interface Fleet {
  rows: Summary[];
  /** Open rows are drawn up to here. */
  atMs: number;
  /** `silent`: the service answers, but no longer hears from a cluster. `lost`: it does not answer. */
  link: "snapshot" | "live" | "silent" | "lost";
  user?: string;
  report?: Report;
  /** Present while the service has finished workloads that are not among `rows`. */
  loadOlder?(): void;
}

export type Subject = FactsResponse<WorkloadFacts>;

/** Where the page's data comes from: the file that it is in, or the service that served it. */
export interface Source {
  /** Calls `show` with each state of the fleet, until `signal` aborts. Rejects when trying again cannot help. */
  watch(show: (fleet: Fleet) => void, signal: AbortSignal): Promise<void>;
  subjectOf(id: WorkloadId): Promise<Subject | undefined>;
  /** Only a service has the log. */
  recordsOf?(id: WorkloadId, evidence: string): Promise<LogRecord[]>;
}

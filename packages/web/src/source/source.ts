import type { LogRecord, Policy, WorkloadFacts, WorkloadId } from "@jobclock/engine";
import type { Filter, Window } from "@jobclock/projections/aggregate";
import type { FactsResponse, StatusResponse } from "@jobclock/projections/api";
import type {
  Listing,
  ListingQuery,
  Overview,
  OverviewQuery,
  Standing,
  Timeouts,
  TimeoutsQuery,
} from "@jobclock/projections/fleet";
import type { Report } from "@jobclock/projections/report";

/** What there is to show, and to whom. */
export interface Outline extends Pick<StatusResponse, "live" | "clusters" | "user" | "namespaces"> {
  /** Open workloads are drawn up to here. */
  atMs: number;
  /** Of a file: the policy and the report that it was written with, and its workload if it holds only one. */
  whatIf?: Policy;
  report?: Report;
  only?: WorkloadId;
}

/** The part of the fleet that a view is about. */
export type Extent = Pick<Filter, "cluster" | "namespace"> & Window;

export type Subject = FactsResponse<WorkloadFacts>;

type Ask<Query, Answer> = (query: Query, signal: AbortSignal) => Promise<Answer>;

/** Who answers the page's questions: the file that it is in, or the service that served it. */
export interface Source {
  /** Its answers change, so each question is asked again and again. */
  isService: boolean;
  outline(signal: AbortSignal): Promise<Outline>;
  standing: Ask<Extent, Standing>;
  overview: Ask<OverviewQuery, Overview>;
  listing: Ask<ListingQuery, Listing>;
  timeouts: Ask<TimeoutsQuery, Timeouts>;
  /** Null if there is none, or the reader may not see it. */
  subject: Ask<WorkloadId, Subject | null>;
  /** Only a file has a report, and only a service has the log. */
  report?: Ask<Extent, Report | undefined>;
  recordsOf?(id: WorkloadId, evidence: string): Promise<LogRecord[]>;
}

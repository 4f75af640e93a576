import type { LogRecord, Policy, State } from "@jobclock/engine";
import type { Summary } from "../summary/index.ts";
import type { ClusterHealth } from "./health.ts";

/** The most rows that one page can hold. */
export const PAGE_ROWS_MAX = 10_000;

/** The body of every answer that is no success. 401 asks for a token: `Authorization: Bearer TOKEN`. */
export interface ApiError {
  error: string;
}

export interface ClusterStatus {
  name: string;
  /** Open ledgers are drawn up to here. It is 0 for a cluster of which nothing has been seen yet. */
  vouchedToMs: number;
  health: ClusterHealth;
}

/** `GET /api/status`: who asks, and totals of the open workloads that they may see. */
export interface StatusResponse {
  version: string;
  /** Absent on loopback, where nobody signs in. */
  user?: string;
  /** Absent if the caller sees all of them. */
  namespaces?: string[];
  /** False when it serves a log that nobody is adding to. */
  live: boolean;
  nowMs: number;
  clusters: ClusterStatus[];
  /** What rows are judged by. */
  policy: Policy;
  open: Partial<Record<State, number>>;
  surfacedStalls: number;
  deadlinesAtRisk: number;
}

/** `GET /api/workloads?cluster&namespace&kind&name&queue&state&result&finding&since&until&limit&cursor` */
export interface ListResponse {
  rows: Summary[];
  /** The `cursor` of the next page. Absent on the last. */
  next?: string;
}

/** `GET /api/workloads/UID/facts?cluster`: `ledgerOf(facts, atMs, policy)` gives the ledger that the service shows. */
export interface FactsResponse<Facts> {
  facts: Facts;
  atMs: number;
  policy: Policy;
}

/** `GET /api/workloads/UID/records?cluster&evidence=Kind/name@version&evidence=...`, or `?interval=INDEX` */
export interface RecordsResponse {
  records: LogRecord[];
  /** Evidence that was asked for and not found, as when retention has removed it. */
  missing: string[];
}

/**
 * The data of each `changes` event of `GET /api/stream`, which takes `cluster` and `namespace`. `EventSource` cannot
 * send a token, so read it with `fetch`. The first event has no rows: list after it, and again after each reconnection.
 */
export interface Changes {
  /** Each replaces the row of the same cluster and UID. Carry other open rows on to `vouchedToMs` with `extendSummary`. */
  rows: Summary[];
  /** Workloads that turned out to be parts of others. */
  removed: Pick<Summary, "cluster" | "namespace" | "uid">[];
  clusters: ClusterStatus[];
}

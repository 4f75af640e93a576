import type { Outcome, State } from "@jobclock/engine";
import type { Summary } from "../summary/index.ts";

/** The namespaces of one cluster that a caller may see. */
export interface Scope {
  cluster: string;
  namespaces: string[];
}

/** Every field that is given must hold. */
export interface WorkloadFilter {
  cluster?: string;
  namespace?: string;
  kind?: string;
  name?: string;
  queue?: string;
  state?: State | "open" | "ended";
  result?: Outcome["result"];
  /** A finding's code. */
  finding?: string;
  /** Bounds on the time of creation: `sinceMs` is inclusive, `untilMs` is not. */
  sinceMs?: number;
  untilMs?: number;
  /** Absent for a caller who may see everything. */
  scope?: Scope;
}

/** A place in a list. Lists run from the newest creation to the oldest, and then by UID, descending too. */
export type ListPosition = Pick<Summary, "createdAtMs" | "uid">;

export const newestFirst = (a: ListPosition, b: ListPosition): number =>
  b.createdAtMs - a.createdAtMs || Number(b.uid > a.uid) - Number(b.uid < a.uid);

export interface ListQuery extends WorkloadFilter {
  /** Only rows that come after this one. */
  after?: ListPosition;
  limit: number;
}

type Placed = Pick<Summary, "cluster" | "namespace">;

export function scopeTest(scope: Scope | undefined): (workload: Placed) => boolean {
  const namespaces = new Set(scope?.namespaces);
  return ({ cluster, namespace }) => !scope || (cluster === scope.cluster && namespaces.has(namespace));
}

export function filterTest(filter: WorkloadFilter): (row: Summary) => boolean {
  const { state, result, finding, sinceMs = -Infinity, untilMs = Infinity } = filter;
  const exact = (["cluster", "namespace", "kind", "name", "queue"] as const).filter((key) => filter[key] !== undefined);
  const isInScope = scopeTest(filter.scope);
  return (row) =>
    isInScope(row) &&
    exact.every((key) => row[key] === filter[key]) &&
    (state === undefined || (state === "open" ? row.state !== "ended" : row.state === state)) &&
    (result === undefined || row.outcome?.result === result) &&
    (finding === undefined || row.findings.includes(finding)) &&
    row.createdAtMs >= sinceMs &&
    row.createdAtMs < untilMs;
}

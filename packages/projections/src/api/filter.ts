import type { Outcome, State } from "@jobclock/engine";
import { type Filter, type ListPosition, newestFirst, type Scope } from "../sheet/index.ts";
import type { Summary } from "../summary/index.ts";

export { type ListPosition, newestFirst, type Scope };

/** Every field that is given must hold. */
export interface WorkloadFilter extends Filter {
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
}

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

/** Tests all but the fields that `needsSheets` looks for. */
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

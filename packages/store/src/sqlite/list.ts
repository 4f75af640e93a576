import type { ListQuery, WorkloadFilter } from "@jobclock/projections/api";
import type { Summary } from "@jobclock/projections/summary";
import { FACETS_TO_SEEK_MAX } from "./limits.ts";
import { SUMMARY } from "./packing.ts";
import { allOf, type Condition, type Sql } from "./sql.ts";

/** The facets that the filter lets through, as a JSON array. Undefined if it does not filter on any. */
function facetsOf(sql: Sql, filter: WorkloadFilter): { count: number; json: string } | undefined {
  const { scope } = filter;
  const { where, values } = allOf([
    ["cluster = ?", filter.cluster],
    ["namespace = ?", filter.namespace],
    ["kind = ?", filter.kind],
    ["queue = ?", filter.queue],
    ["result = ?", filter.result],
    ["instr(findings, ?)", filter.finding === undefined ? undefined : JSON.stringify(filter.finding)],
    [
      "cluster = ? AND namespace IN (SELECT value FROM json_each(?))",
      scope?.cluster,
      JSON.stringify(scope?.namespaces),
    ],
  ]);
  if (values.length === 0) return undefined;
  const [count = 0, json = "[]"] =
    sql.first<[number, string]>(`SELECT count(*), json_group_array(facet) FROM facets WHERE ${where}`, ...values) ?? [];
  return { count, json };
}

export function listRows(sql: Sql, query: ListQuery): Summary[] {
  const { state = "ended", name, after } = query;
  if (state !== "ended") return [];
  const facets = facetsOf(sql, query);
  if (facets?.count === 0) return [];
  const index = name !== undefined ? "byName" : facets && facets.count <= FACETS_TO_SEEK_MAX ? "byFacet" : "byTime";
  // SQLite seeks to one upper bound only, and would scan from there to the other.
  const untilMs = query.untilMs ?? Number.POSITIVE_INFINITY;
  const upperBound: Condition =
    after && after.createdAtMs < untilMs
      ? ["(createdAtMs, uid) < (?, ?)", after.createdAtMs, after.uid]
      : ["createdAtMs < ?", query.untilMs];
  const { where, values } = allOf([
    ["createdAtMs NOT NULL"],
    ["name = ?", name],
    // The plus keeps SQLite from trying each facet in turn on an index that does not start with it.
    [`${index === "byFacet" ? "" : "+"}facet IN (SELECT value FROM json_each(?))`, facets?.json],
    ["createdAtMs >= ?", query.sinceMs],
    upperBound,
  ]);
  const order = "ORDER BY createdAtMs DESC, uid DESC";
  const page = `SELECT id, createdAtMs, uid FROM workloads INDEXED BY ${index} WHERE ${where} ${order} LIMIT ?`;
  return sql
    .all<[Uint8Array]>(`SELECT summary FROM (${page}) CROSS JOIN contents USING (id) ${order}`, ...values, query.limit)
    .map(([packed]) => SUMMARY.unpack(packed));
}

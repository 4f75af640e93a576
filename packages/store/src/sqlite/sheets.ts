import type { WorkloadFacts, WorkloadId } from "@jobclock/engine";
import { type Sheet, sheetsOf, type Window } from "@jobclock/projections/sheet";
import { type Summary, summariesOf } from "@jobclock/projections/summary";
import type { Rollups } from "./rollups/rollups.ts";
import type { Sql } from "./sql.ts";

/** Up to when a report draws each cluster's workloads, and how it gets one's facts to draw it again. */
export interface Present {
  atMsIn(cluster: string): number;
  factsOf(id: WorkloadId): WorkloadFacts | undefined;
}

const UNSETTLED = `
  SELECT id, uid FROM workloads WHERE cluster = ?1 AND coveredToMs > ?2
  UNION SELECT id, uid FROM workloads INDEXED BY outOfSight WHERE drawnToMs > coveredToMs AND cluster = ?1`;

/** The stored workloads that have not ended by the present, so that their stored summaries are not of it. */
export function unsettledIn(sql: Sql, atMsIn: Present["atMsIn"]): (WorkloadId & { id: number })[] {
  return sql
    .all<[string]>("SELECT DISTINCT cluster FROM facets")
    .flatMap(([cluster]) =>
      sql.all<[number, string]>(UNSETTLED, cluster, atMsIn(cluster)).map(([id, uid]) => ({ id, cluster, uid })),
    );
}

/** The rollups, but for the unsettled workloads: those are drawn again. */
export function* sheetsIn(
  { sql, rollups }: { sql: Sql; rollups: Rollups },
  window: Window,
  { atMsIn, factsOf }: Present,
  hidden: WorkloadId[],
): Generator<Sheet> {
  const find = "SELECT id FROM workloads WHERE uid = ? AND cluster = ?";
  const hiddenIds = new Set(hidden.flatMap(({ uid, cluster }) => sql.first<[number]>(find, uid, cluster) ?? []));
  const unsettled = unsettledIn(sql, atMsIn);

  function* redrawn(): Generator<Summary> {
    for (const { id, cluster, uid } of unsettled) {
      const facts = hiddenIds.has(id) ? undefined : factsOf({ cluster, uid });
      if (facts) yield* summariesOf([facts], atMsIn(cluster));
    }
  }

  yield* sheetsOf(redrawn());
  yield* rollups.sheets(window, [...hiddenIds, ...unsettled.map(({ id }) => id)]);
}

import type { Selection } from "../projector/selection.ts";
import { ROWS_PER_READ } from "./limits.ts";
import { allOf, type Sql } from "./sql.ts";

/** One column of the selected workloads' contents. Reads in pages, so that no statement is open while the caller writes. */
export function* selectContents(sql: Sql, column: "summary" | "facts", selection: Selection): Generator<Uint8Array> {
  const { where, values } = allOf([
    ["cluster = ?", selection.cluster],
    ["facet IN (SELECT facet FROM facets WHERE namespace = ?)", selection.namespace],
    ["? COLLATE NOCASE IN (name, uid, owner)", selection.workload?.split("/").at(-1)],
    ["drawnToMs >= ?", selection.sinceMs],
    ["createdAtMs <= ?", selection.untilMs],
    ["era >= ?", selection.sinceEra],
  ]);
  const page = `SELECT id, ${column} FROM workloads NOT INDEXED CROSS JOIN contents USING (id)
    WHERE id > ? AND ${column} NOT NULL AND ${where} ORDER BY id LIMIT ${ROWS_PER_READ}`;
  for (let afterId: number | undefined = 0; afterId !== undefined;) {
    const rows: [number, Uint8Array][] = sql.all(page, afterId, ...values);
    for (const [, packed] of rows) yield packed;
    afterId = rows[ROWS_PER_READ - 1]?.[0];
  }
}

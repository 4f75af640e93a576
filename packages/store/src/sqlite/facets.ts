import { getOrAdd } from "@jobclock/engine";
import type { Summary } from "@jobclock/projections/summary";
import { FACETS_REMEMBERED_MAX } from "./limits.ts";
import type { Sql } from "./sql.ts";

/** Numbers each combination of the values that lists filter on. */
export class Facets {
  readonly #sql: Sql;
  readonly #remembered = new Map<string, number>();

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  of({ cluster, namespace, kind, queue, outcome, findings }: Summary): number {
    const values = [cluster, namespace, kind, queue ?? null, outcome?.result ?? null, JSON.stringify(findings)];
    const find = `SELECT facet FROM facets
      WHERE cluster = ? AND namespace = ? AND kind = ? AND queue IS ? AND result IS ? AND findings = ?`;
    const add = "INSERT INTO facets VALUES (NULL, ?, ?, ?, ?, ?, ?)";
    if (this.#remembered.size >= FACETS_REMEMBERED_MAX) this.#remembered.clear();
    return getOrAdd(
      this.#remembered,
      JSON.stringify(values),
      () => this.#sql.first<[number]>(find, ...values)?.[0] ?? this.#sql.run(add, ...values),
    );
  }

  namespaces(): { cluster: string; namespace: string }[] {
    return this.#sql
      .all<[string, string]>("SELECT DISTINCT namespace, cluster FROM facets")
      .map(([namespace, cluster]) => ({ cluster, namespace }));
  }

  removeUnused(): void {
    this.#sql.run("DELETE FROM facets WHERE NOT EXISTS (SELECT 1 FROM workloads WHERE facet = facets.facet)");
    this.#remembered.clear();
  }
}

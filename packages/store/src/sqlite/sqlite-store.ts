import { deflateRawSync, inflateRawSync } from "node:zlib";
import { isAccelerator, type Ledger, ledgerOf, type WorkloadFacts, type WorkloadId } from "@jobclock/engine";
import { type ListQuery, rowOf, type WorkloadRow } from "@jobclock/projections/api";
import Database from "libsql";
import type { Selection } from "../projector/selection.ts";
import type { Dependence, WorkloadStore } from "../projector/store.ts";
import { ROWS_PER_READ } from "./limits.ts";
import { listRows } from "./list.ts";
import { SCHEMA } from "./schema.ts";
import { allOf, Sql } from "./sql.ts";

/** Findings may use evidence from after the end, so a stored ledger is drawn with all of it. */
const END_OF_TIME_MS = 8.64e15;

/** When the workload last waited for accelerators, which others may have held. */
const starvedToMs = ({ intervals }: Ledger): number | undefined =>
  intervals.findLast(({ message = "" }) =>
    [...message.matchAll(/Insufficient (\S*\w)/g)].some(([, resource = ""]) => isAccelerator(resource)),
  )?.toMs;

const inflate = (deflated: ArrayBuffer): WorkloadFacts => JSON.parse(inflateRawSync(deflated).toString());

/** Finished workloads, in SQLite. It never commits by itself: its owner does, together with the fold's checkpoint. */
export class SqliteStore implements WorkloadStore {
  readonly database: Database.Database;
  readonly #sql: Sql;

  /** With no path, the store is a temporary file that goes when the process does. */
  constructor(path = "") {
    this.database = new Database(path);
    this.database.exec("PRAGMA busy_timeout = 5000; PRAGMA cache_size = -32000");
    // A power cut may lose the last commits, which the log still has, but cannot corrupt the file.
    if (path !== "") this.database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    this.database.exec(SCHEMA);
    this.#sql = new Sql(this.database);
  }

  put(facts: WorkloadFacts, keys: string[], era: number): void {
    const ledger = ledgerOf(facts, END_OF_TIME_MS);
    const row = ledger && rowOf(ledger);
    const keysJson = JSON.stringify(keys);
    this.remove(facts);
    const id = this.#sql.run(
      "INSERT INTO workloads VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[facts.uid, facts.cluster, row?.name ?? null, row ? this.#facetOf(row) : null],
      ...[row?.createdAtMs ?? null, ledger?.drawnToMs ?? null, (ledger && starvedToMs(ledger)) ?? null, era],
    );
    if (row) this.#sql.run("INSERT INTO summaries VALUES (?, ?)", id, JSON.stringify(row));
    if (ledger) this.#sql.run("INSERT INTO ledgers VALUES (?, ?)", id, JSON.stringify(ledger));
    const deflated = deflateRawSync(JSON.stringify(facts), { level: 1 });
    this.#sql.run("INSERT INTO facts VALUES (?, ?, ?)", id, keysJson, deflated);
    this.#sql.run("INSERT OR REPLACE INTO keys SELECT value, ? FROM json_each(?)", id, keysJson);
  }

  take(key: string): WorkloadFacts | undefined {
    const facts = this.peek(key);
    if (facts) this.remove(facts);
    return facts;
  }

  peek(key: string): WorkloadFacts | undefined {
    const found = this.#sql.first<[ArrayBuffer]>("SELECT deflated FROM keys JOIN facts USING (id) WHERE key = ?", key);
    return found && inflate(found[0]);
  }

  dependentsOf(dependence: Dependence, cluster: string, ms: number): WorkloadId[] {
    const column = dependence === "coverage" ? "endedAtMs" : "starvedToMs";
    return this.#sql
      .all<[string]>(`SELECT uid FROM workloads WHERE cluster = ? AND ${column} > ?`, cluster, ms)
      .map(([uid]) => ({ cluster, uid }));
  }

  hasKey(key: string): boolean {
    return this.#sql.first("SELECT 1 FROM keys WHERE key = ?", key) !== undefined;
  }

  remove({ cluster, uid }: WorkloadId): void {
    this.#sql.run("DELETE FROM workloads WHERE uid = ? AND cluster = ?", uid, cluster);
  }

  removeUntouchedSince(era: number, spared: WorkloadId[]): void {
    const touch = "UPDATE workloads SET era = max(era, ?) WHERE uid = ? AND cluster = ?";
    for (const { cluster, uid } of spared) this.#sql.run(touch, era, uid, cluster);
    this.#sql.run("DELETE FROM workloads WHERE era < ?", era);
    this.#sql.run("DELETE FROM facets WHERE NOT EXISTS (SELECT 1 FROM workloads WHERE facet = facets.facet)");
  }

  factsOf(uid: string, cluster?: string): WorkloadFacts | undefined {
    const { where, values } = allOf([
      ["uid = ?", uid],
      ["cluster = ?", cluster],
    ]);
    const sql = `SELECT deflated FROM workloads JOIN facts USING (id) WHERE ${where}`;
    const found = this.#sql.first<[ArrayBuffer]>(sql, ...values);
    return found && inflate(found[0]);
  }

  list(query: ListQuery): WorkloadRow[] {
    return listRows(this.#sql, query);
  }

  namespaces(): { cluster: string; namespace: string }[] {
    return this.#sql
      .all<[string, string]>("SELECT DISTINCT namespace, cluster FROM facets")
      .map(([namespace, cluster]) => ({ cluster, namespace }));
  }

  *workloads(selection: Selection = {}): Generator<WorkloadFacts> {
    for (const deflated of this.#select<ArrayBuffer>("facts", "deflated", selection)) yield inflate(deflated);
  }

  /** Under no policy: `withPolicy` gives the others. One that ended after `atMs` is drawn again, up to then. */
  *ledgers(selection: Selection = {}, atMs = END_OF_TIME_MS): Generator<Ledger> {
    for (const json of this.#select<string>("ledgers", "ledger", selection)) {
      const stored: Ledger = JSON.parse(json);
      if (stored.createdAtMs > atMs) continue;
      const facts = stored.drawnToMs > atMs && this.factsOf(stored.uid, stored.cluster);
      const ledger = facts ? ledgerOf(facts, atMs) : stored;
      if (ledger) yield ledger;
    }
  }

  /** Drops what was not committed. */
  close(): void {
    // libsql keeps the connection, and so its locks, until every statement has been garbage-collected.
    if (this.database.inTransaction) this.database.exec("ROLLBACK");
    this.database.close();
  }

  /** Reads in pages, so that no statement stays open while the caller writes. */
  *#select<Column>(table: string, column: string, selection: Selection): Generator<Column> {
    const { where, values } = allOf([
      ["cluster = ?", selection.cluster],
      ["facet IN (SELECT facet FROM facets WHERE namespace = ?)", selection.namespace],
      ["? COLLATE NOCASE IN (name, uid)", selection.workload?.split("/").at(-1)],
      ["endedAtMs >= ?", selection.sinceMs],
      ["createdAtMs <= ?", selection.untilMs],
      ["era >= ?", selection.sinceEra],
    ]);
    const sql = `SELECT id, ${column} FROM workloads NOT INDEXED CROSS JOIN ${table} USING (id)
      WHERE id > ? AND ${where} ORDER BY id LIMIT ${ROWS_PER_READ}`;
    for (let afterId: number | undefined = 0; afterId !== undefined; ) {
      const rows: [number, Column][] = this.#sql.all(sql, afterId, ...values);
      for (const [, value] of rows) yield value;
      afterId = rows[ROWS_PER_READ - 1]?.[0];
    }
  }

  #facetOf({ cluster, namespace, kind, queue, outcome, findings }: WorkloadRow): number {
    const values = [cluster, namespace, kind, queue ?? null, outcome?.result ?? null, JSON.stringify(findings)];
    const known = this.#sql.first<[number]>(
      `SELECT facet FROM facets
       WHERE cluster = ? AND namespace = ? AND kind = ? AND queue IS ? AND result IS ? AND findings = ?`,
      ...values,
    );
    return known?.[0] ?? this.#sql.run("INSERT INTO facets VALUES (NULL, ?, ?, ?, ?, ?, ?)", ...values);
  }
}

import type { AllocationArchive, WorkloadFacts, WorkloadId } from "@jobclock/engine";
import type { ListQuery } from "@jobclock/projections/api";
import type { Sheet, Window } from "@jobclock/projections/sheet";
import type { Summary } from "@jobclock/projections/summary";
import type { Selection } from "../projector/selection.ts";
import type { Dependence, WorkloadStore } from "../projector/store.ts";
import { ALLOCATIONS_SCHEMA, allocationsIn } from "./allocations.ts";
import { Facets } from "./facets.ts";
import { listRows } from "./list.ts";
import { FACTS_AND_KEYS, hashesOf, hashOf, SUMMARY } from "./packing.ts";
import { type Prepared, prepareAll } from "./prepare.ts";
import { NEXT_ID, Rollups } from "./rollups/rollups.ts";
import { POSTPONED, SCHEMA } from "./schema.ts";
import { selectContents } from "./select.ts";
import { type Present, sheetsIn } from "./sheets.ts";
import { allOf, Sql, type Value } from "./sql.ts";

/** Finished workloads, in SQLite. It never commits by itself: its owner does, together with the fold's checkpoint. */
export class SqliteStore implements WorkloadStore {
  /** All writes go through it. */
  readonly sql: Sql;
  readonly rollups: Rollups;
  readonly #facets: Facets;

  /** With no path, the store is a temporary file that goes when the process does. */
  constructor(path = "") {
    this.sql = new Sql(path);
    this.sql.database.exec(`${SCHEMA}; ${ALLOCATIONS_SCHEMA}`);
    this.#facets = new Facets(this.sql);
    this.rollups = new Rollups(this.sql, (id) => {
      const found = this.sql.first<[Uint8Array]>("SELECT summary FROM contents WHERE id = ?", id);
      return found && SUMMARY.unpack(found[0]);
    });
  }

  put(facts: WorkloadFacts, keys: string[], era: number): void {
    for (const prepared of prepareAll([[facts, keys]])) this.insert(prepared, era);
  }

  insert(prepared: Prepared, era: number): void {
    const { cluster, uid, drawn, summary = null, facts, hashes } = prepared;
    const { summary: row, drawnToMs = null, coveredToMs = null, starvedToMs = null } = drawn ?? {};
    this.remove(prepared);
    const id = this.sql.run(
      `INSERT INTO workloads VALUES (${NEXT_ID}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[uid, cluster, row?.name ?? null, row ? this.#facets.of(row) : null, row?.createdAtMs ?? null],
      ...[drawnToMs, coveredToMs, starvedToMs, era, row?.owner?.name ?? null],
    );
    this.sql.run("INSERT INTO contents VALUES (?, ?, ?)", id, summary, facts);
    this.sql.run("INSERT OR IGNORE INTO keys SELECT value, ? FROM json_each(?)", id, hashes);
    if (row) this.rollups.add(id, row);
  }

  peek(key: string): WorkloadFacts | undefined {
    const find = "SELECT id, facts FROM keys JOIN contents USING (id) WHERE hash = ? AND id < ? ORDER BY id DESC";
    for (let beforeId = Number.MAX_SAFE_INTEGER; ;) {
      const found = this.sql.first<[number, Uint8Array]>(find, hashOf(key), beforeId);
      if (!found) return undefined;
      const [facts, keys] = FACTS_AND_KEYS.unpack(found[1]);
      if (keys.includes(key)) return facts;
      beforeId = found[0];
    }
  }

  take(key: string): WorkloadFacts | undefined {
    const facts = this.peek(key);
    if (facts) this.remove(facts);
    return facts;
  }

  allocationsOf(cluster: string): AllocationArchive {
    return allocationsIn(this.sql, cluster);
  }

  /** Quicker than `peek`. Once in a billion times it is true of a key that is not there. */
  mayHave(key: string, sinceEra: number): boolean {
    const find = "SELECT 1 FROM keys JOIN workloads USING (id) WHERE hash = ? AND era >= ?";
    return this.sql.first(find, hashOf(key), sinceEra) !== undefined;
  }

  dependentsOf(dependence: Dependence, cluster: string, ms: number): WorkloadId[] {
    const column = dependence === "coverage" ? "coveredToMs" : "starvedToMs";
    return this.#idsWhere(`cluster = ? AND ${column} > ?`, cluster, ms);
  }

  postpone(cluster: string, afterMs: number): void {
    const mark = `UPDATE workloads SET starvedToMs = ${POSTPONED} WHERE cluster = ? AND starvedToMs > ?`;
    this.sql.run(mark, cluster, afterMs);
  }

  postponed(): WorkloadId[] {
    return this.#idsWhere(`starvedToMs = ${POSTPONED}`);
  }

  /** Some of the workloads of these eras. With `over`, only those of its cluster that were over before its instant. */
  ofEras(eras: { from: number; before: number }, limit: number, over?: { cluster: string; beforeMs: number }) {
    const { where, values } = allOf([
      ["era >= ? AND era < ?", eras.from, eras.before],
      ["cluster = ? AND coveredToMs < ?", over?.cluster, over?.beforeMs],
    ]);
    return this.#idsWhere(`${where} LIMIT ?`, ...values, limit);
  }

  oldestCreatedAtMs(): number | undefined {
    return this.sql.first<[number | null]>("SELECT min(createdAtMs) FROM workloads")?.[0] ?? undefined;
  }

  remove({ cluster, uid }: WorkloadId): void {
    const find = "SELECT id, facts FROM workloads JOIN contents USING (id) WHERE uid = ? AND cluster = ?";
    const [id, packed] = this.sql.first<[number, Uint8Array]>(find, uid, cluster) ?? [];
    if (id === undefined || !packed) return;
    const hashes = hashesOf(FACTS_AND_KEYS.unpack(packed)[1]);
    this.sql.run("DELETE FROM keys WHERE id = ? AND hash IN (SELECT value FROM json_each(?))", id, hashes);
    this.sql.run("DELETE FROM contents WHERE id = ?", id);
    this.sql.run("DELETE FROM workloads WHERE id = ?", id);
  }

  touch({ cluster, uid }: WorkloadId, era: number): void {
    this.sql.run("UPDATE workloads SET era = max(era, ?) WHERE uid = ? AND cluster = ?", era, uid, cluster);
  }

  removeUntouchedSince(era: number): void {
    const [lastId] = this.sql.first<[number | null]>("SELECT max(id) FROM workloads WHERE era < ?", era) ?? [];
    for (const table of ["keys", "contents", "workloads"])
      this.sql.run(`DELETE FROM ${table} WHERE id IN (SELECT id FROM workloads WHERE era < ?)`, era);
    this.#facets.removeUnused();
    this.rollups.purgeUpTo(lastId ?? 0);
  }

  factsOf(uid: string, cluster?: string): WorkloadFacts | undefined {
    const { where, values } = allOf([
      ["uid = ?", uid],
      ["cluster = ?", cluster],
    ]);
    const sql = `SELECT facts FROM workloads JOIN contents USING (id) WHERE ${where}`;
    const found = this.sql.first<[Uint8Array]>(sql, ...values);
    return found && FACTS_AND_KEYS.unpack(found[0])[0];
  }

  list(query: ListQuery): Summary[] {
    return listRows(this.sql, query);
  }

  namespaces(): { cluster: string; namespace: string }[] {
    return this.#facets.namespaces();
  }

  *workloads(selection: Selection = {}): Generator<WorkloadFacts> {
    for (const packed of selectContents(this.sql, "facts", selection)) yield FACTS_AND_KEYS.unpack(packed)[0];
  }

  /** As they were stored: under no policy, and drawn to their ends. */
  *summaries(): Generator<Summary> {
    for (const packed of selectContents(this.sql, "summary", {})) yield SUMMARY.unpack(packed);
  }

  /** For reports, less the `hidden` workloads. The window only spares reading. */
  sheets(window: Window, present: Present, hidden: WorkloadId[] = []): Iterable<Sheet> {
    return sheetsIn(this, window, present, hidden);
  }

  /** Drops what was not committed. */
  close(): void {
    this.sql.close();
  }

  #idsWhere(condition: string, ...values: Value[]): WorkloadId[] {
    return this.sql
      .all<[string, string]>(`SELECT cluster, uid FROM workloads WHERE ${condition}`, ...values)
      .map(([cluster, uid]) => ({ cluster, uid }));
  }
}

import { SHEET_WORKLOADS_MAX, type Sheet, sheetsOf, skipping, type Window } from "@jobclock/projections/sheet";
import type { Summary } from "@jobclock/projections/summary";
import { bisectLeft, bisectRight } from "d3-array";
import { CacheDamage } from "../damage.ts";
import type { Sql } from "../sql.ts";
import { inflateColumn, packColumn } from "./column-bytes.ts";
import { columnsOf, type Rolled, sheetIn } from "./columns.ts";
import { FULL_SHARE_MIN, GONE_SHARE_MAX, KEPT_ENTRIES_MAX, ROLL_UP_INTERVAL_MS_MIN, UNROLLED_MIN } from "./limits.ts";

const ROLLED_TO = "(SELECT coalesce(max(lastId), 0) FROM rollups)";

/** A new row of `workloads` must not take the id of one that has left a rollup. */
export const NEXT_ID = `max(${ROLLED_TO}, (SELECT coalesce(max(id), 0) FROM workloads)) + 1`;

/**
 * A rollup is a sheet of the workloads whose ids lie in a range, and is never changed. A workload that a late record or
 * retention takes away is listed in `gone`, and one that comes back has a new id. So totals are always exact.
 */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS rollups (
    lastId INTEGER PRIMARY KEY, firstId INTEGER, size INTEGER, fromMs INTEGER, toMs INTEGER);
  CREATE TABLE IF NOT EXISTS columns (lastId INTEGER, name TEXT, length INTEGER, packed BLOB, UNIQUE (lastId, name));
  CREATE TABLE IF NOT EXISTS gone (id INTEGER PRIMARY KEY);
  CREATE TRIGGER IF NOT EXISTS leaveRollup AFTER DELETE ON workloads WHEN old.id <= ${ROLLED_TO} BEGIN
    INSERT INTO gone VALUES (old.id);
  END`;

const GONE_COUNT = "(SELECT count(*) FROM gone WHERE id BETWEEN firstId AND lastId)";

type Range = [firstId: number, lastId: number];

/** The finished workloads in columns, so that a report reads a few bytes of each and parses none. */
export class Rollups {
  readonly #sql: Sql;
  readonly #read: (id: number) => Summary | undefined;
  /** Those of the rollup that is being filled, which spares reading them back. */
  readonly #kept = new Map<number, Summary>();
  #addedSinceRollUp = 0;
  #room = SHEET_WORKLOADS_MAX;
  #rolledUpAtMs = performance.now();

  constructor(sql: Sql, read: (id: number) => Summary | undefined) {
    this.#sql = sql;
    this.#read = read;
    sql.database.exec(SCHEMA);
  }

  /** After a workload was stored. */
  add(id: number, summary: Summary): void {
    const { spans, attempts = [], devices = [] } = summary;
    if (spans.length + attempts.length + devices.length <= KEPT_ENTRIES_MAX) this.#kept.set(id, summary);
    else this.#kept.delete(id);
    const added = ++this.#addedSinceRollUp;
    const isDue = added >= UNROLLED_MIN && performance.now() - this.#rolledUpAtMs >= ROLL_UP_INTERVAL_MS_MIN;
    if (isDue || added >= this.#room) this.rollUp();
  }

  /** Rolls up what is in no rollup, together with a last one that has room, and remakes those that many have left. */
  rollUp(): void {
    if (this.#sql.first(`SELECT 1 FROM workloads WHERE id > ${ROLLED_TO}`)) {
      this.#remake([this.#unfilled().firstId, Number.MAX_SAFE_INTEGER]);
    }
    this.#remakeWhere(`${GONE_COUNT} > size * ?`, GONE_SHARE_MAX);
    const { firstId, size } = this.#unfilled();
    for (const id of this.#kept.keys()) if (id < firstId) this.#kept.delete(id);
    this.#room = SHEET_WORKLOADS_MAX - size;
    this.#addedSinceRollUp = 0;
    this.#rolledUpAtMs = performance.now();
  }

  /** What retention has removed must not live on in a column. */
  purgeUpTo(id: number): void {
    this.#remakeWhere(`firstId <= ? AND ${GONE_COUNT} > 0`, id);
  }

  /** The newest first, less the workloads with these ids. The window only spares reading. */
  *sheets({ sinceMs, untilMs }: Window, hiddenIds: number[]): Generator<Sheet> {
    const [gone = "[]"] = this.#sql.first<[string]>("SELECT json_group_array(id) FROM gone") ?? [];
    const skippedIds = new Float64Array([...JSON.parse(gone), ...hiddenIds]).sort();
    const less = (sheet: Rolled, [firstId, lastId]: Range): Sheet => {
      const inRange = new Set(skippedIds.subarray(bisectLeft(skippedIds, firstId), bisectRight(skippedIds, lastId)));
      if (!inRange.size) return sheet;
      const ids = sheet.ids();
      return skipping(sheet, (workload) => inRange.has(ids[workload] as number));
    };
    const unrolled: Range = [this.#rolledToId() + 1, Number.MAX_SAFE_INTEGER];
    for (const sheet of this.#laidOut(unrolled)) yield less(sheet, unrolled);

    const find = "SELECT firstId, lastId, size FROM rollups WHERE toMs >= ? AND fromMs <= ? ORDER BY lastId DESC";
    const rollups = this.#sql.all<[...Range, number]>(find, sinceMs ?? -Number.MAX_VALUE, untilMs ?? Number.MAX_VALUE);
    for (const [firstId, lastId, size] of rollups) {
      const bytesOf = (name: string) => this.#bytesOf(lastId, name);
      yield less(sheetIn({ size, bytesOf, summaryOf: this.#read }), [firstId, lastId]);
    }
  }

  #rolledToId(): number {
    return this.#sql.first<[number]>(`SELECT ${ROLLED_TO}`)?.[0] ?? 0;
  }

  /** The last rollup if it has room, and else the one that is yet to be made. */
  #unfilled(): { firstId: number; size: number } {
    const find = `SELECT firstId, size FROM rollups WHERE lastId = ${ROLLED_TO} AND size < ?`;
    const found = this.#sql.first<[number, number]>(find, SHEET_WORKLOADS_MAX * FULL_SHARE_MIN);
    return { firstId: found?.[0] ?? this.#rolledToId() + 1, size: found?.[1] ?? 0 };
  }

  #bytesOf(lastId: number, name: string): Buffer | undefined {
    const find = "SELECT packed, length FROM columns WHERE lastId = ? AND name = ?";
    const found = this.#sql.first<[Uint8Array, number]>(find, lastId, name);
    if (!found && name.startsWith("label:")) return undefined;
    try {
      return inflateColumn(...(found as [Uint8Array, number]));
    } catch (cause) {
      throw new CacheDamage("a rollup in it is damaged", { cause });
    }
  }

  *#laidOut(range: Range): Generator<Rolled> {
    const find = "SELECT json_group_array(id) FROM workloads WHERE id BETWEEN ? AND ? AND facet NOT NULL";
    const ids: number[] = JSON.parse(this.#sql.first<[string]>(find, ...range)?.[0] ?? "[]");
    let done = 0;
    for (const sheet of sheetsOf(this.#summariesOf(ids))) {
      const own = Float64Array.from(ids.slice(done, done + sheet.size));
      done += sheet.size;
      yield { ...sheet, ids: () => own };
    }
  }

  *#summariesOf(ids: number[]): Generator<Summary> {
    for (const id of ids) yield this.#kept.get(id) ?? (this.#read(id) as Summary);
  }

  #remakeWhere(condition: string, value: number): void {
    const find = `SELECT firstId, lastId FROM rollups WHERE ${condition}`;
    for (const range of this.#sql.all<Range>(find, value)) this.#remake(range);
  }

  #remake(range: Range): void {
    this.#sql.run("DELETE FROM rollups WHERE lastId BETWEEN ? AND ?", ...range);
    this.#sql.run("DELETE FROM columns WHERE lastId BETWEEN ? AND ?", ...range);
    this.#sql.run("DELETE FROM gone WHERE id BETWEEN ? AND ?", ...range);
    this.#write(range);
    // Ids beyond the last rollup can be given out again.
    this.#sql.run(`DELETE FROM gone WHERE id > ${ROLLED_TO}`);
  }

  #write(range: Range): void {
    for (const sheet of this.#laidOut(range)) {
      const ids = sheet.ids();
      const lastId = ids[sheet.size - 1] as number;
      const lives = sheet.numbers("lifeMs");
      const createdAt = Array.from(sheet.numbers("createdAtMs"));
      const toMs = Math.max(...createdAt.map((ms, at) => ms + (lives[at] as number)));
      const row = [lastId, ids[0] as number, sheet.size, Math.min(...createdAt), toMs];
      this.#sql.run("INSERT INTO rollups VALUES (?, ?, ?, ?, ?)", ...row);
      for (const [name, column] of columnsOf(sheet)) {
        const { packed, length } = packColumn(name, column);
        this.#sql.run("INSERT INTO columns VALUES (?, ?, ?, ?)", lastId, name, length, packed);
      }
    }
  }
}

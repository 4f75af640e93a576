import { createHash } from "node:crypto";
import type { SavedChange, SavedPart } from "@jobclock/engine";
import type { Position } from "@jobclock/log";
import { CacheDamage } from "./damage.ts";
import { ROWS_PER_READ } from "./limits.ts";
import type { Sql } from "./sql.ts";

/** How far into which log a checkpoint reaches. */
export interface Mark {
  origin: string;
  position: Position;
  era: number;
}

const CHECKSUM_LENGTH = 8;
const checksumOf = (json: string) => createHash("sha256").update(json).digest("base64").slice(0, CHECKSUM_LENGTH);

function checksummed(value: unknown): string {
  const json = JSON.stringify(value);
  return checksumOf(json) + json;
}

function checked<Value>(stored: string): Value {
  const json = stored.slice(CHECKSUM_LENGTH);
  if (!stored.startsWith(checksumOf(json))) throw new CacheDamage("its checkpoint is damaged");
  return JSON.parse(json);
}

/** As bytes, since libsql ends the process on text that is not UTF-8. */
const textOf = (row: unknown): string => Buffer.from((row as [ArrayBuffer])[0] ?? []).toString();

/** A fold's state in SQLite, so that one transaction can cover it and whatever else is in that database. */
export class Checkpoint {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
    sql.database.exec(`CREATE TABLE IF NOT EXISTS parts (key TEXT PRIMARY KEY, part TEXT);
      CREATE TABLE IF NOT EXISTS mark (id INTEGER PRIMARY KEY, mark TEXT);
      CREATE TABLE IF NOT EXISTS resting (id INTEGER PRIMARY KEY, mark TEXT, packed BLOB)`);
  }

  mark(): Mark | undefined {
    const row = this.#sql.first("SELECT CAST(mark AS BLOB) FROM mark");
    return row && checked(textOf(row));
  }

  *parts(): Generator<SavedPart> {
    // Many to a row, since each row costs a call into libsql.
    const page = `SELECT CAST(group_concat(coalesce(part, ''), char(10)) AS BLOB), max(rowid)
      FROM (SELECT rowid, part FROM parts WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_PER_READ})`;
    for (let row = this.#sql.first(page, 0); row?.[1]; row = this.#sql.first(page, row[1] as number)) {
      for (const stored of textOf(row).split("\n")) yield checked(stored);
    }
  }

  /** They hold only together with a later mark, so nothing may be committed before that. */
  saveParts(changes: Iterable<SavedChange>): void {
    const gone: string[] = [];
    for (const [key, part] of changes) {
      if (part) this.#sql.run("INSERT OR REPLACE INTO parts VALUES (?, ?)", key, checksummed(part));
      else gone.push(key);
    }
    // Most of these came and went since the last checkpoint.
    this.#sql.run("DELETE FROM parts WHERE key IN (SELECT value FROM json_each(?))", JSON.stringify(gone));
  }

  saveMark(mark: Mark): void {
    this.#sql.run("INSERT OR REPLACE INTO mark VALUES (0, ?)", checksummed(mark));
    this.#sql.run("DELETE FROM resting WHERE mark != ?", JSON.stringify(mark));
  }

  /** Keeps something until the checkpoint moves on from this mark. */
  rest(mark: Mark, packed: Buffer): void {
    this.#sql.run("INSERT OR REPLACE INTO resting VALUES (0, ?, ?)", JSON.stringify(mark), packed);
  }

  resting(): ArrayBuffer | undefined {
    return this.#sql.first<[ArrayBuffer]>("SELECT packed FROM resting")?.[0];
  }
}

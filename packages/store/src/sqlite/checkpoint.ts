import { createHash } from "node:crypto";
import type { SavedChange, SavedPart } from "@jobclock/engine";
import type { Position } from "@jobclock/log";
import { CacheDamage } from "./damage.ts";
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

/** Damage can leave a value of any type in a column. */
function checked<Value>(value: unknown): Value {
  const stored = String(value);
  const json = stored.slice(CHECKSUM_LENGTH);
  if (!stored.startsWith(checksumOf(json))) throw new CacheDamage("its checkpoint is damaged");
  return JSON.parse(json);
}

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
    const row = this.#sql.first<[string]>("SELECT mark FROM mark");
    return row && checked(row[0]);
  }

  *parts(): Generator<SavedPart> {
    for (const [part] of this.#sql.each<[string]>("SELECT part FROM parts ORDER BY rowid")) yield checked(part);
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

  resting(): Uint8Array | undefined {
    return this.#sql.first<[Uint8Array]>("SELECT packed FROM resting")?.[0];
  }
}

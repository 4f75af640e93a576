import { DatabaseSync, type StatementSync } from "node:sqlite";
import { PAGE_CACHE_KIB } from "./limits.ts";

export type Value = string | number | Uint8Array | null;

/**
 * A power cut may lose the last commits, which the log still has, but cannot corrupt the file. Nothing is written
 * before a commit, so that is the one place where the disk can refuse.
 */
const FILE_SETTINGS = ["journal_mode = WAL", "synchronous = NORMAL", "cache_spill = OFF", "temp_store = MEMORY"];

/** Runs statements, each prepared once. Rows are arrays. */
export class Sql {
  readonly database: DatabaseSync;
  readonly #prepared = new Map<string, StatementSync>();
  /** The writes since the last commit. Absent for a temporary database, which no later process reads. */
  #unsaved: [sql: string, values: Value[]][] | undefined;

  /** With an empty path, the database is a temporary file that goes when the process does. */
  constructor(path: string) {
    this.database = new DatabaseSync(path, { returnArrays: true });
    const settings = ["busy_timeout = 5000", `cache_size = -${PAGE_CACHE_KIB}`, ...(path ? FILE_SETTINGS : [])];
    this.database.exec(settings.map((setting) => `PRAGMA ${setting}`).join("; "));
    this.#unsaved = path ? [] : undefined;
  }

  get unsavedWrites(): number {
    return this.#unsaved?.length ?? 0;
  }

  /** Does nothing within a transaction. */
  begin(): void {
    if (!this.database.isTransaction) this.database.exec("BEGIN");
  }

  /** SQLite undoes a transaction that the disk refuses. It is then done again in memory, for a later commit. */
  commit(): void {
    try {
      this.database.exec("COMMIT");
      this.#unsaved &&= [];
    } catch (error) {
      this.#rollBack();
      this.begin();
      for (const [sql, values] of this.#unsaved ?? []) this.#statement(sql).run(...values);
      throw error;
    }
  }

  /** Drops what was not committed, and moves the rest into the main file. False while a reader is in the way. */
  emptyJournal(): boolean {
    this.#rollBack();
    this.database.exec("PRAGMA busy_timeout = 0");
    return this.first<[number]>("PRAGMA wal_checkpoint(TRUNCATE)")?.[0] === 0;
  }

  /** Whether every page is well formed, and every index agrees with its table. */
  isConsistent(): boolean {
    return this.all<[string]>("PRAGMA integrity_check(1)")[0]?.[0] === "ok";
  }

  close(): void {
    this.database.close();
  }

  run(sql: string, ...values: Value[]): number {
    const { lastInsertRowid } = this.#statement(sql).run(...values);
    this.#unsaved?.push([sql, values]);
    return Number(lastInsertRowid);
  }

  first<Row extends unknown[]>(sql: string, ...values: Value[]): Row | undefined {
    return this.#statement(sql).get(...values) as Row | undefined;
  }

  all<Row extends unknown[]>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql).all(...values) as unknown as Row[];
  }

  /** Row by row. Nothing may be written until the last has been read. */
  each<Row extends unknown[]>(sql: string): Iterable<Row> {
    return this.#statement(sql).iterate() as Iterable<unknown> as Iterable<Row>;
  }

  #rollBack(): void {
    if (this.database.isTransaction) this.database.exec("ROLLBACK");
  }

  #statement(sql: string): StatementSync {
    return this.#prepared.getOrInsertComputed(sql, () => this.database.prepare(sql));
  }
}

/** A condition with its values. It is left out if one of them is undefined. */
export type Condition = [sql: string, ...values: (Value | undefined)[]];

export function allOf(conditions: Condition[]): { where: string; values: Value[] } {
  const given = conditions.filter((condition) => !condition.includes(undefined));
  return {
    where: given.map(([sql]) => sql).join(" AND ") || "TRUE",
    values: given.flatMap(([, ...values]) => values as Value[]),
  };
}

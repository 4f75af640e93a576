import Database from "libsql";
import { PAGE_CACHE_KIB } from "./limits.ts";

export type Value = string | number | Buffer | null;

/**
 * A power cut may lose the last commits, which the log still has, but cannot corrupt the file. Nothing is written
 * before a commit, so that is the one place where the disk can refuse.
 */
const FILE_SETTINGS = ["journal_mode = WAL", "synchronous = NORMAL", "cache_spill = OFF", "temp_store = MEMORY"];

/** Runs statements, each prepared once. Rows are arrays. */
export class Sql {
  readonly database: Database.Database;
  readonly #prepared = new Map<string, Database.Statement>();
  /** The writes since the last commit. Absent for a temporary database, which no later process reads. */
  #unsaved: [sql: string, values: Value[]][] | undefined;

  /** With an empty path, the database is a temporary file that goes when the process does. */
  constructor(path: string) {
    this.database = new Database(path);
    const settings = ["busy_timeout = 5000", `cache_size = -${PAGE_CACHE_KIB}`, ...(path ? FILE_SETTINGS : [])];
    this.database.exec(settings.map((setting) => `PRAGMA ${setting}`).join("; "));
    this.#unsaved = path ? [] : undefined;
  }

  get unsavedWrites(): number {
    return this.#unsaved?.length ?? 0;
  }

  /** Does nothing within a transaction. */
  begin(): void {
    if (!this.database.inTransaction) this.database.exec("BEGIN");
  }

  /** SQLite undoes a transaction that the disk refuses. It is then done again in memory, for a later commit. */
  commit(): void {
    try {
      this.database.exec("COMMIT");
      this.#unsaved &&= [];
    } catch (error) {
      this.#rollBack();
      this.begin();
      for (const [sql, values] of this.#unsaved ?? []) this.#statement(sql, false).run(values);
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
    // libsql keeps the connection, and so its locks, until every statement has been garbage-collected.
    this.#rollBack();
    this.database.close();
  }

  run(sql: string, ...values: Value[]): number {
    const { lastInsertRowid } = this.#statement(sql, false).run(values);
    this.#unsaved?.push([sql, values]);
    return Number(lastInsertRowid);
  }

  first<Row extends unknown[]>(sql: string, ...values: Value[]): Row | undefined {
    return this.#statement(sql, true).get(values) as Row | undefined;
  }

  all<Row extends unknown[]>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql, true).all(values) as Row[];
  }

  #rollBack(): void {
    if (this.database.inTransaction) this.database.exec("ROLLBACK");
  }

  #statement(sql: string, hasRows: boolean): Database.Statement {
    let statement = this.#prepared.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      this.#prepared.set(sql, hasRows ? statement.raw() : statement);
    }
    return statement;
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

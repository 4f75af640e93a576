import type Database from "libsql";

export type Value = string | number | Buffer | null;

/** Runs statements, each prepared once. Rows are arrays. */
export class Sql {
  readonly #prepared = new Map<string, Database.Statement>();
  readonly #database: Database.Database;

  constructor(database: Database.Database) {
    this.#database = database;
  }

  run(sql: string, ...values: Value[]): number {
    return Number(this.#statement(sql, false).run(values).lastInsertRowid);
  }

  first<Row extends unknown[]>(sql: string, ...values: Value[]): Row | undefined {
    return this.#statement(sql, true).get(values) as Row | undefined;
  }

  all<Row extends unknown[]>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql, true).all(values) as Row[];
  }

  #statement(sql: string, hasRows: boolean): Database.Statement {
    let statement = this.#prepared.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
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

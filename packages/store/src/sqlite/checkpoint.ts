import type { SavedChange, SavedPart } from "@jobclock/engine";
import type { Position } from "@jobclock/log";
import type Database from "libsql";

/** How far into which log a checkpoint reaches. */
export interface Mark {
  origin: string;
  position: Position;
  era: number;
}

/** A fold's state in SQLite, so that one transaction can cover it and whatever else is in that database. */
export class Checkpoint {
  readonly #database: Database.Database;

  constructor(database: Database.Database) {
    this.#database = database;
    database.exec(`CREATE TABLE IF NOT EXISTS parts (key TEXT PRIMARY KEY, part TEXT);
      CREATE TABLE IF NOT EXISTS mark (id INTEGER PRIMARY KEY, mark TEXT)`);
  }

  mark(): Mark | undefined {
    const row = this.#database.prepare("SELECT mark FROM mark").raw().get() as [string] | undefined;
    return row && JSON.parse(row[0]);
  }

  *parts(): Generator<SavedPart> {
    for (const row of this.#database.prepare("SELECT part FROM parts").raw().iterate()) {
      yield JSON.parse((row as [string])[0]);
    }
  }

  save(changes: Iterable<SavedChange>, mark: Mark): void {
    const put = this.#database.prepare("INSERT OR REPLACE INTO parts VALUES (?, ?)");
    const remove = this.#database.prepare("DELETE FROM parts WHERE key = ?");
    for (const [key, part] of changes) {
      if (part) put.run([key, JSON.stringify(part)]);
      else remove.run([key]);
    }
    this.#database.prepare("INSERT OR REPLACE INTO mark VALUES (0, ?)").run([JSON.stringify(mark)]);
  }
}

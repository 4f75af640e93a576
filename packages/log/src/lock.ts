import { closeSync, existsSync, openSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";

const SQLITE_BUSY = 5;

/**
 * Takes a lock that the kernel releases when this process ends, however it ends. Node has no call for that, so it is
 * SQLite's lock on an empty file. Gives the function that releases it, or undefined if another holds it.
 */
export function tryLock(path: string): (() => void) | undefined {
  // Closing any descriptor of a file drops the process's POSIX locks on it, so one that exists is left alone.
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
  const database = new DatabaseSync(path);
  try {
    database.exec("PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (error) {
    database.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
  return () => database.close();
}

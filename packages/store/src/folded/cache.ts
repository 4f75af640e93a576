import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ENGINE_BUILD, UserError } from "@jobclock/engine";
import { type Log, tryLock } from "@jobclock/log";
import { CACHE_POLL_MS, CACHE_WAIT_MS_MAX } from "../limits.ts";
import { Checkpoint, type Mark } from "../sqlite/checkpoint.ts";
import { SqliteOverlay } from "../sqlite/overlay.ts";
import { SqliteStore } from "../sqlite/sqlite-store.ts";

/**
 * One process at a time keeps the log's cache up to date. What the others add stays private.
 * - `writer` holds the log's writer, and waits a while for the cache.
 * - `reader` takes the cache if it is free.
 * - `inspector` leaves it as it is.
 * - `follower` never takes it, since it may run for days and a writer may start meanwhile.
 */
export type Role = "writer" | "reader" | "inspector" | "follower";

export interface Cache {
  history: SqliteStore;
  checkpoint: Checkpoint;
  /** Undefined when the cache is empty. */
  mark: Mark | undefined;
  /** Whether the next process will find what is saved here. */
  isShared: boolean;
  close(): void;
}

function cacheAt(path: string, unlock?: () => void): Cache {
  const history = new SqliteStore(path);
  const checkpoint = new Checkpoint(history.database);
  const close = () => {
    history.close();
    unlock?.();
  };
  return { history, checkpoint, mark: checkpoint.mark(), isShared: path !== "", close };
}

export const emptyCache = (): Cache => cacheAt("");

/** A database that was copied while it changed can be wrong and not show it. In a copied folder it has the wrong name. */
function databasePath(directory: string): string {
  return join(directory, `${ENGINE_BUILD}-${statSync(directory, { bigint: true }).ino}.sqlite`);
}

const fits = async (log: Log, { mark }: Cache): Promise<boolean> =>
  mark !== undefined && mark.origin === (await log.origin()) && (await log.has(mark.position));

const isSystemError = (error: unknown): boolean => typeof (error as { code?: unknown }).code === "string";

/** Undefined when the file system or SQLite refuses. A cache is never needed for an answer. */
function unlessRefused<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}

async function takeLock(directory: string, role: Role): Promise<(() => void) | undefined> {
  // Files that another user, such as root, left here would lock the log's owner out.
  if (role !== "writer" && (role !== "reader" || statSync(dirname(directory)).uid !== process.geteuid?.())) return;
  const giveUpAtMs = performance.now() + (role === "writer" ? CACHE_WAIT_MS_MAX : 0);
  for (;;) {
    const attempt = unlessRefused(() => {
      mkdirSync(directory, { recursive: true, mode: 0o700 });
      return { unlock: tryLock(join(directory, "lock")) };
    });
    if (!attempt || attempt.unlock || performance.now() >= giveUpAtMs) return attempt?.unlock;
    await sleep(CACHE_POLL_MS);
  }
}

async function openShared(log: Log, directory: string, unlock: () => void): Promise<Cache | undefined> {
  const path = databasePath(directory);
  const found = existsSync(path) ? unlessRefused(() => cacheAt(path, unlock)) : undefined;
  if (found && (await fits(log, found))) return found;
  found?.history.close();
  return unlessRefused(() => {
    for (const name of readdirSync(directory)) if (name !== "lock") rmSync(join(directory, name), { recursive: true });
    // SQLite gives its other files the mode of this one.
    writeFileSync(path, "", { mode: 0o600 });
    return cacheAt(path, unlock);
  });
}

function copyOf(path: string): Cache | undefined {
  if (!existsSync(path)) return undefined;
  const cache = emptyCache();
  const { database } = cache.history;
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").raw().all() as [string][];
  database.prepare("ATTACH ? AS shared").run([path]);
  const copies = tables.map(([table]) => `INSERT INTO main.${table} SELECT * FROM shared.${table};`);
  database.exec(`BEGIN; ${copies.join(" ")} COMMIT; DETACH shared`);
  return { ...cache, mark: cache.checkpoint.mark() };
}

/** Quicker than a copy, but the cache's owner cannot tidy up its journal until this is closed. */
function viewOf(path: string): Cache | undefined {
  if (!existsSync(path)) return undefined;
  const base = new SqliteStore(path);
  base.database.exec("BEGIN");
  const checkpoint = new Checkpoint(base.database);
  const history = new SqliteOverlay(base);
  return { history, checkpoint, mark: checkpoint.mark(), isShared: false, close: () => history.close() };
}

/** SQLite's own words do not say which file they are about. */
export function blameCache(log: Log, error: unknown): unknown {
  const { code, message } = error as { code?: unknown; message: string };
  if (!/^(SQLITE_|Z_)/.test(String(code))) return error;
  const advice = /FULL|IOERR/.test(String(code)) ? "Check the disk" : "Delete it, and it is built again from the log";
  return new UserError(`cannot use the cache ${log.cacheDirectory ?? `of ${log.location}`}: ${message}. ${advice}`);
}

/** The log's cache, or as much of it as can be had and trusted. */
export async function openCache(log: Log, role: Role): Promise<Cache> {
  const directory = log.cacheDirectory;
  if (directory === undefined) return emptyCache();
  const unlock = await takeLock(directory, role);
  const shared = unlock && (await openShared(log, directory, unlock));
  if (shared) return shared;
  unlock?.();

  const copy = unlessRefused(() =>
    (role === "writer" || role === "follower" ? copyOf : viewOf)(databasePath(directory)),
  );
  if (copy && (await fits(log, copy))) return copy;
  copy?.close();
  return emptyCache();
}

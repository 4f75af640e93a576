import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ENGINE_BUILD } from "@jobclock/engine";
import { type Log, tryLock } from "@jobclock/log";
import { CACHE_POLL_MS, CACHE_WAIT_MS_MAX } from "../limits.ts";
import { Checkpoint, type Mark } from "../sqlite/checkpoint.ts";
import { isCacheDamage } from "../sqlite/damage.ts";
import { SqliteOverlay } from "../sqlite/overlay.ts";
import { SqliteStore } from "../sqlite/sqlite-store.ts";
import { condemn, isCondemned, seal, sealOf, unseal } from "./seal.ts";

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
  /** Throws if the disk refuses, and then keeps in memory what it could not write. */
  commit(): void;
  close(): void;
}

function privateCache(history: SqliteStore, checkpoint = new Checkpoint(history.sql)): Cache {
  const commit = () => history.sql.commit();
  return { history, checkpoint, mark: checkpoint.mark(), isShared: false, commit, close: () => history.close() };
}

export const emptyCache = (): Cache => privateCache(new SqliteStore());

/** A database that was copied while it changed can be wrong and not show it. In a copied folder it has the wrong name. */
function databasePath(directory: string): string {
  return join(directory, `${ENGINE_BUILD}-${statSync(directory, { bigint: true }).ino}.sqlite`);
}

const fits = async (log: Log, { mark }: Cache): Promise<boolean> =>
  mark !== undefined && mark.origin === (await log.origin()) && (await log.has(mark.position));

/** Undefined when the file system or SQLite refuses, or finds damage. A cache is never needed for an answer. */
function unlessRefused<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (typeof (error as { code?: unknown }).code === "string" || isCacheDamage(error)) return undefined;
    throw error;
  }
}

/** Files that another user, such as root, left here would lock the log's owner out. */
const isOurs = (directory: string): boolean =>
  (statSync(dirname(directory), { throwIfNoEntry: false })?.uid ?? process.geteuid?.()) === process.geteuid?.();

async function takeLock(directory: string, role: Role): Promise<(() => void) | undefined> {
  if (role !== "writer" && (role !== "reader" || !unlessRefused(() => isOurs(directory)))) return;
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

function ownedCache(path: string, wasSealed: boolean, unlock: () => void): Cache {
  const history = new SqliteStore(path);
  let isSealed = wasSealed;
  return {
    ...privateCache(history),
    isShared: true,
    commit() {
      if (isSealed) unseal(path);
      isSealed = false;
      history.sql.commit();
    },
    close() {
      const isAtRest = !isSealed && unlessRefused(() => history.sql.emptyJournal());
      history.close();
      if (isAtRest) unlessRefused(() => seal(path));
      unlock();
    },
  };
}

/** Undefined if there is no database, or a damaged one. */
function conditionOf(path: string, isThorough = false): "intact" | "absent" | undefined {
  const found = existsSync(path) && !isCondemned(path) ? sealOf(path, isThorough) : "broken";
  return found === "broken" ? undefined : found;
}

async function openOwned(log: Log, directory: string, unlock: () => void): Promise<Cache | undefined> {
  const path = databasePath(directory);
  const condition = unlessRefused(() => conditionOf(path));
  const found = condition && unlessRefused(() => ownedCache(path, condition === "intact", unlock));
  // With no seal, as after a crash, the indexes vouch for the tables, and each workload has its own checksum.
  const isSound = found && (condition === "intact" || unlessRefused(() => found.history.sql.isConsistent()));
  if (isSound && (await fits(log, found))) return found;
  found?.history.close();
  return unlessRefused(() => {
    for (const name of readdirSync(directory)) if (name !== "lock") rmSync(join(directory, name), { recursive: true });
    // SQLite gives its other files the mode of this one.
    writeFileSync(path, "", { mode: 0o600 });
    return ownedCache(path, false, unlock);
  });
}

function copyOf(path: string): Cache {
  const cache = emptyCache();
  const { sql } = cache.history;
  const tables = sql.all<[string]>("SELECT name FROM sqlite_schema WHERE type = 'table'");
  sql.run("ATTACH ? AS shared", path);
  const copies = tables.map(([table]) => `INSERT INTO main.${table} SELECT * FROM shared.${table};`);
  sql.database.exec(`BEGIN; ${copies.join(" ")} COMMIT; DETACH shared`);
  return { ...cache, mark: cache.checkpoint.mark() };
}

/** Quicker than a copy, but the cache's owner cannot tidy up its journal until this is closed. */
function viewOf(path: string): Cache {
  const base = new SqliteStore(path);
  base.sql.begin();
  return privateCache(new SqliteOverlay(base), new Checkpoint(base.sql));
}

/** The log's cache, or as much of it as can be had and trusted. */
export async function openCache(log: Log, role: Role): Promise<Cache> {
  const directory = log.cacheDirectory;
  if (directory === undefined) return emptyCache();
  const unlock = await takeLock(directory, role);
  const owned = unlock && (await openOwned(log, directory, unlock));
  if (owned) return owned;
  unlock?.();

  const copy = unlessRefused(() => {
    const path = databasePath(directory);
    return conditionOf(path) && (role === "writer" || role === "follower" ? copyOf : viewOf)(path);
  });
  if (copy && (await fits(log, copy))) return copy;
  copy?.close();
  return emptyCache();
}

/** Whether the cache that this build would use is known to be damaged. */
export const hasDamagedCache = ({ cacheDirectory: directory }: Log): boolean =>
  directory !== undefined &&
  Boolean(unlessRefused(() => existsSync(databasePath(directory)) && !conditionOf(databasePath(directory), true)));

/** Makes the cache's next owner build it again. False if that could not be arranged. */
export function condemnCache({ cacheDirectory: directory }: Log): boolean {
  if (directory === undefined) return false;
  unlessRefused(() => isOurs(directory) && condemn(databasePath(directory)));
  return unlessRefused(() => isCondemned(databasePath(directory))) ?? false;
}

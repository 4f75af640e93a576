import { UserError } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import { isCacheDamage, isSqliteError } from "../sqlite/damage.ts";
import { type Cache, condemnCache, emptyCache, openCache, type Role } from "./cache.ts";

/** SQLite's own words do not say which file they are about. A damaged cache is marked for rebuilding. */
export function blameCache(log: Log, error: unknown): unknown {
  const { message } = error as Error;
  if (error instanceof UserError || (!isCacheDamage(error) && !isSqliteError(error))) return error;
  if (isCacheDamage(error)) condemnCache(log);
  const advice = isCacheDamage(error) ? "The next start builds it again from the log" : "Check the disk";
  return new UserError(`cannot use the cache ${log.cacheDirectory ?? `of ${log.location}`}: ${message}. ${advice}`, {
    cause: error,
  });
}

/** Hands `use` the log's cache, which it closes. If that turns out damaged, it gets an empty one in a second call. */
export async function despiteDamage<Result>(
  log: Log,
  role: Role,
  use: (cache: Cache) => Promise<Result>,
): Promise<Result> {
  // Refuses what is no log, before a cache is made for it.
  await log.origin();
  try {
    return await use(await openCache(log, role));
  } catch (error) {
    if (!isCacheDamage(error)) throw blameCache(log, error);
  }
  const cache = condemnCache(log) ? await openCache(log, role) : emptyCache();
  return use(cache).catch((error) => Promise.reject(blameCache(log, error)));
}

import type { Log } from "@jobclock/log";
import { FoldedLog, openLog, type Role, userCacheRoot } from "@jobclock/store";
import { warn } from "./terminal.ts";

export async function withLog<Result>(location: string, use: (log: Log) => Promise<Result>): Promise<Result> {
  const log = await openLog(location, warn, userCacheRoot());
  try {
    return await use(log);
  } finally {
    await log.close();
  }
}

/** Folds a log up to its end for `use`, and closes it afterwards. */
export function withFoldedLog<Result>(
  location: string,
  use: (folded: FoldedLog, log: Log) => Result | Promise<Result>,
  role: Exclude<Role, "writer"> = "reader",
): Promise<Result> {
  return withLog(location, (log) => FoldedLog.using(log, role, (folded) => use(folded, log)));
}

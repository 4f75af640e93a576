import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { UserError } from "@jobclock/engine";
import type { Unpacking } from "./source.ts";

export const STDIN = "-";

export interface Found {
  path: string;
  isNamed: boolean;
  /** Unknown for a pipe. */
  bytes?: number;
}

/** "permission denied", without the code, call and path that Node adds. */
export function reasonOf(error: unknown): string {
  const { errno = 0, syscall, message } = error as NodeJS.ErrnoException;
  return (syscall && getSystemErrorMap().get(errno)?.[1]) || message;
}

/** Every file at or under the paths, once, in an order that is the same on every machine. */
export function walk(paths: string[], report: Unpacking["report"]): Found[] {
  const found: Found[] = [];
  // Links can lead in circles, and support bundles link each log from a second place.
  const seen = new Set<string>();

  function visit(path: string, isNamed: boolean): void {
    let children: string[] = [];
    try {
      const stats = statSync(path, { throwIfNoEntry: isNamed });
      if (!stats?.isFile() && !stats?.isDirectory()) {
        if (isNamed) found.push({ path, isNamed });
        return;
      }
      const real = realpathSync.native(path);
      if (seen.has(real)) return;
      seen.add(real);
      if (stats.isFile()) found.push({ path, isNamed, bytes: Number(stats.size) });
      else children = readdirSync(path).filter((name) => name !== ".git");
    } catch (error) {
      if (isNamed) throw new UserError(`${path}: ${reasonOf(error)}`);
      report(path, { message: reasonOf(error) });
    }
    for (const name of children.sort()) visit(join(path, name), false);
  }

  for (const path of new Set(paths)) {
    if (path === STDIN) found.push({ path, isNamed: true });
    else visit(path, true);
  }
  return found;
}

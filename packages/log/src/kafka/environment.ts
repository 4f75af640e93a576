import { readFileSync } from "node:fs";
import { UserError } from "@jobclock/engine";

export type Environment = Record<string, string | undefined>;

/** The variable's value, or else what the file named by NAME_FILE holds. */
export function setting(env: Environment, name: string): string | undefined {
  const value = env[name];
  const path = env[`${name}_FILE`];
  if (value && path) throw new UserError(`set ${name} or ${name}_FILE, not both`);
  if (!path) return value || undefined;
  try {
    return readFileSync(path, "utf8").replace(/\r?\n$/, "");
  } catch (error) {
    throw new UserError(`cannot read ${name}_FILE: ${(error as Error).message}`);
  }
}

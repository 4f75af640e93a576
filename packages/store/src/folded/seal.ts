import { createHash } from "node:crypto";
import { closeSync, existsSync, openSync, readFileSync, readSync, rmSync, statSync, writeFileSync } from "node:fs";

const CHUNK_BYTES = 1 << 20;

const sealPathOf = (databasePath: string): string => `${databasePath}.seal`;

function digestOf(path: string): string {
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, "r");
  try {
    for (let bytes = readSync(file, chunk); bytes > 0; bytes = readSync(file, chunk))
      hash.update(chunk.subarray(0, bytes));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}

/** Any write moves a file's time of change, which nobody can set back. */
function stampOf(path: string): string {
  const { size, ctimeNs } = statSync(path, { bigint: true });
  return `${size} ${ctimeNs}`;
}

/** That time is coarse, so it vouches for the file only if the seal is from a later tick of it. */
const isUntouched = (databasePath: string, stamp: string | undefined): boolean =>
  stamp === stampOf(databasePath) &&
  statSync(sealPathOf(databasePath), { bigint: true }).mtimeNs > statSync(databasePath, { bigint: true }).ctimeNs;

/**
 * SQLite does not notice a changed byte, so a database that nobody is writing has its checksum beside it.
 * Reading gigabytes would outlast any report, so a file that nobody has touched is read only if `isThorough`.
 * Not while this process has it open: closing any descriptor of a file drops the process's locks on it.
 */
export function sealOf(databasePath: string, isThorough = false): "intact" | "broken" | "absent" {
  const path = sealPathOf(databasePath);
  if (!existsSync(path)) return "absent";
  const [digest, stamp] = readFileSync(path, "utf8").split("\n");
  return (!isThorough && isUntouched(databasePath, stamp)) || digest === digestOf(databasePath) ? "intact" : "broken";
}

export const seal = (databasePath: string): void =>
  writeFileSync(sealPathOf(databasePath), `${digestOf(databasePath)}\n${stampOf(databasePath)}`, { mode: 0o600 });

export const unseal = (databasePath: string): void => rmSync(sealPathOf(databasePath), { force: true });

const condemnedPathOf = (databasePath: string): string => `${databasePath}.damaged`;

/** Tells every later process, and so its next owner, that the database was found damaged. */
export const condemn = (databasePath: string): void =>
  writeFileSync(condemnedPathOf(databasePath), "", { mode: 0o600 });

export const isCondemned = (databasePath: string): boolean => existsSync(condemnedPathOf(databasePath));

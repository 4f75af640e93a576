/** What a cache holds is not what was put there. */
export class CacheDamage extends Error {}

/** SQLite's primary result codes. An extended code has one in its lowest byte. */
const RESULT = { IOERR: 10, CORRUPT: 11, FULL: 13, NOTADB: 26 };

type Coded = { code?: unknown; errcode?: number; cause?: unknown } | null | undefined;

const resultOf = (error: unknown): number => ((error as Coded)?.errcode ?? 0) & 0xff;

export const isSqliteError = (error: unknown): boolean => (error as Coded)?.code === "ERR_SQLITE_ERROR";

export const isDiskError = (error: unknown): boolean =>
  [RESULT.FULL, RESULT.IOERR].includes(resultOf(error)) || /^(ENOSPC|EDQUOT)$/.test(String((error as Coded)?.code));

/** Also true of an error that damage caused. */
export function isCacheDamage(error: unknown): boolean {
  if (error instanceof CacheDamage || [RESULT.CORRUPT, RESULT.NOTADB].includes(resultOf(error))) return true;
  const cause = (error as Coded)?.cause;
  return cause !== undefined && isCacheDamage(cause);
}

/** What a cache holds is not what was put there. */
export class CacheDamage extends Error {}

/** Also true of an error that damage caused. */
export function isCacheDamage(error: unknown): boolean {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  if (error instanceof CacheDamage || /^SQLITE_(CORRUPT|NOTADB)/.test(String(code))) return true;
  return cause !== undefined && isCacheDamage(cause);
}

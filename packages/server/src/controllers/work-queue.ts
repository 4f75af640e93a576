import { getOrAdd } from "@jobclock/engine";
import { RETRY_MS_MAX, RETRY_MS_MIN, SECOND_LOOK_MS } from "./limits.ts";

interface Entry {
  dueAtMs: number;
  changedAtMs: number;
  /** No look before this, whatever changes. */
  restsToMs: number;
  failures: number;
}

/** When to look at each workload next, in the time that ticks vouch for. One with nothing ahead of it has no entry. */
export class WorkQueue {
  readonly #entries = new Map<string, Entry>();

  get size(): number {
    return this.#entries.size;
  }

  touch(uid: string, changedAtMs: number): void {
    const entry = getOrAdd(this.#entries, uid, () => ({ dueAtMs: Infinity, changedAtMs, restsToMs: 0, failures: 0 }));
    entry.changedAtMs = Math.max(entry.changedAtMs, changedAtMs);
    entry.dueAtMs = Math.min(entry.dueAtMs, changedAtMs);
  }

  /** Those that are due. None of them comes again before `done` or `failed`. */
  take(nowMs: number): string[] {
    const due: string[] = [];
    for (const [uid, entry] of this.#entries) {
      if (entry.dueAtMs > nowMs || entry.restsToMs > nowMs) continue;
      Object.assign(entry, { dueAtMs: Infinity, restsToMs: Infinity });
      due.push(uid);
    }
    return due;
  }

  /** Its ledger was drawn to `lookedAtMs`, and says that something can fall due at `nextMs`. */
  done(uid: string, lookedAtMs: number, nextMs: number, restsToMs: number): void {
    const entry = this.#entries.get(uid);
    if (!entry) return;
    // A ledger shows a change only once a tick has passed it.
    const unseen = [entry.changedAtMs, entry.changedAtMs + SECOND_LOOK_MS].filter((atMs) => atMs > lookedAtMs);
    const dueAtMs = Math.min(entry.dueAtMs, nextMs, ...unseen);
    if (dueAtMs === Infinity) this.#entries.delete(uid);
    else Object.assign(entry, { dueAtMs, restsToMs, failures: 0 });
  }

  /** Each failure in a row doubles the pause. */
  failed(uid: string, nowMs: number): void {
    const entry = this.#entries.get(uid);
    if (!entry) return;
    const restsToMs = nowMs + Math.min(RETRY_MS_MAX, RETRY_MS_MIN * 2 ** entry.failures);
    Object.assign(entry, { dueAtMs: nowMs, restsToMs, failures: entry.failures + 1 });
  }
}

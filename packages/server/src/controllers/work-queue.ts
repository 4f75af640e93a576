import { getOrAdd } from "@jobclock/engine";
import { CLOCK_DOUBT_MS, RETRY_MS_MAX, RETRY_MS_MIN, SECOND_LOOK_MS } from "./limits.ts";

interface Entry {
  dueAtMs: number;
  changedAtMs: number;
  /** It is not taken before this, whatever changes. */
  restsToMs: number;
  failures: number;
}

/** When to reconcile each workload next, in the time that ticks vouch for. One with nothing ahead of it has no entry. */
export class WorkQueue {
  readonly #entries = new Map<string, Entry>();
  readonly #retryMsMax: number;

  constructor(retryMsMax = RETRY_MS_MAX) {
    this.#retryMsMax = retryMsMax;
  }

  get size(): number {
    return this.#entries.size;
  }

  touch(uid: string, changedAtMs: number): void {
    const entry = getOrAdd(this.#entries, uid, () => ({ dueAtMs: Infinity, changedAtMs, restsToMs: 0, failures: 0 }));
    entry.changedAtMs = Math.max(entry.changedAtMs, changedAtMs);
    entry.dueAtMs = Math.min(entry.dueAtMs, changedAtMs);
  }

  /** Makes all due now, but for those that are being reconciled. */
  hasten(): void {
    for (const entry of this.#entries.values()) {
      Object.assign(entry, { dueAtMs: 0, changedAtMs: 0, restsToMs: entry.restsToMs === Infinity ? Infinity : 0 });
    }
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

  /**
   * Its ledger was drawn to `lookedAtMs`, and says that something can fall due at `nextMs`. `newestMs` is the latest
   * timestamp among its facts, if that is known.
   */
  done(uid: string, lookedAtMs: number, nextMs: number, restsToMs: number, newestMs = Infinity): void {
    const entry = this.#entries.get(uid);
    if (!entry) return;
    // A ledger shows a change only once a tick has passed its timestamp, which can be a moment ahead of our clock.
    const delaysMs = newestMs < lookedAtMs ? [0] : [0, CLOCK_DOUBT_MS, SECOND_LOOK_MS];
    const unseen = delaysMs.map((delayMs) => entry.changedAtMs + delayMs).filter((atMs) => atMs > lookedAtMs);
    const dueAtMs = Math.min(entry.dueAtMs, nextMs, ...unseen);
    if (dueAtMs === Infinity) this.#entries.delete(uid);
    else Object.assign(entry, { dueAtMs, restsToMs, failures: 0 });
  }

  /** Each failure in a row doubles the pause. */
  failed(uid: string, nowMs: number): void {
    const entry = this.#entries.get(uid);
    if (!entry) return;
    const restsToMs = nowMs + Math.min(this.#retryMsMax, RETRY_MS_MIN * 2 ** entry.failures);
    Object.assign(entry, { dueAtMs: nowMs, restsToMs, failures: entry.failures + 1 });
  }
}

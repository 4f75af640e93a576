import {
  getOrAdd,
  graceMsOf,
  type Ledger,
  type Policy,
  type WorkloadId,
  wholeSecond,
  workloadKey,
} from "@jobclock/engine";
import { newestFirst } from "@jobclock/projections/api";
import { atRiskFromMs, extendSummary, type Summary, summaryOf } from "@jobclock/projections/summary";
import { DERIVE_REST_FACTOR, RECHECK_MS_MAX, RECHECK_MS_MIN, UNLISTED_PER_DERIVE_MIN } from "../limits.ts";

interface Entry {
  row: Summary;
  /** In the log's time: when the row may change with no new record. */
  recheckAtMs: number;
  recheckDelayMs: number;
  /** In this process's time. */
  restsUntilMs: number;
  /** Its cluster's `breaks` when it was derived. */
  breaks: number;
  isDropped?: boolean;
}

export interface Deriver {
  policy: Policy;
  vouchedToMs(cluster: string): number;
  /** `early` for a workload that was created after the last tick, and undefined for one that is gone. */
  ledgerOf(id: WorkloadId): Ledger | "early" | undefined;
  onError(error: unknown, id: WorkloadId): void;
}

/** Facts are dated in whole seconds, and a ledger shows one as soon as it is drawn past that. */
export const shownFrom = (receivedAtMs: number): number => wholeSecond(receivedAtMs) + 1;

const nextSecondShownFrom = (drawnToMs: number): number => shownFrom(drawnToMs + 999);

/** The next instant at which time alone changes the row: a stall surfaces, or a deadline gets near or passes. */
function nextTurnMs(ledger: Ledger, { stall, deadlines = [] }: Summary, policy: Policy): number {
  const turnsMs = [
    stall && stall.fromMs + graceMsOf(ledger, policy),
    ...deadlines.flatMap((deadline) => [deadline.expiresAtMs, atRiskFromMs(deadline, ledger)]),
  ];
  return Math.min(...turnsMs.map((atMs = 0) => (atMs > ledger.drawnToMs ? atMs : Infinity)));
}

/**
 * The rows of the workloads in memory. A record only marks its workload, and `derive` catches up within a time budget,
 * so the cost of a row does not grow with the rate of its records. A tick derives nothing: rows are carried on to it.
 */
export class RowCache {
  readonly #deriver: Deriver;
  readonly #entries = new Map<string, Entry>();
  /** One with no row may have just come back from the history, and is in no list until it has one. */
  readonly #unlisted = new Map<string, WorkloadId>();
  readonly #changed = new Map<string, WorkloadId>();
  /** Rows end at the last tick, so a later change cannot show yet. The first and the last tick that will show more. */
  readonly #awaitingTick = new Map<string, { id: WorkloadId; firstMs: number; lastMs: number }>();
  readonly #toRecheck = new Map<string, WorkloadId>();
  /** For each cluster, how often its record has been interrupted. */
  readonly #breaks = new Map<string, number>();
  #ordered: Entry[] = [];
  #isOrdered = true;

  constructor(deriver: Deriver) {
    this.#deriver = deriver;
  }

  /** A ledger shows the change once it is drawn to `showsFromMs`. */
  markChanged(ids: Iterable<WorkloadId>, showsFromMs: number): void {
    for (const id of ids) {
      const key = workloadKey(id);
      const isVouched = showsFromMs <= this.#deriver.vouchedToMs(id.cluster);
      if (!this.#entries.has(key)) this.#unlisted.set(key, id);
      else if (isVouched) this.#changed.set(key, id);
      if (!isVouched) this.#awaitTick(key, id, showsFromMs);
    }
  }

  markTick(): void {
    for (const [key, awaited] of this.#awaitingTick) {
      const vouchedToMs = this.#deriver.vouchedToMs(awaited.id.cluster);
      if (vouchedToMs < awaited.firstMs) continue;
      this.#changed.set(key, awaited.id);
      if (vouchedToMs >= awaited.lastMs) this.#awaitingTick.delete(key);
      else awaited.firstMs = Math.min(awaited.lastMs, nextSecondShownFrom(vouchedToMs));
    }
  }

  /** After a gap, no row may be carried on in its old state. */
  markInterrupted(cluster: string): void {
    this.#breaks.set(cluster, this.#breaksOf(cluster) + 1);
  }

  /** Says whether the workload was still waiting to be derived. */
  drop(id: WorkloadId): boolean {
    const key = workloadKey(id);
    const entry = this.#entries.get(key);
    if (entry) {
      entry.isDropped = true;
      this.#isOrdered = false;
    }
    this.#entries.delete(key);
    this.#toRecheck.delete(key);
    return [this.#unlisted.delete(key), this.#changed.delete(key), this.#awaitingTick.delete(key)].includes(true);
  }

  /** Finds the rows that time has put out of date. */
  sweep(): void {
    for (const [key, { row, recheckAtMs, breaks }] of this.#entries) {
      if (row.state === "ended") continue;
      const isDue = recheckAtMs <= this.#deriver.vouchedToMs(row.cluster) || breaks !== this.#breaksOf(row.cluster);
      if (isDue) this.#toRecheck.set(key, { cluster: row.cluster, uid: row.uid });
    }
    if (this.#ordered.length > 2 * this.#entries.size) this.#order();
  }

  /** Workloads with no row go first, and some even past the budget; then those with new records. `isBehind` if the budget ran out. */
  derive(budgetMs: number): { rows: Summary[]; removed: Summary[]; isBehind: boolean } {
    const rows: Summary[] = [];
    const removed: Summary[] = [];
    let nowMs = performance.now();
    const untilMs = nowMs + budgetMs;
    for (const queue of [this.#unlisted, this.#changed, this.#toRecheck]) {
      for (const [key, id] of queue) {
        const isOwed = queue === this.#unlisted && rows.length < UNLISTED_PER_DERIVE_MIN;
        if (nowMs >= untilMs && !isOwed) return { rows, removed, isBehind: true };
        const old = this.#entries.get(key);
        if (old && old.restsUntilMs > nowMs) continue;
        const startedMs = nowMs;
        const ledger = this.#ledgerOf(id);
        nowMs = performance.now();
        for (const waiting of [this.#unlisted, this.#changed, this.#toRecheck]) waiting.delete(key);
        if (ledger === "early") {
          this.#awaitTick(key, id, nextSecondShownFrom(this.#deriver.vouchedToMs(id.cluster)));
          continue;
        }
        if (!ledger) {
          this.drop(id);
          if (old) removed.push(old.row);
          continue;
        }
        const restsUntilMs = nowMs + (nowMs - startedMs) * DERIVE_REST_FACTOR;
        const delayMs = old && queue === this.#toRecheck ? old.recheckDelayMs * 2 : RECHECK_MS_MIN;
        rows.push(this.#store(key, ledger, restsUntilMs, Math.min(delayMs, RECHECK_MS_MAX)));
      }
    }
    return { rows, removed, isBehind: false };
  }

  /** Newest first, each carried on to the last tick. */
  *rows(test: (row: Summary) => boolean): Generator<Summary> {
    if (!this.#isOrdered) this.#order();
    for (const { row, breaks } of this.#ordered) {
      if (!test(row)) continue;
      yield breaks === this.#breaksOf(row.cluster) ? extendSummary(row, this.#deriver.vouchedToMs(row.cluster)) : row;
    }
  }

  #awaitTick(key: string, id: WorkloadId, atMs: number): void {
    const awaited = getOrAdd(this.#awaitingTick, key, () => ({ id, firstMs: atMs, lastMs: atMs }));
    awaited.firstMs = Math.min(awaited.firstMs, atMs);
    awaited.lastMs = Math.max(awaited.lastMs, atMs);
  }

  #ledgerOf(id: WorkloadId): ReturnType<Deriver["ledgerOf"]> {
    try {
      return this.#deriver.ledgerOf(id);
    } catch (error) {
      // One odd workload must not stop the recording of all the others.
      this.#deriver.onError(error, id);
      return undefined;
    }
  }

  #store(key: string, ledger: Ledger, restsUntilMs: number, recheckDelayMs: number): Summary {
    const row = summaryOf(ledger);
    const recheckAtMs = Math.min(ledger.drawnToMs + recheckDelayMs, nextTurnMs(ledger, row, this.#deriver.policy));
    const entry = { row, recheckAtMs, recheckDelayMs, restsUntilMs, breaks: this.#breaksOf(row.cluster) };
    const old = this.#entries.get(key);
    if (old?.row.createdAtMs !== row.createdAtMs) this.#isOrdered = false;
    if (old) Object.assign(old, entry);
    else {
      this.#entries.set(key, entry);
      this.#ordered.push(entry);
    }
    return row;
  }

  #order(): void {
    // Nearly in order already, which the sort is quick about.
    this.#ordered = this.#ordered.filter(({ isDropped }) => !isDropped).sort((a, b) => newestFirst(a.row, b.row));
    this.#isOrdered = true;
  }

  #breaksOf(cluster: string): number {
    return this.#breaks.get(cluster) ?? 0;
  }
}

import { type GapRecord, type Period, type TickRecord, withPeriod } from "@jobclock/engine";

/** Boils ticks and gaps down to the few that say the same from an instant on. */
export class Coverage {
  readonly #vouched = new Map<string, Period[]>();
  readonly #gaps = new Map<string, GapRecord>();

  add(record: TickRecord | GapRecord): void {
    if (record.type === "GAP") {
      const key = JSON.stringify([record.cluster, record.fromMs, record.groupKind, record.namespace]);
      if (record.atMs > (this.#gaps.get(key)?.atMs ?? 0)) this.#gaps.set(key, record);
      return;
    }
    const { cluster, fromMs, atMs: toMs } = record;
    this.#vouched.set(cluster, withPeriod(this.#vouched.get(cluster) ?? [], { fromMs, toMs }));
  }

  *records(fromMs: number): Generator<TickRecord | GapRecord> {
    for (const gap of this.#gaps.values()) if (gap.atMs >= fromMs) yield gap;
    for (const [cluster, periods] of this.#vouched) {
      // The last tick before stays, for the hole between it and the next.
      const staying = periods.filter((_, index) => (periods[index + 1]?.fromMs ?? Infinity) > fromMs);
      for (const period of staying) yield { type: "TICK", cluster, fromMs: period.fromMs, atMs: period.toMs };
    }
  }
}

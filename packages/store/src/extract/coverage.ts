import { type GapRecord, getOrAdd, mergeGap, mergeTick, type TickRecord, type Vouching } from "@jobclock/engine";

/** Boils ticks and gaps down to the few that say the same from an instant on. */
export class Coverage {
  readonly #clusters = new Map<string, Vouching>();

  add(record: TickRecord | GapRecord): void {
    const vouching = getOrAdd(this.#clusters, record.cluster, () => ({ vouched: [], gaps: [] }));
    if (record.type === "GAP") mergeGap(vouching, record);
    else mergeTick(vouching, record);
  }

  *records(fromMs: number): Generator<TickRecord | GapRecord> {
    for (const [cluster, { vouched, gaps }] of this.#clusters) {
      for (const { toMs: atMs, ...gap } of gaps) if (atMs >= fromMs) yield { type: "GAP", cluster, atMs, ...gap };
      // The last tick before stays, for the hole between it and the next.
      const staying = vouched.filter((_, index) => (vouched[index + 1]?.fromMs ?? Infinity) > fromMs);
      for (const period of staying) yield { type: "TICK", cluster, fromMs: period.fromMs, atMs: period.toMs };
    }
  }
}

import { type GapRecord, type LogRecord, type Observation, observe } from "@jobclock/engine";
import type { DecodedBatch } from "./values/decoder.ts";

type Item = LogRecord | Observation;

/** The newest time in an item, so that records and observations give the same gap. */
const timeOf = (item: Item): number => ("object" in item ? observe(item) : item).atMs ?? 0;

/** Turns each failure in one file's watch into a gap, from the item before it to the first later one. */
export class WatchBreaks {
  #last: Item | undefined;
  #brokenAtMs: number | undefined;

  /** A gap is the same as a record and as an observation. */
  gapsIn({ items, breaks }: DecodedBatch<Item>): GapRecord[] {
    const gaps: GapRecord[] = [];
    const isBreak = new Set(breaks);
    for (let index = 0; index <= items.length && (isBreak.size > 0 || this.#brokenAtMs); index++) {
      const [before, item] = [items[index - 1] ?? this.#last, items[index]];
      if (isBreak.delete(index) && before) this.#brokenAtMs ||= timeOf(before);
      const [fromMs, atMs] = [this.#brokenAtMs, item ? timeOf(item) : 0];
      if (!item || !fromMs || atMs <= fromMs) continue;
      gaps.push({ type: "GAP", cluster: item.cluster, fromMs, atMs, reason: "the watch in the input failed" });
      this.#brokenAtMs = undefined;
    }
    this.#last = items.at(-1) ?? this.#last;
    return gaps;
  }
}

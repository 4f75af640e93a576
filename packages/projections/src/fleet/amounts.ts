import type { Period } from "@jobclock/engine";
import { holds, type Measure, measureIn, type PieceKey, type Sheet, startsOf, weighed } from "../sheet/index.ts";

export type PerWorkload<Value> = (workload: number) => Value;

/** What each workload adds to an aggregate of the window, in the pieces that are meant. */
export function amountsIn(
  sheet: Sheet,
  window: Period,
  isMeant: (measure: Measure) => boolean,
  [key, name]: [PieceKey, string] | [] = [],
): PerWorkload<number> {
  const { names, codes } = sheet.words("measure");
  const measures = names.map(measureIn);
  const meant = measures.map(isMeant);
  const row = key && sheet.words(key);
  const rowCode = row?.names.indexOf(name ?? "");
  if (!meant.includes(true) || rowCode === -1) return () => 0;

  const starts = startsOf(sheet, "pieces");
  const createdAt = sheet.numbers("createdAtMs");
  const offsets = sheet.numbers("offsetMs");
  const lengths = sheet.numbers("lengthMs");
  const lows = sheet.numbers("low");
  const highs = sheet.numbers("high");

  function amountAt(piece: number, startMs: number): number {
    const high = highs[piece] as number;
    if (measures[codes[piece] as number]?.[0] === "count") return holds(window, startMs) ? high : 0;
    const upTo = (ms: number) =>
      weighed(Math.max(0, Math.min(ms - startMs, lengths[piece] as number)), lows[piece] as number, high);
    return upTo(window.toMs) - upTo(window.fromMs);
  }

  return (workload) => {
    let amount = 0;
    for (let piece = starts[workload] as number; piece < (starts[workload + 1] as number); piece++) {
      if (!meant[codes[piece] as number] || (row && row.codes[piece] !== rowCode)) continue;
      amount += amountAt(piece, (createdAt[workload] as number) + (offsets[piece] as number));
    }
    return amount;
  };
}

export const isIdle = ([unit, use]: Measure): boolean => unit === "gpu" && use === "idle";

import { getOrAdd } from "@jobclock/engine";
import type { Summary } from "../summary/index.ts";
import { isWorkloadKey, nameUnder, type PieceKey, type WorkloadKey } from "./keys.ts";
import { SHEET_ENTRIES_MAX, SHEET_WORKLOADS_MAX } from "./limits.ts";
import { FIRST_COUNT_PLACE, PLACE_OF, weighed } from "./measures.ts";
import { type Piece, piecesOf } from "./pieces.ts";

/** A column of text: each entry is a place in `names`. */
export interface Words {
  names: string[];
  codes: Int32Array;
}

/** Columns with an entry for each workload. */
const OF_WORKLOADS = {
  createdAtMs: ({ createdAtMs }) => createdAtMs,
  lifeMs: ({ createdAtMs, drawnToMs }) => drawnToMs - createdAtMs,
  pieces: (_, pieces) => pieces.length,
} satisfies Record<string, (summary: Summary, pieces: Piece[]) => number>;

/** Columns with an entry for each piece, workload by workload. */
const OF_PIECES = {
  measure: ({ measure }) => PLACE_OF[measure],
  /** All that the piece adds, if no edge cuts it. */
  whole: ({ measure, fromMs, toMs, low, high }) =>
    PLACE_OF[measure] >= FIRST_COUNT_PLACE ? high : weighed(toMs - fromMs, low, high),
  offsetMs: ({ fromMs }, { createdAtMs }) => fromMs - createdAtMs,
  lengthMs: ({ fromMs, toMs }) => toMs - fromMs,
  low: ({ low }) => low,
  high: ({ high }) => high,
} satisfies Record<string, (piece: Piece, summary: Summary) => number>;

export type NumberColumn = keyof typeof OF_WORKLOADS | keyof typeof OF_PIECES;
export type WordColumn = WorkloadKey | PieceKey | "resource";

export const NUMBER_COLUMNS = Object.keys({ ...OF_WORKLOADS, ...OF_PIECES }) as NumberColumn[];

/** Some workloads in columns, so that a report reads only what its keys need. A store keeps sheets as its rollups. */
export interface Sheet {
  numbers(column: NumberColumn): Float64Array;
  words(column: WordColumn): Words;
}

export function wordsOf<Item>(items: Item[], nameOf: (item: Item) => string): Words {
  const places = new Map<string, number>();
  const codes = new Int32Array(items.length);
  const next = () => places.size;
  for (let at = 0; at < items.length; at++) codes[at] = getOrAdd(places, nameOf(items[at] as Item), next);
  return { names: [...places.keys()], codes };
}

/** Works each column out when it is first asked for. */
export function sheetOf(summaries: Summary[]): Sheet {
  const cut = summaries.map(piecesOf);
  const pieces = cut.flat();
  const numbers = new Map<NumberColumn, Float64Array>();
  const words = new Map<WordColumn, Words>();

  function numbersIn(column: NumberColumn): Float64Array {
    if (column in OF_WORKLOADS) {
      const read = OF_WORKLOADS[column as keyof typeof OF_WORKLOADS];
      return new Float64Array(summaries.map((summary, at) => read(summary, cut[at] as Piece[])));
    }
    const read = OF_PIECES[column as keyof typeof OF_PIECES];
    const values = new Float64Array(pieces.length);
    let filled = 0;
    for (const [at, summary] of summaries.entries()) {
      for (const piece of cut[at] as Piece[]) values[filled++] = read(piece, summary);
    }
    return values;
  }

  const wordsIn = (column: WordColumn): Words =>
    isWorkloadKey(column)
      ? wordsOf(summaries, (summary) => nameUnder(column, summary))
      : wordsOf(pieces, (piece) => piece[column]);

  return {
    numbers: (column) => getOrAdd(numbers, column, () => numbersIn(column)),
    words: (column) => getOrAdd(words, column, () => wordsIn(column)),
  };
}

/** Holds no more than one sheet's summaries at a time. */
export function* sheetsOf(summaries: Iterable<Summary>): Generator<Sheet> {
  let batch: Summary[] = [];
  let entries = 0;
  for (const summary of summaries) {
    entries += summary.spans.length + (summary.attempts?.length ?? 0) + (summary.devices?.length ?? 0);
    if (batch.push(summary) < SHEET_WORKLOADS_MAX && entries < SHEET_ENTRIES_MAX) continue;
    yield sheetOf(batch);
    batch = [];
    entries = 0;
  }
  if (batch.length) yield sheetOf(batch);
}

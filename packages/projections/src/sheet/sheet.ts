import { getOrAdd } from "@jobclock/engine";
import type { Summary } from "../summary/index.ts";
import {
  LIST_NUMBERS,
  type NumberColumn,
  PIECE_NUMBERS,
  WORKLOAD_NUMBERS,
  WORKLOAD_WORDS,
  type WordColumn,
} from "./columns.ts";
import { isPieceKey, isWorkloadKey, nameUnder } from "./keys.ts";
import { SHEET_ENTRIES_MAX, SHEET_WORKLOADS_MAX } from "./limits.ts";
import { type Piece, piecesOf } from "./pieces.ts";

/** A store hands a column out as narrow as it keeps it. */
export type Numbers = ArrayLike<number>;

/** A column of text: each entry is a place in `names`. */
export interface Words {
  names: string[];
  codes: Numbers;
}

/** Some workloads in columns, so that a question reads only what it needs. A store keeps sheets as its rollups. */
export interface Sheet {
  size: number;
  /** Nonzero for each workload that is to be left out. */
  skipped?: Uint8Array;
  numbers(column: NumberColumn): Numbers;
  words(column: WordColumn): Words;
  summaryAt(workload: number): Summary;
}

export const wordAt = ({ names, codes }: Words, at: number): string => names[codes[at] as number] as string;

export function wordsOf<Item>(items: Item[], nameOf: (item: Item) => string): Words {
  const places = new Map<string, number>();
  const codes = new Int32Array(items.length);
  const next = () => places.size;
  let lastName: string | undefined;
  let lastCode = 0;
  for (let at = 0; at < items.length; at++) {
    const name = nameOf(items[at] as Item);
    if (name !== lastName) lastCode = getOrAdd(places, name, next);
    lastName = name;
    codes[at] = lastCode;
  }
  return { names: [...places.keys()], codes };
}

const isIn = <Table extends object>(table: Table, column: PropertyKey): column is keyof Table => column in table;

/** Works each column out when it is first asked for. */
function sheetOf(summaries: Summary[]): Sheet {
  let cut: Piece[][] | undefined;
  let allPieces: Piece[] | undefined;
  const numbers = new Map<NumberColumn, Float64Array>();
  const words = new Map<WordColumn, Words>();

  function piecesAt(workload: number): Piece[] {
    cut ??= summaries.map(piecesOf);
    return cut[workload] as Piece[];
  }

  function numbersIn(column: NumberColumn): Float64Array {
    const values: number[] = [];
    if (isIn(WORKLOAD_NUMBERS, column)) {
      const read = WORKLOAD_NUMBERS[column];
      for (let at = 0; at < summaries.length; at++) values.push(read(summaries[at] as Summary, piecesAt(at)));
    } else if (isIn(LIST_NUMBERS, column)) {
      const read = LIST_NUMBERS[column];
      for (const summary of summaries) for (const value of read(summary)) values.push(value);
    } else {
      const read = PIECE_NUMBERS[column];
      for (let at = 0; at < summaries.length; at++) {
        for (const piece of piecesAt(at)) values.push(read(piece, summaries[at] as Summary));
      }
    }
    return new Float64Array(values);
  }

  function wordsIn(column: WordColumn): Words {
    if (isWorkloadKey(column)) return wordsOf(summaries, (summary) => nameUnder(column, summary));
    if (column !== "measure" && !isPieceKey(column)) return wordsOf(summaries, WORKLOAD_WORDS[column]);
    if (!allPieces) {
      allPieces = [];
      for (let at = 0; at < summaries.length; at++) for (const piece of piecesAt(at)) allPieces.push(piece);
    }
    return wordsOf(allPieces, (piece) => piece[column]);
  }

  return {
    size: summaries.length,
    numbers: (column) => getOrAdd(numbers, column, () => numbersIn(column)),
    words: (column) => getOrAdd(words, column, () => wordsIn(column)),
    summaryAt: (workload) => summaries[workload] as Summary,
  };
}

/** Takes no more than one sheet's summaries at a time. */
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

/** The same sheet, less some workloads. */
export function skipping(sheet: Sheet, isSkipped: (workload: number) => boolean): Sheet {
  const skipped = sheet.skipped?.slice() ?? new Uint8Array(sheet.size);
  for (let workload = 0; workload < sheet.size; workload++) skipped[workload] ||= Number(isSkipped(workload));
  return { ...sheet, skipped };
}

/** Where each workload's entries begin in the columns of its pieces, spans or stalls. One more marks the end. */
export function startsOf(sheet: Sheet, list: "pieces" | "spans" | "stalls"): Int32Array {
  const counts = sheet.numbers(list);
  const starts = new Int32Array(sheet.size + 1);
  for (let at = 0; at < sheet.size; at++) starts[at + 1] = (starts[at] as number) + (counts[at] as number);
  return starts;
}

import { getOrAdd } from "@jobclock/engine";
import {
  NONE,
  NUMBER_COLUMNS,
  type Numbers,
  nameUnder,
  type Sheet,
  WORD_COLUMNS,
  type WordColumn,
  type Words,
  wordsOf,
} from "@jobclock/projections/sheet";
import type { Summary } from "@jobclock/projections/summary";
import { numbersIn, wordsIn } from "./column-bytes.ts";
import { LABEL_COLUMNS_MAX, LABEL_DISTINCT_SHARE_MAX } from "./limits.ts";

/** A sheet, and the row of `workloads` that each of its entries came from. */
export interface Rolled extends Sheet {
  ids(): Numbers;
}

/** The keys of all labels, the commonest first. */
function labelKeysIn(sheet: Sheet): string[] {
  const counts = new Map<string, number>();
  for (let at = 0; at < sheet.size; at++) {
    for (const key in sheet.summaryAt(at).labels) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([key]) => key);
}

export function* columnsOf(sheet: Rolled): Generator<[name: string, column: Numbers | Words]> {
  yield ["ids", sheet.ids()];
  for (const name of NUMBER_COLUMNS) yield [name, sheet.numbers(name)];
  for (const name of WORD_COLUMNS) yield [name, sheet.words(name)];
  const labelKeys = labelKeysIn(sheet);
  yield ["labelKeys", { names: labelKeys, codes: new Int32Array() }];
  for (const key of labelKeys.slice(0, LABEL_COLUMNS_MAX)) {
    const words = sheet.words(`label:${key}`);
    if (words.names.length <= sheet.size * LABEL_DISTINCT_SHARE_MAX) yield [`label:${key}`, words];
  }
}

export interface Stored {
  size: number;
  bytesOf(column: string): Buffer | undefined;
  /** Undefined for a workload that has left the store since. */
  summaryOf(id: number): Summary | undefined;
}

/** Reads each column when it is first asked for. */
export function sheetIn({ size, bytesOf, summaryOf }: Stored): Rolled {
  const numberColumns = new Map<string, Numbers>();
  const wordColumns = new Map<string, Words>();
  const numbers = (name: string) =>
    numberColumns.get(name) ?? getOrAdd(numberColumns, name, () => numbersIn(bytesOf(name) as Buffer));

  function readWords(name: WordColumn): Words {
    const bytes = bytesOf(name);
    if (bytes) return wordsIn(bytes);
    const label = name as `label:${string}`;
    const isUsed = wordsIn(bytesOf("labelKeys") as Buffer).names.some((key) => `label:${key}` === label);
    return wordsOf(Array.from(numbers("ids")), (id) => {
      const summary = isUsed && summaryOf(id);
      return summary ? nameUnder(label, summary) : NONE;
    });
  }

  return {
    size,
    numbers,
    ids: () => numbers("ids"),
    words: (name) => wordColumns.get(name) ?? getOrAdd(wordColumns, name, () => readWords(name)),
    summaryAt: (workload) => summaryOf(numbers("ids")[workload] as number) as Summary,
  };
}

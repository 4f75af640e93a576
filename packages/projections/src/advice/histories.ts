import { compareText, getOrAdd, type Period } from "@jobclock/engine";
import { NONE, type Sheet, touches, type WordColumn, wordAt } from "../sheet/index.ts";
import { RUNS_JUDGED_MAX } from "./limits.ts";
import { type Run, runsIn } from "./runs.ts";

export interface SeriesId {
  cluster: string;
  namespace: string;
  /** The owner's, or else that of the runs. */
  kind: string;
  name: string;
  groupedBy: "owner" | "label" | "name";
}

export interface History extends SeriesId {
  count: number;
  /** Oldest first, once they are handed out. */
  runs: Run[];
  /** What the latest run is, and the clock of its timeout. */
  latest: { createdAtMs: number; uid: string; apiVersion: string; kind: string; clock: string };
}

type Word = (column: WordColumn) => string;

/** By its owner, else by the label, else by its name without the generated suffix. */
function seriesOf(word: Word, label: string | undefined): SeriesId {
  const cluster = word("cluster");
  const namespace = word("namespace");
  const owner = word("owner");
  if (owner !== NONE) {
    const kind = owner.slice(0, owner.indexOf(" "));
    return { cluster, namespace, kind, name: owner.slice(kind.length + namespace.length + 2), groupedBy: "owner" };
  }
  const value = label === undefined ? NONE : word(`label:${label}`);
  const kind = word("kind");
  return value === NONE
    ? { cluster, namespace, kind, name: word("stem"), groupedBy: "name" }
    : { cluster, namespace, kind, name: value, groupedBy: "label" };
}

const latestOf = ({ createdAtMs, uid }: Run, word: Word): History["latest"] => ({
  createdAtMs,
  uid,
  apiVersion: word("apiVersion"),
  kind: word("kind"),
  clock: word("timeoutClock"),
});

const oldestFirst = (a: Pick<Run, "createdAtMs" | "uid">, b: typeof a): number =>
  a.createdAtMs - b.createdAtMs || compareText(a.uid, b.uid);

const judgedOf = (runs: Run[]): Run[] => runs.sort(oldestFirst).slice(-RUNS_JUDGED_MAX);

/** A number that two workloads of a sheet share if all of these columns agree. */
function combinationsIn(sheet: Sheet, columns: WordColumn[]): Int32Array {
  const combined = new Int32Array(sheet.size);
  for (const { names, codes } of columns.map((column) => sheet.words(column))) {
    if (names.length === 1) continue;
    const numbers = new Map<number, number>();
    const next = () => numbers.size;
    for (let at = 0; at < sheet.size; at++) {
      combined[at] = getOrAdd(numbers, (combined[at] as number) * names.length + (codes[at] as number), next);
    }
  }
  return combined;
}

/** The runs of each series that lived in the window. */
export function historiesIn(sheets: Iterable<Sheet>, window: Period, label: string | undefined): History[] {
  const histories = new Map<string, History>();
  const columns: WordColumn[] = ["cluster", "namespace", "kind", "owner", "stem"];
  if (label !== undefined) columns.push(`label:${label}`);
  for (const sheet of sheets) {
    const createdAt = sheet.numbers("createdAtMs");
    const lives = sheet.numbers("lifeMs");
    const runAt = runsIn(sheet);
    const combinations = combinationsIn(sheet, columns);
    const found = new Array<History | undefined>(sheet.size);
    let workload = sheet.size;
    const word: Word = (column) => wordAt(sheet.words(column), workload);
    const historyOf = (run: Run) => {
      const id = seriesOf(word, label);
      const key = Object.values(id).join("\0");
      return getOrAdd(histories, key, () => ({ ...id, count: 0, runs: [], latest: latestOf(run, word) }));
    };
    while (--workload >= 0) {
      const createdAtMs = createdAt[workload] as number;
      if (sheet.skipped?.[workload] || !touches(window, createdAtMs, createdAtMs + (lives[workload] as number)))
        continue;
      const run = runAt(workload);
      const history = found[combinations[workload] as number] ?? historyOf(run);
      found[combinations[workload] as number] = history;
      if (createdAtMs >= history.latest.createdAtMs && oldestFirst(history.latest, run) < 0)
        history.latest = latestOf(run, word);
      history.count++;
      if (history.runs.push(run) >= RUNS_JUDGED_MAX * 2) history.runs = judgedOf(history.runs);
    }
  }
  for (const history of histories.values()) history.runs = judgedOf(history.runs);
  return [...histories.values()];
}

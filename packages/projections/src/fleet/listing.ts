import { compareText, type Period } from "@jobclock/engine";
import { aggregate, type Figures } from "../aggregate/index.ts";
import { demandOrder, type Sheets } from "../report/index.ts";
import { type Filter, filtered, isPieceKey, NONE, periodOf, type Sheet, type Window, wordAt } from "../sheet/index.ts";
import { isWait, type Summary } from "../summary/index.ts";
import { amountsIn, isIdle, type PerWorkload } from "./amounts.ts";
import { LISTED_ROWS_MAX } from "./limits.ts";
import { eachLifeIn } from "./lives.ts";
import { SUBSET_TESTS, type Subset } from "./subsets.ts";

type Value = string | number;

const SORT_VALUES = {
  name: (sheet) => (workload) => wordAt(sheet.words("name"), workload),
  state: (sheet) => (workload) => wordAt(sheet.words("status"), workload),
  created: (sheet) => (workload) => sheet.numbers("createdAtMs")[workload] as number,
  wall: (sheet, window) => amountsIn(sheet, window, ([unit]) => unit === "time"),
  waited: (sheet, window) => amountsIn(sheet, window, (measure) => measure[0] === "time" && isWait(measure[1])),
  lost: (sheet, window) => amountsIn(sheet, window, ([unit]) => unit === "loss"),
  idle: (sheet, window) => amountsIn(sheet, window, isIdle),
} satisfies Record<string, (sheet: Sheet, window: Period) => PerWorkload<Value>>;

export type SortKey = keyof typeof SORT_VALUES;

export const SORT_KEYS = Object.keys(SORT_VALUES) as SortKey[];

export interface ListingQuery extends Filter, Window {
  subset: Subset;
  sort: SortKey;
  descending: boolean;
  offset: number;
}

type Named = "cluster" | "uid" | "kind" | "namespace" | "name" | "createdAtMs" | "state" | "reason" | "outcome";

/** A workload, with the figures that it adds to a report of the window. */
export interface Listed extends Pick<Summary, Named>, Pick<Figures, "totalsMs" | "gpuMs" | "lostWorkMs"> {
  wasSpentWaiting: boolean;
  /** The one that cost it most. */
  cause?: { code: string; side: string };
}

export interface Listing {
  /** One page, from `offset` on. That is the last page's, if the one asked for lies beyond it. */
  rows: Listed[];
  offset: number;
  total: number;
}

interface Candidate {
  sheet: Sheet;
  workload: number;
  value: Value;
  createdAtMs: number;
}

function listedOf(summary: Summary, window: Window): Listed {
  const { cluster, uid, kind, namespace, name, createdAtMs, state, reason, outcome, kill } = summary;
  const { rows, total } = aggregate([summary], window, ["cause", "side"]);
  const [code, side = NONE] = rows.find(({ keys }) => keys[0] !== NONE)?.keys ?? [];
  return {
    ...{ cluster, uid, kind, namespace, name, createdAtMs, state, reason, outcome },
    totalsMs: total.totalsMs,
    gpuMs: total.gpuMs,
    lostWorkMs: total.lostWorkMs,
    wasSpentWaiting: kill?.spentWaiting ?? false,
    cause: code === undefined ? undefined : { code, side },
  };
}

const uidOf = ({ sheet, workload }: Candidate): string => wordAt(sheet.words("uid"), workload);

const compareValues = (a: Value, b: Value): number =>
  typeof a === "number" ? a - Number(b) : compareText(a, String(b));

/** A filter takes a workload that was in a row at any time. A row of a report has only those of its window. */
function rowTestsOf(sheet: Sheet, window: Period, { where = [] }: Filter): PerWorkload<boolean>[] {
  if (window.fromMs === -Infinity && window.toMs === Infinity) return [];
  return where.flatMap(([key, name]) => {
    if (!isPieceKey(key)) return [];
    const amountAt = amountsIn(sheet, window, () => true, [key, name]);
    return (workload) => amountAt(workload) > 0;
  });
}

/** One page of the workloads that lived in the window, in any order. It reads the summaries of that page alone. */
export function listingOf(source: Sheets, query: ListingQuery): Listing {
  demandOrder(query);
  const window = periodOf(query);
  const direction = query.descending ? -1 : 1;
  const inOrder = (a: Candidate, b: Candidate) =>
    compareValues(a.value, b.value) * direction || b.createdAtMs - a.createdAtMs || compareText(uidOf(b), uidOf(a));
  const keptMax = query.offset + LISTED_ROWS_MAX;
  let kept: Candidate[] = [];
  let lastKept: Candidate | undefined;
  let total = 0;

  for (const sheet of filtered(source.sheets(query), query)) {
    const tests = [SUBSET_TESTS[query.subset](sheet, window), ...rowTestsOf(sheet, window, query)];
    const valueAt = SORT_VALUES[query.sort](sheet, window);
    eachLifeIn(sheet, window, (workload, createdAtMs) => {
      if (!tests.every((test) => test(workload))) return;
      total++;
      const candidate = { sheet, workload, createdAtMs, value: valueAt(workload) };
      if ((lastKept && inOrder(candidate, lastKept) > 0) || kept.push(candidate) < keptMax * 2) return;
      kept = kept.sort(inOrder).slice(0, keptMax);
      lastKept = kept.at(-1);
    });
  }

  const offset = Math.min(query.offset, Math.floor(Math.max(0, total - 1) / LISTED_ROWS_MAX) * LISTED_ROWS_MAX);
  const page = kept.sort(inOrder).slice(offset, offset + LISTED_ROWS_MAX);
  const rows = page.map(({ sheet, workload }) => listedOf(sheet.summaryAt(workload), query));
  return { rows, offset, total };
}

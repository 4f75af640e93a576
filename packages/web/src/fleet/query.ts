import { compareText } from "@jobclock/engine";
import { NONE } from "@jobclock/projections/aggregate";
import { newestFirst } from "@jobclock/projections/api";
import { type Summary, waitSecondsOf } from "@jobclock/projections/summary";

type Test = (row: Summary) => boolean;

/** A limit that has passed, for a workload that is now held, has done its work. */
const hasDeadlineAhead: Test = ({ deadline, state, drawnToMs }) =>
  deadline !== undefined && (deadline.expiresAtMs > drawnToMs || (state !== "suspended" && state !== "queued"));

export const SUBSETS = {
  all: { title: "All", test: () => true },
  open: { title: "Open", test: ({ state }) => state !== "ended" },
  stalled: { title: "Stalled", test: ({ stall }) => stall !== undefined },
  deadline: { title: "Deadline ahead", test: hasDeadlineAhead },
  failed: { title: "Failed", test: ({ outcome }) => outcome?.result === "failed" },
  unfair: { title: "Deadline spent waiting", test: ({ findings }) => findings.includes("deadline-spent-waiting") },
  idle: { title: "Idle GPUs", test: ({ gpu }) => Boolean(gpu?.idleSeconds) },
} satisfies Record<string, { title: string; test: Test }>;

export type Subset = keyof typeof SUBSETS;

const SORT_KEYS = {
  name: ({ name }) => name,
  state: ({ state, outcome }) => outcome?.result ?? state,
  created: ({ createdAtMs }) => createdAtMs,
  wall: ({ createdAtMs, drawnToMs }) => drawnToMs - createdAtMs,
  waited: waitSecondsOf,
  idle: ({ gpu }) => gpu?.idleSeconds ?? 0,
} satisfies Record<string, (row: Summary) => string | number>;

export type SortKey = keyof typeof SORT_KEYS;

export interface Order {
  key: SortKey;
  descending: boolean;
}

export const subsetOf = (text = ""): Subset => (Object.hasOwn(SUBSETS, text) ? (text as Subset) : "all");

/** Reads `waited` or `-waited`. */
export function orderOf(text: string): Order {
  const key = text.replace(/^-/, "");
  return { key: Object.hasOwn(SORT_KEYS, key) ? (key as SortKey) : "created", descending: text !== key };
}

export function sorted(rows: Summary[], { key, descending }: Order): Summary[] {
  const compare = (a: string | number, b: string | number) =>
    typeof a === "number" ? a - Number(b) : compareText(a, String(b));
  return rows
    .map((row) => ({ row, value: SORT_KEYS[key](row) }))
    .sort((a, b) => compare(a.value, b.value) * (descending ? -1 : 1) || newestFirst(a.row, b.row))
    .map(({ row }) => row);
}

const texts = new WeakMap<Summary, string>();

function textOf(row: Summary): string {
  const { cluster, uid, kind, namespace, name, queue = NONE, state, reason, outcome, spans, findings } = row;
  const past = spans.map(([was, , why]) => (why ? `${was}/${why}` : was));
  const words = [`${namespace}/${name}`, cluster, uid, kind, queue, state, reason, outcome?.result, past, findings];
  const text = words.join(" ").toLowerCase();
  texts.set(row, text);
  return text;
}

/** Every word must occur: in a name, a kind, a queue, a state, a reason of any time, or a finding's code. */
export function searchTest(search: string): Test {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  return (row) => words.every((word) => (texts.get(row) ?? textOf(row)).includes(word));
}

import { isNative, STATES } from "@jobclock/engine";
import { type Summary, secondsSinceResume, secondsToStart, stemOf, timeoutOf } from "../summary/index.ts";
import { NAMED_WORKLOAD_KEYS, PIECE_KEYS, type PieceKey, type WorkloadKey } from "./keys.ts";
import { weighed } from "./measures.ts";
import type { Piece } from "./pieces.ts";

/** Stands for a number that is not there. */
export const ABSENT = -1;

const msOf = (seconds: number | null | undefined): number => (seconds == null ? ABSENT : Math.round(seconds * 1000));

/** As `withPolicy` chooses it. */
const fairLimitOf = ({ deadlines = [] }: Summary) =>
  deadlines.find(({ clock, partial }) => clock === "fair" || (isNative({ name: clock }) && !partial))?.limitSeconds;

/** Everything but names that a search finds a workload by. */
function tagsOf({ cluster, kind, queue, state, reason, outcome, kill, spans, losses = [], findings }: Summary): string {
  const tags = new Set([cluster, kind, queue, state, reason, outcome?.result, outcome?.reason, kill && "killed"]);
  for (const [was, , why, cause] of spans) tags.add(why ? `${was}/${why}` : was).add(cause ?? undefined);
  for (const [, , , code] of losses) tags.add(code);
  return [...tags, ...findings].filter(Boolean).join(" ");
}

/** An entry for each workload. */
export const WORKLOAD_NUMBERS = {
  createdAtMs: ({ createdAtMs }) => createdAtMs,
  lifeMs: ({ createdAtMs, drawnToMs }) => drawnToMs - createdAtMs,
  pieces: (_, pieces) => pieces.length,
  spans: ({ spans }) => spans.length,
  stalls: ({ stalls }) => stalls?.length ?? 0,
  startAtLeastMs: (summary) => msOf(secondsToStart(summary).atLeast),
  startAtMostMs: (summary) => msOf(secondsToStart(summary).atMost),
  graceMs: ({ graceSeconds }) => msOf(graceSeconds),
  fairLimitMs: (summary) => msOf(fairLimitOf(summary)),
  killedAfterMs: ({ kill, createdAtMs }) => (kill ? Math.max(0, kill.atMs - createdAtMs) : ABSENT),
  timeoutMs: (summary) => msOf(timeoutOf(summary)?.limitSeconds),
  chargedMs: (summary) => msOf(timeoutOf(summary)?.chargedSeconds ?? secondsSinceResume(summary)),
  waitedMs: (summary) => msOf(timeoutOf(summary)?.waitedSeconds ?? 0),
  missedRuns: ({ missedRuns = 0 }) => missedRuns,
} satisfies Record<string, (summary: Summary, pieces: Piece[]) => number>;

export const WORKLOAD_WORDS = {
  name: ({ name }) => name,
  uid: ({ uid }) => uid,
  stem: ({ name, owner }) => (owner ? "" : stemOf(name)),
  apiVersion: ({ apiVersion }) => apiVersion,
  /** Its result, or else its state. */
  status: ({ state, outcome }) => outcome?.result ?? state,
  timeoutClock: (summary) => timeoutOf(summary)?.clock ?? "",
  killClock: ({ kill }) => kill?.clock ?? "",
  tags: tagsOf,
} satisfies Record<string, (summary: Summary) => string>;

/** As many entries for each workload as its `spans` or `stalls` says. */
export const LIST_NUMBERS = {
  spanState: ({ spans }) => spans.map(([state]) => STATES.indexOf(state)),
  spanMs: ({ spans }) => spans.map(([, seconds]) => msOf(seconds)),
  stallFromMs: ({ stalls = [] }) => stalls.map(([from]) => msOf(from)),
  stallToMs: ({ stalls = [] }) => stalls.map(([, to]) => msOf(to)),
  stallSurfacedMs: ({ stalls = [] }) => stalls.map(([, , surfacedAt]) => msOf(surfacedAt)),
} satisfies Record<string, (summary: Summary) => number[]>;

/** As many entries for each workload as its `pieces` says. */
export const PIECE_NUMBERS = {
  /** All that the piece adds, if no edge cuts it. */
  whole: ({ measure, fromMs, toMs, low, high }) =>
    measure.startsWith("count") ? high : weighed(toMs - fromMs, low, high),
  offsetMs: ({ fromMs }, { createdAtMs }) => fromMs - createdAtMs,
  lengthMs: ({ fromMs, toMs }) => toMs - fromMs,
  low: ({ low }) => low,
  high: ({ high }) => high,
} satisfies Record<string, (piece: Piece, summary: Summary) => number>;

export type NumberColumn = keyof typeof WORKLOAD_NUMBERS | keyof typeof LIST_NUMBERS | keyof typeof PIECE_NUMBERS;
export type WordColumn = WorkloadKey | keyof typeof WORKLOAD_WORDS | PieceKey | "measure";

export const NUMBER_COLUMNS = [WORKLOAD_NUMBERS, LIST_NUMBERS, PIECE_NUMBERS].flatMap(Object.keys) as NumberColumn[];

/** All but those of labels. */
export const WORD_COLUMNS = [
  ...NAMED_WORKLOAD_KEYS,
  ...Object.keys(WORKLOAD_WORDS),
  ...PIECE_KEYS,
  "measure",
] as WordColumn[];

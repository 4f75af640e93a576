import { formatInstant, secondsOr, UserError } from "@jobclock/engine";
import type { Summary } from "../summary/index.ts";
import { KEYS_MAX } from "./limits.ts";

// No Kubernetes name or label value can hold a parenthesis, so these never collide with one.
export const NONE = "(none)";
export const SEVERAL = "(several)";

const DAY_MS = 86_400_000;

/** Keys that put all of a workload into one row. */
const WORKLOAD_KEYS = {
  namespace: ({ namespace }) => namespace,
  kind: ({ kind }) => kind,
  cluster: ({ cluster }) => cluster,
  owner: ({ owner, namespace }) => owner && `${owner.kind} ${namespace}/${owner.name}`,
  queue: ({ queue, isQueueLocal, namespace }) => (isQueueLocal ? `${namespace}/${queue}` : queue),
  "cluster-queue": ({ clusterQueue }) => clusterQueue,
} satisfies Record<string, (summary: Summary) => string | undefined>;

/** Keys that deal a workload's time out to several rows. */
export const PIECE_KEYS = ["reason", "cause", "side", "node", "gpu-model"] as const;

/** Cuts time into steps, counted from 1970, and names the row of each. */
export interface Calendar {
  stepMs: number;
  nameAt(ms: number): string;
}

const dateAt = (ms: number): string => formatInstant(ms).slice(0, 10);

/** 1 January 1970 was a Thursday. */
const mondayBefore = (ms: number): number => ms - ((Math.floor(ms / DAY_MS) + 3) % 7) * DAY_MS;

const CALENDARS = {
  day: { stepMs: DAY_MS, nameAt: dateAt },
  week: { stepMs: DAY_MS, nameAt: (ms) => dateAt(mondayBefore(ms)) },
  month: { stepMs: DAY_MS, nameAt: (ms) => dateAt(ms).slice(0, 7) },
} satisfies Record<string, Calendar>;

export type WorkloadKey = keyof typeof WORKLOAD_KEYS | `label:${string}`;
export type PieceKey = (typeof PIECE_KEYS)[number];
export type TimeKey = keyof typeof CALENDARS | `every:${string}`;
export type Key = WorkloadKey | PieceKey | TimeKey;

export const NAMED_WORKLOAD_KEYS = Object.keys(WORKLOAD_KEYS) as WorkloadKey[];

/** All keys but `label:KEY` and `every:DURATION`. */
export const NAMED_KEYS = [...NAMED_WORKLOAD_KEYS, ...PIECE_KEYS, ...Object.keys(CALENDARS)] as Key[];

export const KEY_CHOICES = `${NAMED_KEYS.join(", ")}, every:DURATION and label:KEY`;

export const isWorkloadKey = (key: string): key is WorkloadKey =>
  Object.hasOwn(WORKLOAD_KEYS, key) || /^label:[^\s=]+$/.test(key);

export const isPieceKey = (key: string): key is PieceKey => PIECE_KEYS.includes(key as PieceKey);

/** Undefined for a key that is not about time. */
export function calendarOf(key: string): Calendar | undefined {
  if (Object.hasOwn(CALENDARS, key)) return CALENDARS[key as keyof typeof CALENDARS];
  if (!key.startsWith("every:")) return undefined;
  const seconds = secondsOr(key.slice("every:".length), () => 0);
  return seconds >= 1 && Number.isInteger(seconds) ? { stepMs: seconds * 1000, nameAt: formatInstant } : undefined;
}

export const isKey = (text: string): text is Key =>
  isWorkloadKey(text) || isPieceKey(text) || calendarOf(text) !== undefined;

/** Reads `namespace,cause`. */
export function parseKeys(text: string): Key[] {
  const keys = [...new Set(text.split(",").map((key) => key.trim()))];
  const unknown = keys.find((key) => !isKey(key));
  if (unknown !== undefined) throw new UserError(`"${unknown}" is no key: choose among ${KEY_CHOICES}`);
  if (keys.length > KEYS_MAX) throw new UserError(`a report takes at most ${KEYS_MAX} keys`);
  if (keys.filter(calendarOf).length > 1) throw new UserError("only one key can be about time");
  return keys as Key[];
}

/** The name of the row that a workload falls into. */
export function nameUnder(key: WorkloadKey, summary: Summary): string {
  if (!key.startsWith("label:")) return WORKLOAD_KEYS[key as keyof typeof WORKLOAD_KEYS](summary) || NONE;
  const label = key.slice("label:".length);
  const { labels = {} } = summary;
  return (Object.hasOwn(labels, label) && labels[label]) || NONE;
}

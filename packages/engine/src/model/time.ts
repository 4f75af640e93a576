import { remembering, sortBy } from "./collections.ts";
import type { Period } from "./ledger.ts";

/** A container that never started is stamped 1970, and Go's zero time is the year 1. */
const PLAUSIBLE_FROM_MS = Date.UTC(2000, 0, 1);

/** Kubernetes keeps whole seconds. Finer times are cut to match, or one instant would seem to be two. */
export const wholeSecond = (ms: number): number => ms - (ms % 1000);

/** Records and ledgers name the same few instants again and again, and a date is slow to parse or print. */
const INSTANTS_REMEMBERED_MAX = 1000;

const parseInstant = remembering(INSTANTS_REMEMBERED_MAX, (text: string) => {
  const ms = Date.parse(text);
  return ms >= PLAUSIBLE_FROM_MS ? wholeSecond(ms) : undefined;
});

/** Reads a Kubernetes timestamp. */
export const instant = (text: string | undefined): number | undefined => (text ? parseInstant(text) : undefined);

/** RFC 3339 in UTC, with a fraction only where there is one. */
export const formatInstant = remembering(INSTANTS_REMEMBERED_MAX, (ms: number) =>
  new Date(ms).toISOString().replace(".000Z", "Z"),
);

type MaybeTime = number | undefined;

export const earlierOf = (a: MaybeTime, b: MaybeTime): MaybeTime =>
  a === undefined || (b !== undefined && b < a) ? b : a;

export const laterOf = (a: MaybeTime, b: MaybeTime): MaybeTime =>
  a === undefined || (b !== undefined && b > a) ? b : a;

export function earliest(times: Iterable<MaybeTime>): MaybeTime {
  let best: MaybeTime;
  for (const time of times) best = earlierOf(best, time);
  return best;
}

export function latest(times: Iterable<MaybeTime>): MaybeTime {
  let best: MaybeTime;
  for (const time of times) best = laterOf(best, time);
  return best;
}

export const ascending = (times: MaybeTime[]): number[] =>
  sortBy(
    times.filter((time) => time !== undefined),
    (a, b) => a - b,
  );

/** The index of the first item for which `isPast` holds, in a list where it holds from some point on. */
export function bisect<Item>(items: readonly Item[], isPast: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The first of some ascending times that is not before `fromMs`. */
export const firstFrom = (times: readonly number[], fromMs: number): MaybeTime =>
  times[bisect(times, (time) => time >= fromMs)];

/** The time that some periods cover, as periods that are ascending and do not touch. */
export function joinPeriods(periods: readonly Period[]): Period[] {
  const joined: Period[] = [];
  for (const { fromMs, toMs } of periods.toSorted((a, b) => a.fromMs - b.fromMs)) {
    const last = joined.at(-1);
    if (last && fromMs <= last.toMs) last.toMs = Math.max(last.toMs, toMs);
    else joined.push({ fromMs, toMs });
  }
  return joined;
}

/** The newest of the fields that end in `Ms`. What a workload remembers of its neighbours is no evidence of its own. */
export function newestIn(value: object, newest = 0): number | undefined {
  if (Array.isArray(value)) {
    // `for…in` is many times slower on an array.
    for (const item of value) if (typeof item === "object" && item) newest = newestIn(item, newest) ?? 0;
    return newest || undefined;
  }
  for (const field in value) {
    const inner = (value as Record<string, unknown>)[field];
    if (typeof inner === "number") {
      if (inner > newest && field.endsWith("Ms")) newest = inner;
    } else if (typeof inner === "object" && inner && field !== "neighbours") newest = newestIn(inner, newest) ?? 0;
  }
  return newest || undefined;
}

/** What ages count back from where nothing dates them. Years before Kubernetes, so that it cannot pass for the truth. */
export const PLACEHOLDER_DATE_MS = Date.UTC(2010, 0, 1);

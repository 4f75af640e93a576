import type { Extent, Outline } from "../source/source.ts";
import { readDuration } from "./policy.ts";
import type { Params } from "./route.ts";

const known = (...instants: (number | undefined)[]) => instants.filter((ms): ms is number => Number.isFinite(ms));

/** What a question about the extent depends on. The last hour stays the same question as time passes. */
export const extentParams = ({ cluster, namespace, last, since, until }: Params): Params => ({
  cluster,
  namespace,
  last,
  since,
  until,
});

/** What the address chooses. A report's file holds only its own window whole, so no choice reaches beyond that. */
export function extentOf(
  { cluster, namespace, last, since = "", until = "" }: Params,
  { atMs, report }: Outline,
): Extent {
  const lastFromMs = (report?.untilMs ?? atMs) - (readDuration(last).seconds ?? Infinity) * 1000;
  const starts = known(report?.sinceMs, Date.parse(since), lastFromMs);
  const ends = known(report?.untilMs, Date.parse(until));
  return {
    cluster: cluster || undefined,
    namespace: namespace || undefined,
    sinceMs: starts.length ? Math.max(...starts) : undefined,
    untilMs: ends.length ? Math.min(...ends) : undefined,
  };
}

/** The projections refuse such a window. */
export const isEmpty = ({ sinceMs = -Infinity, untilMs = Infinity }: Extent): boolean => sinceMs >= untilMs;

import { plural } from "@jobclock/engine";
import { WARNINGS_NAMED_MAX } from "./limits.ts";

/** How many records there were of each kind. Plain data, so that it can leave a worker. */
export type KindCounts = Record<string, number>;

export const NO_KIND = "";
const OTHER = "other kinds";
const KINDS_COUNTED_MAX = 1000;

/** A kind is shown to the user, so it is counted only if Kubernetes could have given it that name. */
export function countKind(counts: KindCounts, kind: string, count = 1): void {
  if (Object.hasOwn(counts, kind)) counts[kind] = (counts[kind] as number) + count;
  else if (
    kind === OTHER ||
    (/^([A-Za-z][\w.-]{0,120})?$/.test(kind) && Object.keys(counts).length < KINDS_COUNTED_MAX)
  )
    counts[kind] = count;
  else countKind(counts, OTHER, count);
}

export function addCounts(counts: KindCounts, more: KindCounts): void {
  for (const [kind, count] of Object.entries(more)) countKind(counts, kind, count);
}

/** "12 Event, 3 Pod and 4 more kinds", the most frequent first. Empty if there are none. */
export function listKinds(counts: KindCounts): string {
  const kinds = Object.entries(counts).filter(([kind]) => kind !== NO_KIND);
  kinds.sort(([a, ofA], [b, ofB]) => ofB - ofA || a.localeCompare(b));
  const named = kinds.slice(0, WARNINGS_NAMED_MAX).map(([kind, count]) => `${kind} (${count})`);
  const rest = kinds.length - named.length;
  return named.join(", ") + (rest ? ` and ${plural(rest, "more kind")}` : "");
}

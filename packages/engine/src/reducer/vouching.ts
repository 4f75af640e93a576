import { getOrAdd, isSameJson } from "../model/collections.ts";
import type { Gap } from "../model/facts.ts";
import type { Period } from "../model/ledger.ts";
import type { GapRecord, TickRecord } from "../model/record.ts";
import { bisect, latest } from "../model/time.ts";

/** What one cluster's ticks and gaps say. */
export interface Vouching {
  /** Ascending, and not touching. */
  vouched: Period[];
  /** In the order of their ends, so that a workload finds its own without going through those of years before. */
  gaps: Gap[];
}

const cutAt = <Cut extends Period>(periods: Cut[], atMs: number): Cut[] =>
  periods.filter(({ fromMs }) => fromMs < atMs).map((period) => ({ ...period, toMs: Math.min(period.toMs, atMs) }));

export function mergeTick(vouching: Vouching, { fromMs, atMs: toMs, withdrawsLater }: TickRecord): void {
  if (withdrawsLater) {
    vouching.vouched = cutAt(vouching.vouched, toMs);
    vouching.gaps = cutAt(vouching.gaps, toMs);
  }
  const { vouched } = vouching;
  const first = bisect(vouched, (period) => period.toMs >= fromMs);
  const touched = vouched.slice(
    first,
    bisect(vouched, (period) => period.fromMs > toMs),
  );
  vouched.splice(first, touched.length, {
    fromMs: Math.min(fromMs, touched[0]?.fromMs ?? fromMs),
    toMs: Math.max(toMs, touched.at(-1)?.toMs ?? toMs),
  });
}

const endingAfter = (gaps: Gap[], ms: number): number => bisect(gaps, ({ toMs }) => toMs > ms);

/** Beside the state, since that may be frozen when its gaps are read. */
const longestMs = new WeakMap<Gap[], number>();

const longestIn = (gaps: Gap[]): number =>
  getOrAdd(longestMs, gaps, () => latest(gaps.map(({ fromMs, toMs }) => toMs - fromMs)) ?? 0);

/** Those that end after one instant, and do not begin after another. */
export function gapsAfter(gaps: Gap[], ms: number, untilMs = Infinity): Gap[] {
  const end = untilMs === Infinity ? undefined : endingAfter(gaps, untilMs + longestIn(gaps));
  return gaps.slice(endingAfter(gaps, ms), end).filter(({ fromMs }) => fromMs <= untilMs);
}

export function mergeGap({ gaps }: Vouching, record: GapRecord): void {
  const { fromMs, atMs: toMs, reason, groupKind, namespace, uids } = record;
  // A gap that lasts is logged again with each tick, from the same instant.
  const known = gapsAfter(gaps, fromMs - 1).findLast(
    (gap) =>
      gap.fromMs === fromMs && gap.groupKind === groupKind && gap.namespace === namespace && isSameJson(gap.uids, uids),
  );
  if (known && known.toMs >= toMs) return;
  if (longestMs.has(gaps)) longestMs.set(gaps, Math.max(longestIn(gaps), toMs - fromMs));
  if (known) gaps.splice(gaps.lastIndexOf(known), 1);
  gaps.splice(endingAfter(gaps, toMs), 0, { fromMs, toMs, reason, groupKind, namespace, ...(uids && { uids }) });
}

/** The breaks between ticks that end after one instant, and do not begin after another. */
export function holesAfter(vouched: Period[], ms: number, untilMs = Infinity): Gap[] {
  const first = Math.max(
    1,
    bisect(vouched, ({ fromMs }) => fromMs > ms),
  );
  return vouched.slice(first, bisect(vouched, ({ toMs }) => toMs > untilMs) + 1).map(({ fromMs: toMs }, index) => ({
    fromMs: (vouched[first + index - 1] as Period).toMs,
    toMs,
    reason: "no recorder vouches for this time",
  }));
}

/** Drops what says nothing of the time from an instant on. The last tick before stays, for the hole that follows it. */
export function pruneVouching(vouching: Vouching, beforeMs: number): void {
  const { vouched, gaps } = vouching;
  vouching.vouched = vouched.slice(Math.max(0, bisect(vouched, ({ fromMs }) => fromMs > beforeMs) - 1));
  vouching.gaps = gapsAfter(gaps, beforeMs - 1);
}

import { isSameJson } from "../model/collections.ts";
import type { Gap } from "../model/facts.ts";
import type { Period } from "../model/ledger.ts";
import type { GapRecord, TickRecord } from "../model/record.ts";
import { withPeriod } from "../model/time.ts";

/** What one cluster's ticks and gaps say. */
export interface Vouching {
  /** Ascending, and not touching. */
  vouched: Period[];
  gaps: Gap[];
}

const cutAt = <Cut extends Period>(periods: Cut[], atMs: number): Cut[] =>
  periods.filter(({ fromMs }) => fromMs < atMs).map((period) => ({ ...period, toMs: Math.min(period.toMs, atMs) }));

export function mergeTick(vouching: Vouching, { fromMs, atMs: toMs, withdrawsLater }: TickRecord): void {
  if (withdrawsLater) {
    vouching.vouched = cutAt(vouching.vouched, toMs);
    vouching.gaps = cutAt(vouching.gaps, toMs);
  }
  vouching.vouched = withPeriod(vouching.vouched, { fromMs, toMs });
}

export function mergeGap({ gaps }: Vouching, record: GapRecord): void {
  const { fromMs, atMs: toMs, reason, groupKind, namespace, uids } = record;
  // A gap that lasts is logged again with each tick, from the same instant.
  const known = gaps.findLast(
    (gap) =>
      gap.fromMs === fromMs && gap.groupKind === groupKind && gap.namespace === namespace && isSameJson(gap.uids, uids),
  );
  if (!known) gaps.push({ fromMs, toMs, reason, groupKind, namespace, ...(uids && { uids }) });
  else if (toMs > known.toMs) Object.assign(known, { toMs, reason });
}

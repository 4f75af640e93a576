import { getOrAdd } from "../model/collections.ts";
import type { Period } from "../model/ledger.ts";
import type { DeviceAllocation } from "../model/neighbours.ts";
import type { ClusterState } from "./state.ts";

// Holdings are indexed by time, so that a long history does not slow the search for those that were in a stall's way.
const BUCKET_MS = 600_000;
const BUCKETS_PER_HOLDING_MAX = 24;

/** The bucket of those that have not ended, or that lasted long. Every search looks into it. */
const LASTING = -1;

const bucketOf = (ms: number): number => Math.floor(ms / BUCKET_MS);

function bucketsOf({ fromMs, toMs = Infinity }: DeviceAllocation): number[] {
  const first = bucketOf(Math.min(fromMs, toMs));
  const length = bucketOf(Math.max(fromMs, toMs)) - first + 1;
  return length > BUCKETS_PER_HOLDING_MAX ? [LASTING] : Array.from({ length }, (_, step) => first + step);
}

export function removeHolding(cluster: ClusterState, holding: DeviceAllocation): void {
  cluster.holdings.delete(holding.uid);
  for (const bucket of bucketsOf(holding)) {
    const others = cluster.holdingsByTime.get(bucket);
    others?.delete(holding.uid);
    if (others?.size === 0) cluster.holdingsByTime.delete(bucket);
  }
}

/** Replaces that of the same pod. A holding never changes in place, so whoever has one may keep it. */
export function putHolding(cluster: ClusterState, holding: DeviceAllocation): void {
  const known = cluster.holdings.get(holding.uid);
  if (known) removeHolding(cluster, known);
  cluster.holdings.set(holding.uid, holding);
  for (const bucket of bucketsOf(holding))
    getOrAdd(cluster.holdingsByTime, bucket, () => new Map()).set(holding.uid, holding);
}

/** All that overlap the period, and some more. */
export function holdingsAround({ holdingsByTime }: ClusterState, { fromMs, toMs }: Period): DeviceAllocation[] {
  const [first, last] = [bucketOf(Math.min(fromMs, toMs)), bucketOf(Math.max(fromMs, toMs))];
  const buckets =
    last - first < holdingsByTime.size
      ? Array.from({ length: last - first + 1 }, (_, step) => first + step)
      : [...holdingsByTime.keys()].filter((bucket) => first <= bucket && bucket <= last);
  const found: DeviceAllocation[] = [];
  for (const bucket of [LASTING, ...buckets]) {
    for (const holding of holdingsByTime.get(bucket)?.values() ?? []) {
      const isRepeat = bucket > first && bucket > bucketOf(Math.min(holding.fromMs, holding.toMs ?? Infinity));
      if (!isRepeat) found.push(holding);
    }
  }
  return found;
}

import { getOrAdd } from "../model/collections.ts";
import type { Allocation } from "../model/neighbours.ts";
import { type ClusterState, hourOf, noteChange } from "./state.ts";

// Allocations are indexed by hour, so that a long history does not slow the search for those that were in a wait's way.
const HOURS_INDEXED_MAX = 24;

/** The entry of those that have not ended, or that lasted long. Every search looks into it. */
const LASTING = -1;

function hoursOf({ fromMs, toMs = Infinity }: Allocation): number[] {
  const first = hourOf(fromMs);
  const length = hourOf(toMs) - first + 1;
  return length > HOURS_INDEXED_MAX ? [LASTING] : Array.from({ length }, (_, step) => first + step);
}

function unindex(cluster: ClusterState, allocation: Allocation): void {
  for (const hour of hoursOf(allocation)) {
    const others = cluster.allocationsByHour.get(hour);
    others?.delete(allocation.uid);
    if (others?.size === 0) cluster.allocationsByHour.delete(hour);
  }
}

export function removeAllocation(cluster: ClusterState, allocation: Allocation): void {
  cluster.allocations.delete(allocation.uid);
  unindex(cluster, allocation);
  noteChange(cluster, allocation.fromMs);
}

/** Replaces that of the same UID. An allocation never changes in place, so whoever has one may keep it. */
export function putAllocation(cluster: ClusterState, allocation: Allocation): void {
  const known = cluster.allocations.get(allocation.uid);
  if (known) unindex(cluster, known);
  cluster.allocations.set(allocation.uid, allocation);
  for (const hour of hoursOf(allocation)) {
    getOrAdd(cluster.allocationsByHour, hour, () => new Map()).set(allocation.uid, allocation);
  }
  for (const end of ["fromMs", "toMs"] as const) {
    if (known?.[end] === allocation[end]) continue;
    noteChange(cluster, known?.[end]);
    noteChange(cluster, allocation[end]);
  }
}

/** All that overlap the hour, each once, and some more. */
export function* allocationsAround({ allocationsByHour }: ClusterState, hour: number): Iterable<Allocation> {
  yield* allocationsByHour.get(LASTING)?.values() ?? [];
  yield* allocationsByHour.get(hour)?.values() ?? [];
}

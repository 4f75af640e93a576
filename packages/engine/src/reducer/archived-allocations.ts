// Only ticks prune a cluster's past. An import has none, and its next file may tell of any time, so what pods held long
// ago is not dropped. It leaves memory for an archive, and no answer changes.
import type { Allocation } from "../model/neighbours.ts";
import { removeAllocation } from "./allocations.ts";
import { type ClusterState, HOUR_MS, hourOf } from "./state.ts";

/** Most waits are shorter, and so are surveyed from memory. */
const KEPT_IN_MEMORY_MS = 2 * HOUR_MS;

const archiveOf = ({ archive, archivedHours }: ClusterState) => (archivedHours.size ? archive : undefined);

/** What a pod holds or held. */
export const allocationOf = (cluster: ClusterState, uid: string): Allocation | undefined =>
  cluster.allocations.get(uid) ?? archiveOf(cluster)?.get(uid);

/** Before it is put into memory again. */
export function unarchiveAllocation(cluster: ClusterState, uid: string): void {
  if (!cluster.allocations.has(uid)) archiveOf(cluster)?.remove(uid);
}

export const archivedIn = (cluster: ClusterState, hour: number): Allocation[] =>
  archiveOf(cluster)?.during({ fromMs: hour * HOUR_MS, toMs: (hour + 1) * HOUR_MS }) ?? [];

/** Moves those of pods that ended after the last tick, and well before `newestMs`. Gives their UIDs. */
export function archiveAllocations(cluster: ClusterState, newestMs: number): string[] {
  const { archive, archivedHours } = cluster;
  const ended = { fromMs: cluster.vouched.at(-1)?.toMs ?? 0, toMs: newestMs - KEPT_IN_MEMORY_MS };
  if (!archive || ended.toMs <= ended.fromMs) return [];
  const moved: string[] = [];
  for (const allocation of cluster.allocations.values()) {
    const { uid, node, fromMs, toMs = Infinity } = allocation;
    if (!node || toMs <= ended.fromMs || toMs >= ended.toMs) continue;
    archive.put({ ...allocation, toMs });
    removeAllocation(cluster, allocation);
    archivedHours.add(hourOf(fromMs)).add(hourOf(toMs));
    moved.push(uid);
  }
  return moved;
}

export function pruneArchivedAllocations(cluster: ClusterState, beforeMs: number): void {
  archiveOf(cluster)?.prune(beforeMs);
  for (const hour of cluster.archivedHours) if (hour < hourOf(beforeMs)) cluster.archivedHours.delete(hour);
}

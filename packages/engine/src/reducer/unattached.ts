import { type EventFact, eventsOf, isInferred } from "../model/facts.ts";
import { newestIn } from "../model/time.ts";
import { removeAllocation } from "./allocations.ts";
import { pruneArchivedAllocations } from "./archived-allocations.ts";
import { pruneContext } from "./context.ts";
import { rootOf } from "./ownership.ts";
import { type ClusterState, hourOf, noteChange, removeObject, unindexEvent } from "./state.ts";

/** Drops the past of objects that belong to no workload, such as a CronJob or the pods of a database. Gives their UIDs. */
export function pruneUnattached(cluster: ClusterState, beforeMs: number): string[] {
  // What an object of the context holds goes with that object.
  const released = [...cluster.allocations.values()].filter(({ node, toMs = Infinity }) => node && toMs < beforeMs);
  for (const allocation of released) removeAllocation(cluster, allocation);
  pruneArchivedAllocations(cluster, beforeMs);
  const context = pruneContext(cluster, beforeMs);
  cluster.prunedBeforeMs = Math.max(cluster.prunedBeforeMs, beforeMs);
  noteChange(cluster, 0);
  for (const hour of cluster.eventfulHours) if (hour < hourOf(beforeMs)) cluster.eventfulHours.delete(hour);

  const unattached = [...cluster.objects.values()].filter((object) => !rootOf(cluster, object));
  for (const object of unattached) {
    // The recorder follows a pod that nothing owns only if it holds an accelerator, so its deletion may never come.
    const isOver = isInferred(object) || object.gone || (object.kind === "Pod" && !object.owner);
    if (isOver && !cluster.children.has(object.uid) && (newestIn(object) ?? 0) < beforeMs) {
      removeObject(cluster, object);
      continue;
    }
    object.history = object.history.filter(
      ({ lastSeenMs = Infinity }, index, all) => lastSeenMs >= beforeMs || index === all.length - 1,
    );
    const isOld = ({ timesMs }: EventFact) => (timesMs.at(-1) ?? 0) < beforeMs;
    for (const event of eventsOf(object).filter(isOld)) unindexEvent(cluster, object, event);
    object.events &&= object.events.filter((event) => !isOld(event));
  }
  return [...context, ...[...released, ...unattached].map(({ uid }) => uid)];
}

import { isInferred } from "../model/facts.ts";
import { newestIn } from "../model/time.ts";
import { removeHolding } from "./device-allocations.ts";
import { rootOf } from "./ownership.ts";
import { type ClusterState, removeEvent, removeObject } from "./state.ts";

/** Drops the past of objects that belong to no workload, such as a CronJob or the pods of a database. Gives their UIDs. */
export function pruneUnattached(cluster: ClusterState, beforeMs: number): string[] {
  const released = [...cluster.holdings.values()].filter(({ toMs = Infinity }) => toMs < beforeMs);
  for (const holding of released) removeHolding(cluster, holding);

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
    for (const [key, { timesMs }] of Object.entries(object.events ?? {})) {
      if ((timesMs.at(-1) ?? 0) >= beforeMs) continue;
      removeEvent(cluster, object, key);
      delete object.events?.[key];
    }
  }
  return [...released, ...unattached].map(({ uid }) => uid);
}

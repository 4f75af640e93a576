import { ofKind } from "../../context/adapter.ts";
import { admission, localQueue } from "../../context/queues.ts";
import { compareText } from "../../model/collections.ts";
import type { ContextFacts, Neighbours } from "../../model/neighbours.ts";
import { latest } from "../../model/time.ts";
import { contextOfKind } from "../context.ts";
import type { ClusterState } from "../state.ts";
import { cacheOf } from "./cache.ts";

const latestOf = <Read>({ history, gone }: ContextFacts<Read>) => (gone ? undefined : history.at(-1)?.snapshot);

/** By UID, how many Workloads are ahead of each that waits now: Kueue goes by priority, and then by age. */
function placesInLine(cluster: ClusterState): Map<string, number> {
  const leadsTo = new Map<string, string | undefined>();
  for (const queue of ofKind(localQueue, contextOfKind(cluster, localQueue.kind))) {
    if (!queue.gone) leadsTo.set(`${queue.namespace}/${queue.name}`, latestOf(queue)?.clusterQueue);
  }
  const waiting = ofKind(admission, contextOfKind(cluster, admission.kind)).flatMap((object) => {
    const { isWaiting, localQueue: name, priority = 0, evictedAtMs } = latestOf(object) ?? {};
    const queue = isWaiting ? leadsTo.get(`${object.namespace}/${name}`) : undefined;
    return queue ? { uid: object.uid, queue, priority, sinceMs: object.createdAtMs ?? evictedAtMs ?? 0 } : [];
  });
  waiting.sort((a, b) => b.priority - a.priority || a.sinceMs - b.sinceMs || compareText(a.uid, b.uid));
  return new Map(
    [...Map.groupBy(waiting, ({ queue }) => queue).values()].flatMap((line) =>
      line.map(({ uid }, ahead) => [uid, ahead]),
    ),
  );
}

const changedAtMsIn = (cluster: ClusterState): number =>
  latest(
    contextOfKind(cluster, admission.kind).map(({ history, gone }) => gone?.atMs ?? history.at(-1)?.firstSeenMs),
  ) ?? 0;

export function lineOf(cluster: ClusterState, context: ContextFacts[]): Neighbours["line"] {
  const own = ofKind(admission, context).find((object) => latestOf(object)?.isWaiting);
  if (!own) return undefined;
  const survey = () => ({ places: placesInLine(cluster), sinceMs: changedAtMsIn(cluster) });
  const { places, sinceMs } = cacheOf(cluster).ofContext("line", survey, (found) => found.places.size);
  const ahead = places.get(own.uid);
  return ahead === undefined ? undefined : { ahead, sinceMs };
}

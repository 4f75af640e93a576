import type { Period } from "../model/ledger.ts";
import type { ContextFacts } from "../model/neighbours.ts";
import { ofKind } from "./adapter.ts";
import { type Demand, demandFor } from "./demand.ts";
import { admission, clusterQueue, groupAdmission, localQueue, queueResource, volcanoQueue } from "./queues.ts";
import { snapshotAt, spellsOf } from "./spells.ts";

export interface QueueWait extends Period {
  queue: { kind: string; name: string };
  demand: Demand;
}

/** The ClusterQueue that has admitted a workload, or else the one that its LocalQueue leads to. */
export function clusterQueueIn(context: readonly ContextFacts[] | undefined, atMs: number): string | undefined {
  const own = snapshotAt(admission, context, atMs);
  const everAdmittedBy = () =>
    ofKind(admission, context).flatMap(({ history }) =>
      history.flatMap(({ snapshot }) => snapshot.clusterQueue ?? []),
    )[0];
  return own?.clusterQueue ?? snapshotAt(localQueue, context, atMs, own?.localQueue)?.clusterQueue ?? everAdmittedBy();
}

const waitIn = (kind: string, name: string, fromMs: number, toMs: number): QueueWait => ({
  queue: { kind, name },
  demand: demandFor(queueResource(kind, name)),
  fromMs,
  toMs,
});

/** When a workload had none of its queue's quota, by the context that it refers to. */
export function queueWaitsIn(context: readonly ContextFacts[] | undefined): QueueWait[] {
  const localQueues = ofKind(localQueue, context);
  const inKueue = ofKind(admission, context).flatMap((object) =>
    spellsOf(object).flatMap(({ fromMs, toMs, snapshot }) => {
      // A dump shows only the admission, and its time.
      const untilMs = snapshot.isWaiting || snapshot.evictedFor ? toMs : Math.min(toMs, snapshot.reservedAtMs ?? 0);
      const name = untilMs > fromMs ? clusterQueueIn([object, ...localQueues], fromMs) : undefined;
      return name ? waitIn(clusterQueue.kind, name, fromMs, untilMs) : [];
    }),
  );
  const inVolcano = ofKind(groupAdmission, context).flatMap((object) =>
    spellsOf(object).flatMap(({ fromMs, toMs, snapshot: { phase, queue } }) =>
      phase === "Pending" || phase === "Inqueue" ? waitIn(volcanoQueue.kind, queue, fromMs, toMs) : [],
    ),
  );
  return [...inKueue, ...inVolcano];
}

import type { ContextFacts } from "../model/neighbours.ts";
import { groupOf, type Typed } from "../model/record.ts";
import type { ContextAdapter } from "./adapter.ts";
import { deviceClaim, volumeClaim } from "./claims.ts";
import { cronSchedule } from "./cron-job.ts";
import { namespace } from "./namespace.ts";
import { node } from "./node.ts";
import { admission, clusterQueue, groupAdmission, localQueue, volcanoQueue } from "./queues.ts";
import { resourceQuota } from "./quota.ts";

/** The allow-list, the readers, the watcher, the chart's rights, retention and Kafka's routing all follow this. */
export const CONTEXT_KINDS: readonly ContextAdapter[] = [
  node,
  namespace,
  volumeClaim,
  deviceClaim,
  resourceQuota,
  cronSchedule,
  clusterQueue,
  localQueue,
  admission,
  volcanoQueue,
  groupAdmission,
];

const BY_KIND = new Map(CONTEXT_KINDS.map((adapter) => [adapter.kind, adapter]));

export function contextAdapterOf({ apiVersion, kind }: Typed): ContextAdapter | undefined {
  const adapter = BY_KIND.get(kind);
  return adapter?.group === groupOf(apiVersion) ? adapter : undefined;
}

/** It exists, and more may come of it. */
export function isStanding(object: ContextFacts): boolean {
  const last = object.history.at(-1);
  return !object.gone && !(last && contextAdapterOf(object)?.isSpent?.(last.snapshot));
}

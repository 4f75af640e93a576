import { hasCode, pathOf } from "@jobclock/kube";
import type { AppendQueue } from "./append-queue.ts";
import { listed } from "./listed.ts";
import type { RecordFilter } from "./record-filter.ts";
import type { Setting } from "./setting.ts";
import { PODS } from "./watched-kinds.ts";

const RESOURCE = { apiVersion: "v1", plural: PODS.plural };

/** Fetches the pods that were passed over before their StatefulSet was known to be batch work. */
export async function revisitPods(
  { api, cluster }: Setting,
  filter: RecordFilter,
  queue: AppendQueue,
  signal: AbortSignal,
): Promise<void> {
  for (const namespace of filter.namespacesToRevisit) {
    try {
      for await (const { items } of api.list(pathOf(RESOURCE, namespace), { signal })) {
        const unseen = items.filter(({ metadata }) => !filter.presentOf("/Pod").has(metadata.uid ?? ""));
        const records = listed(cluster, api.serverClock.nowMs(), RESOURCE, PODS, unseen);
        for (const record of records) queue.push(filter.select(record));
      }
    } catch (error) {
      // The watch of pods reports that.
      if (!hasCode(error, 403)) throw error;
    }
    filter.namespacesToRevisit.delete(namespace);
  }
}

import { workloadKey } from "@jobclock/engine";
import { type Changes, scopeTest, type WorkloadFilter } from "@jobclock/projections/api";
import type { Summary } from "@jobclock/projections/summary";
import type { SSEStreamingApi } from "hono/streaming";
import type { Caller } from "../access/caller.ts";
import {
  STREAM_BACKLOG_MAX,
  STREAM_EVENT_ROWS_MAX,
  STREAM_SILENCE_MS_MAX,
  STREAM_WRITE_TIMEOUT_MS,
} from "../limits.ts";
import { clustersFor, type WorkloadSource } from "../view/source.ts";

type Change = Summary | Changes["removed"][number];

export interface Reader {
  place: Pick<WorkloadFilter, "cluster" | "namespace">;
  /** Asked before each event, so that a stream outlives neither its token nor a permission. */
  identify(): Promise<Caller>;
  /** Drops the connection with whatever is buffered for it. */
  cutOff(): void;
}

/** Sends changes until the reader leaves. A slow one skips to the latest row of each workload. */
export async function streamChanges(source: WorkloadSource, out: SSEStreamingApi, reader: Reader): Promise<void> {
  const { cluster, namespace } = reader.place;
  const backlog = new Map<string, Change>();
  let wake = () => {};
  let lastClusters = "";
  let lastSentMs = -Infinity;

  const unsubscribe = source.subscribe(({ rows, removed }) => {
    for (const change of [...rows, ...removed]) {
      const isWanted = (!cluster || change.cluster === cluster) && (!namespace || change.namespace === namespace);
      if (isWanted) backlog.set(workloadKey(change), change);
    }
    if (backlog.size > STREAM_BACKLOG_MAX) reader.cutOff();
    wake();
  });
  const heartbeat = setInterval(() => wake(), STREAM_SILENCE_MS_MAX / 3);
  out.onAbort(() => wake());

  async function send(due: Change[]) {
    const { scope } = await reader.identify();
    const visible = due.filter(scopeTest(scope));
    const changes: Changes = {
      rows: visible.filter((change) => "state" in change),
      removed: visible.filter((change) => !("state" in change)),
      // A reader carries its rows on to these instants, which it must not do before it has every change up to them.
      clusters: backlog.size ? [] : clustersFor(source, scope),
    };
    const clusters = JSON.stringify(changes.clusters);
    if (!visible.length && clusters === lastClusters && performance.now() - lastSentMs < STREAM_SILENCE_MS_MAX) return;
    [lastClusters, lastSentMs] = [clusters, performance.now()];
    const patience = setTimeout(reader.cutOff, STREAM_WRITE_TIMEOUT_MS);
    await out.writeSSE({ event: "changes", data: JSON.stringify(changes) });
    clearTimeout(patience);
  }

  try {
    await send([]);
    while (!out.aborted) {
      if (!backlog.size) await new Promise<void>((resolve) => (wake = resolve));
      const due: Change[] = [];
      for (const [key, change] of backlog) {
        backlog.delete(key);
        if (due.push(change) === STREAM_EVENT_ROWS_MAX) break;
      }
      await send(due);
    }
  } finally {
    clearInterval(heartbeat);
    unsubscribe();
  }
}

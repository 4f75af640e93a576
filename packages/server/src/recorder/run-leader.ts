import type { BlindSpot, Policy } from "@jobclock/engine";
import { type WatchOptions, watchCluster } from "@jobclock/ingest/watch";
import type { ApiClient } from "@jobclock/kube";
import type { LogWriter } from "@jobclock/log";
import type { FoldedLog } from "@jobclock/store";
import { together } from "@jobclock/store";
import { reconcilersOf, runActions } from "../controllers/index.ts";
import type { ActionSetting, Logger } from "../controllers/reconciler.ts";
import type { ActionOptions, RecorderOptions, RetentionOptions } from "../settings.ts";
import { DRAIN_MS_MAX } from "./limits.ts";

export interface Recording {
  api: ApiClient;
  options: RecorderOptions & RetentionOptions & ActionOptions;
  policy: Policy;
  logger: Logger;
  /** Told each second what the recorder cannot see. */
  onBlindSpots?: ((spots: BlindSpot[]) => void) | undefined;
  counters?: ActionSetting["counters"];
}

export interface Leadership extends Recording, Pick<WatchOptions, "pace"> {
  /** Of the log so far. It tells what has vanished since the last run. */
  folded: FoldedLog;
  writer: LogWriter;
  /** Asked just before each write to the cluster. */
  mayAct?: () => boolean;
}

function pastOf({ fold }: FoldedLog, cluster: string): WatchOptions["past"] {
  const objects = () => fold.workloads().flatMap((id) => (id.cluster === cluster && fold.factsOf(id)?.objects) || []);
  const lastKnownMs = () => objects().reduce((ms, { createdAtMs = 0 }) => Math.max(ms, createdAtMs), 0) || undefined;
  return { vouchedToMs: fold.vouchedToMs(cluster), lastKnownMs };
}

/** What only one process may do for a cluster: record it, publish Events and enforce. If one part fails, both stop. */
export function runLeader(leadership: Leadership, stop: AbortSignal): Promise<void> {
  const { api, options, logger, folded, writer, onBlindSpots } = leadership;
  const { cluster, namespace: namespaces } = options;
  const watching = {
    ...{ api, cluster, writer, namespaces, onBlindSpots },
    pace: { drainMs: DRAIN_MS_MAX, ...leadership.pace },
    past: pastOf(folded, cluster),
    present: folded.fold.present(cluster),
    logger: {
      info: (text: string) => logger.info({ cluster }, text),
      warn: (text: string) => logger.warn({ cluster }, text),
    },
    onReady: () => logger.info({ cluster }, `recording ${namespaces?.join(", ") ?? "all namespaces"} of ${api.server}`),
  };
  return together(stop, (signal) => [
    watchCluster({ ...watching, signal }),
    ...(reconcilersOf(options).length > 0 ? [runActions({ ...leadership, cluster, signal })] : []),
  ]);
}

import type { Policy } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import type { Logger } from "pino";
import type { HealthBoard } from "../health/index.ts";
import { METRICS_SETTLE_INTERVAL_MS } from "../limits.ts";
import type { Metrics } from "../metrics/index.ts";
import { evidenceFinder } from "./evidence.ts";
import type { View } from "./feed.ts";
import { LiveSource } from "./live-source.ts";
import type { WorkloadSource } from "./source.ts";

export interface SourceOptions {
  log: Log;
  view: View;
  policy: Policy;
  metrics: Metrics;
  health: HealthBoard;
  logger: Logger;
}

/** Keeps rows and metrics in step with a view, until the signal. Resolves once every workload has its row. */
export async function startSource(options: SourceOptions, signal: AbortSignal): Promise<WorkloadSource> {
  const { log, view, policy, metrics, health, logger } = options;
  const { fold, history } = view;
  const source = new LiveSource({ fold, history, policy, health, logger, recordsOf: evidenceFinder(log) });
  view.onChange((ids, news) => source.changed(ids, news));
  view.onRetire((ids) => source.retired(ids));
  await source.start(signal);

  metrics.watch(source);
  source.subscribe((changes) => metrics.noteChanges(changes));
  const settling = setInterval(() => metrics.settle(), METRICS_SETTLE_INTERVAL_MS).unref();
  signal.addEventListener("abort", () => clearInterval(settling));
  return source;
}

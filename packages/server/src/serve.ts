import { statfs } from "node:fs/promises";
import { dirname } from "node:path";
import type { BlindSpot, Policy } from "@jobclock/engine";
import { ApiClient } from "@jobclock/kube";
import type { Log } from "@jobclock/log";
import { openLog } from "@jobclock/store";
import { type Logger, pino } from "pino";
import { gateFor, needsToken } from "./access/gate.ts";
import { PLAIN_HTTP_REFUSAL, wouldExposeTokens } from "./access/plain-http.ts";
import { HealthBoard } from "./health/index.ts";
import { boundHeapGrowth } from "./heap/index.ts";
import { probesApp, serviceApp } from "./http/app.ts";
import { listen } from "./http/listen.ts";
import { HEAP_GROWTH_PERCENT_AT_START } from "./limits.ts";
import { Metrics } from "./metrics/index.ts";
import { livePage } from "./page/document.ts";
import { retentionOf, type ServeOptions } from "./settings.ts";
import type { Feed } from "./view/feed.ts";
import { openFeed } from "./view/open-feed.ts";
import type { WorkloadSource } from "./view/source.ts";
import { startSource } from "./view/start-source.ts";

const loggerAt = (level: string): Logger =>
  pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );

function diskOf({ cacheDirectory }: Log) {
  if (cacheDirectory === undefined) return undefined;
  return async () => {
    const { bavail, blocks, bsize } = await statfs(dirname(cacheDirectory));
    return { freeBytes: bavail * bsize, sizeBytes: blocks * bsize };
  };
}

/** Runs until SIGTERM or SIGINT. The ports open first, so that health answers while a long log is read. */
export async function serve(options: ServeOptions, policy: Policy, version: string): Promise<void> {
  const { cluster, watch, tlsCert: certFile, tlsKey: keyFile } = options;
  boundHeapGrowth(HEAP_GROWTH_PERCENT_AT_START);
  const logger = loggerAt(options.logLevel);
  const stopping = new AbortController();
  const api = watch || needsToken(options) ? await ApiClient.connect(options) : undefined;
  const log = await openLog(options.log, (text) => logger.warn(text));
  const opened: { close(): Promise<void> }[] = [log];
  let feed: Feed | undefined;
  let source: WorkloadSource | undefined;

  for (const signal of ["SIGTERM", "SIGINT"]) {
    process.once(signal, () => {
      logger.info({ signal }, "stopping");
      // Reading the log cannot be interrupted, and there is nothing to lose yet.
      if (!feed) process.exit(0);
      stopping.abort();
    });
  }

  const currentSource = () => source;
  const gate = gateFor(options, api, currentSource);
  const health = new HealthBoard();
  const nowMs = () => (watch && api ? api.serverClock.nowMs() : Date.now());
  const split = { by: options.metricsLabel, groupsMax: options.metricsLabelSets };
  const metrics = new Metrics({
    ...split,
    version,
    health,
    nowMs,
    recorded: watch ? cluster : undefined,
    disk: diskOf(log),
  });
  const isReady = () => source !== undefined && (!watch || feed?.view.fold.vouchedToMs(cluster) !== undefined);
  const probes = { isReady, health, metrics, logger };
  const app = serviceApp({
    ...probes,
    currentSource,
    gate,
    policy,
    version,
    nowMs,
    isRecording: watch,
    page: livePage(),
  });

  try {
    const main = await listen(app, options.listen, certFile && keyFile ? { certFile, keyFile, logger } : undefined);
    opened.push(main);
    const second = options.metricsListen && (await listen(probesApp(probes), options.metricsListen));
    if (second) opened.push(second);
    logger.info({ url: main.url, metricsUrl: second?.url, needsToken: needsToken(options), version }, "listening");
    if (wouldExposeTokens(options)) logger.warn(PLAIN_HTTP_REFUSAL);

    const onBlindSpots = (spots: BlindSpot[]) => health.noteOwn(cluster, spots);
    const recording =
      api && watch ? { api, options, policy, logger, onBlindSpots, counters: metrics.actions } : undefined;
    feed = await openFeed(log, {
      recording,
      retention: retentionOf(options),
      logger,
      onRecords: (records) => metrics.countRecords(records),
    });
    // Behind the ports in the order of closing, so that no request finds the history closed.
    opened.splice(1, 0, feed);
    source = await startSource({ log, view: feed.view, policy, metrics, health, logger }, stopping.signal);
    logger.info({ log: log.location }, "the log has been read");
    boundHeapGrowth();
    if (!stopping.signal.aborted) await feed.run(stopping.signal);
  } finally {
    stopping.abort();
    for (const resource of opened.reverse()) await resource.close();
  }
  logger.info("stopped");
}

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readInputs } from "@jobclock/ingest/files";
import { FileLog } from "@jobclock/log/files";
import { FoldedLog } from "@jobclock/store";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { loopbackGate } from "../access/loopback.ts";
import { HealthBoard } from "../health/index.ts";
import { serviceApp } from "../http/app.ts";
import { listen } from "../http/listen.ts";
import { Metrics } from "../metrics/index.ts";
import { startSource } from "../view/start-source.ts";

const START_MS = Date.parse("2026-03-01T12:00:00Z");
export const msAt = (seconds) => START_MS + seconds * 1000;
export const timeAt = (seconds) => new Date(msAt(seconds)).toISOString().replace(".000", "");

let version = 0;
const seen = (seconds, apiVersion, kind, metadata, rest) => ({
  type: "MODIFIED",
  cluster: "default",
  atMs: msAt(seconds),
  object: { apiVersion, kind, metadata: { ...metadata, resourceVersion: String(++version) }, ...rest },
});

export const tick = (from, to) => ({ type: "TICK", cluster: "default", fromMs: msAt(from), atMs: msAt(to) });

/** The records of a Job with one pod. Its UID is its name, and times are seconds after the start. */
export function job(name, { namespace = "ml", created = 0, deadline, gpus, annotations } = {}) {
  const metadata = { name, namespace, uid: name, creationTimestamp: timeAt(created), annotations };
  const ownerReferences = [{ apiVersion: "batch/v1", kind: "Job", name, uid: name, controller: true }];
  const containers = [{ name: "main", resources: gpus && { limits: { "nvidia.com/gpu": String(gpus) } } }];
  const condition = (type, status, at, more) => ({ type, status, lastTransitionTime: timeAt(at), ...more });
  const itself = (at, conditions) =>
    seen(at, "batch/v1", "Job", metadata, {
      spec: { parallelism: 1, activeDeadlineSeconds: deadline },
      status: { startTime: timeAt(created), conditions },
    });
  const pod = (at, nodeName, status) =>
    seen(
      at,
      "v1",
      "Pod",
      { ...metadata, name: `${name}-0`, uid: `${name}-0`, ownerReferences },
      { spec: { restartPolicy: "Never", nodeName, containers }, status },
    );
  const message = "0/1 nodes are available: 1 Insufficient nvidia.com/gpu.";
  return {
    blocked: () => [
      itself(created, []),
      pod(created, undefined, {
        phase: "Pending",
        conditions: [condition("PodScheduled", "False", created, { reason: "Unschedulable", message })],
      }),
    ],
    runs: (at = created) => [
      itself(at, []),
      pod(at, "node-1", {
        phase: "Running",
        conditions: [condition("PodScheduled", "True", at)],
        containerStatuses: [{ name: "main", restartCount: 0, state: { running: { startedAt: timeAt(at) } } }],
      }),
    ],
    completes: (at) => [itself(at, [condition("Complete", "True", at)])],
  };
}

export async function incident(name) {
  const path = fileURLToPath(new URL(`../../../../fixtures/incidents/${name}/watch.jsonl`, import.meta.url));
  const records = [];
  for await (const batch of readInputs([path])) records.push(...batch);
  return records;
}

/** Serves a log on loopback until the test ends. What had ended in `records` is in the history by then. */
export async function serving(records, { gate = () => loopbackGate, policy = {}, clock = undefined } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "jobclock-service-"));
  const log = new FileLog(folder);
  const rawWriter = await log.openWriter();
  await rawWriter.append(records);
  await (await FoldedLog.open(log, { role: "writer" })).close();

  const folded = await FoldedLog.open(log, { role: "writer" });
  const writer = folded.feeding(rawWriter);
  const stop = new AbortController();
  const logger = pino({ level: "silent" });
  const health = new HealthBoard(clock);
  const metrics = new Metrics({ version: "1.0.0", health, nowMs: Date.now });
  folded.onChange((_, { records }) => metrics.countRecords(records));
  const source = await startSource({ log, view: folded, policy, metrics, health, logger }, stop.signal);
  const app = serviceApp({
    ...{
      currentSource: () => source,
      isReady: () => true,
      gate: gate(source),
      isRecording: true,
      health,
      nowMs: Date.now,
    },
    ...{
      policy,
      metrics,
      logger,
      version: "1.0.0",
      page: { html: "<p>page", contentSecurityPolicy: "default-src 'none'" },
    },
  });
  const { url, close } = await listen(app, { host: "127.0.0.1", port: 0 });
  onTestFinished(async () => {
    stop.abort();
    await close();
    await writer.close();
    await folded.close();
    rmSync(folder, { recursive: true });
  });

  const get = (path, token) => fetch(url + path, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  const json = async (path, token) => (await get(path, token)).json();
  return {
    ...{ url, folded, health, get, json },
    append: (...more) => writer.append(more.flat()),
    names: async (query, token) => (await json(`/api/workloads?${query}`, token)).rows.map(({ name }) => name),
  };
}

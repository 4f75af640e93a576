// From a watch server on loopback to the synced log and the API: the most records a second, and the delay at a rate.
//
//   [--seconds 20] [--rate 10000]
import { get } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Churn } from "./support/churn.js";
import { MockCluster } from "./support/mock-cluster.js";
import * as bench from "./support/service.js";

const { seconds, rate } = bench.numbersFromArguments({ seconds: 20, rate: 10_000 });
const BACKLOG_MAX = 2000;
const WARM_UP_MS = 4000;
const SHOWN_AS = { create: "blocked", run: "running", finish: "ended" };

/** An act's delay ends when the API's stream shows the state that it leads to, or a later one. */
function timeActs(service, churn, fromMs) {
  const [waiting, delaysMs, order] = [new Map(), [], Object.values(SHOWN_AS)];
  churn.onAct = ({ uid }, act) => {
    if (SHOWN_AS[act] && Date.now() >= fromMs) waiting.set(`${uid} ${SHOWN_AS[act]}`, performance.now());
  };
  const onLine = (line) => {
    for (const { uid, state } of line.startsWith("data: ") ? JSON.parse(line.slice(6)).rows : []) {
      for (const key of order.slice(0, order.indexOf(state) + 1).map((shown) => `${uid} ${shown}`)) {
        if (waiting.has(key)) delaysMs.push(performance.now() - waiting.get(key));
        waiting.delete(key);
      }
    }
  };
  const stream = get(`${service.url}/api/stream`, (response) => {
    createInterface(response)
      .on("line", onLine)
      .on("error", () => {});
  });
  return { waiting, delaysMs, close: () => stream.destroy() };
}

async function measure(perSecond) {
  const cluster = await new MockCluster().listen();
  const service = await bench.startService(bench.temporaryFolder(), cluster);
  const churn = new Churn(cluster, { pods: 4, pauseMs: () => 1200 });
  const startMs = Date.now();
  const timed = timeActs(service, churn, startMs + WARM_UP_MS);
  const cpuBefore = await service.metric("process_cpu_seconds_total");
  // Flat out, the server waits for the service. At a rate it does not, so falling behind shows as delay.
  const hasRoom = () =>
    perSecond ? cluster.version < ((Date.now() - startMs) * perSecond) / 1000 : cluster.backlog < BACKLOG_MAX;
  for (; Date.now() < startMs + seconds * 1000; await sleep(2)) {
    for (let acts = 0; acts < 100 && hasRoom(); acts++) churn.step();
  }
  const [sent, lastJob] = [cluster.version, churn.jobs.at(-1)];
  await bench.until(() => !timed.waiting.has(`${lastJob.uid} blocked`) && cluster.backlog === 0, "the last Job");
  const sustained = sent / ((Date.now() - startMs) / 1000);
  const cpuMicros = (((await service.metric("process_cpu_seconds_total")) - cpuBefore) * 1e6) / sent;

  churn.onAct = () => {};
  for (; !churn.isOver; await sleep(2)) while (cluster.backlog < BACKLOG_MAX && churn.step(false));
  const overAtMs = Date.now();
  await bench.until(async () => (await service.json("/api/status")).clusters[0].vouchedToMs >= overAtMs, "a last tick");
  await bench.until(async () => (await service.json("/api/workloads?state=open&limit=1")).rows.length === 0, "the end");
  await bench.until(() => timed.waiting.size === 0, "every change to show on the stream", 30_000);
  if (perSecond) {
    const [p50, p99] = [0.5, 0.99].map((share) => bench.percentile(timed.delaysMs, share).toFixed(0));
    bench.report(`live at ${perSecond} records/s: delay p50, p99`, `${p50} ms, ${p99} ms`, "p99 under 250 ms");
  } else bench.report("live, flat out: records/s", sustained.toFixed(0), "20000");
  bench.report(
    "  CPU per record, and peak memory",
    `${cpuMicros.toFixed(0)} µs, ${service.peakMegabytes().toFixed(0)} MB`,
  );
  await bench.checkLedgers(service, churn.jobs);
  timed.close();
  await service.stop();
  cluster.close();
}

await measure();
if (rate) await measure(rate);

// Churn with a fault about every half minute. Memory must stay flat, and no ledger may claim what did not happen.
//
//   [--minutes 20] [--jobs-per-second 10]
import { setTimeout as sleep } from "node:timers/promises";
import { Churn } from "./support/churn.js";
import { MockCluster } from "./support/mock-cluster.js";
import * as bench from "./support/service.js";

const { minutes, "jobs-per-second": rate } = bench.numbersFromArguments({ minutes: 20, "jobs-per-second": 10 });
const FAULT_INTERVAL_MS = 30_000;
const GROWTH_MAX = 1.1;
const [cluster, folder] = [await new MockCluster().listen(), bench.temporaryFolder()];
const start = () => bench.startService(folder, cluster, ["--grace=5s"]);
let service = await start();

// A finished Job stays for longer than any fault lasts. One that came and went unseen could have no ledger.
const pauseMs = ({ number }, act) =>
  act === "finish" ? 75_000 : 1000 + ((number * (act === "run" ? 7919 : 104_729)) % 15_000);
const churn = new Churn(cluster, { pods: 4, pauseMs });

async function outage(status, compacts) {
  cluster.failWith = status;
  cluster.dropConnections();
  await sleep(5000);
  if (compacts) cluster.compact();
  cluster.failWith = undefined;
}

async function restart(signal, compacts) {
  await service.stop(signal);
  await sleep(3000);
  if (compacts) cluster.compact();
  service = await start();
}

/** These come first, so that one process lives through the rest and shows any leak. */
const RESTARTS = [() => restart("SIGKILL"), () => restart("SIGTERM"), () => restart("SIGKILL", true)];
const FAULTS = [
  () => cluster.dropConnections(),
  () => outage(500),
  () => outage(503, true),
  () => outage(429),
  // A frozen watch is noticed only when its time is up, so the next fault must wait.
  () => sleep(FAULT_INTERVAL_MS, cluster.freezeWatches()),
];

const [startMs, endMs] = [Date.now(), Date.now() + minutes * 60_000];
const playing = setInterval(() => {
  while (churn.step(Date.now() < endMs && churn.jobs.length < ((Date.now() - startMs) * rate) / 1000));
}, 20);

const samples = [];
const megabytes = async (name) => Math.round((await service.metric(name)) / 1e6);
const sample = async () =>
  samples.push({
    heap: await megabytes("nodejs_heap_size_used_bytes"),
    reserved: await megabytes("nodejs_heap_size_total_bytes"),
    resident: await megabytes("process_resident_memory_bytes"),
  });
// A service that is being restarted gives no sample.
const sampling = setInterval(() => Promise.allSettled([sample()]), 1000);
let turn = 0;
for (; Date.now() < endMs - FAULT_INTERVAL_MS; turn++) {
  const nextMs = Date.now() + FAULT_INTERVAL_MS;
  await sleep(FAULT_INTERVAL_MS / 3);
  await (RESTARTS[turn] ?? FAULTS[(turn - RESTARTS.length) % FAULTS.length])();
  await sleep(Math.max(0, nextMs - Date.now()));
}
clearInterval(sampling);
await bench.until(() => Date.now() > endMs && churn.jobs.every(({ seconds }) => seconds.finish), "the last Job");
const isSettled = async () => (await service.json("/api/workloads?state=open&limit=1")).rows.length === 0;
await bench.until(isSettled, "every ledger to end", 120_000).catch(({ message }) => console.error(message));
clearInterval(playing);

// The kernel kills by resident size, so that is the measure. The heap's figures say where a drift comes from.
const size = Math.ceil(samples.length / 5);
const fifths = Array.from({ length: 5 }, (_, fifth) => samples.slice(fifth * size, (fifth + 1) * size));
const figures = (what, share) =>
  fifths.map((part) =>
    bench.percentile(
      part.map((one) => one[what]),
      share,
    ),
  );
const resident = figures("resident", 0.5);
bench.report(`soak of ${minutes} minutes: Jobs, records, faults`, `${churn.jobs.length}, ${cluster.version}, ${turn}`);
bench.report("  median resident memory in each fifth, in MB", resident.join(", "), "flat after the first");
bench.report("  of that, the heap as V8 reserves it", figures("reserved", 0.5).join(", "));
bench.report("  floor of the heap in use", figures("heap", 0.02).join(", "));
if (resident[4] > resident[1] * GROWTH_MAX) process.exitCode = 1;
await bench.checkLedgers(service, churn.jobs);
await service.stop();
cluster.close();

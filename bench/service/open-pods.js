// The service's memory with many open pods, and how soon it is ready again after each kind of stop.
//
//   [--pods 150000] [--per-job 10] [--nodes 5000]
import { Job } from "./support/job.js";
import { MockCluster } from "./support/mock-cluster.js";
import { numbersFromArguments, report, startService, temporaryFolder, until } from "./support/service.js";

const { pods, "per-job": perJob, nodes } = numbersFromArguments({ pods: 150_000, "per-job": 10, nodes: 5000 });
const [cluster, folder, jobCount] = [await new MockCluster().listen(), temporaryFolder(), Math.ceil(pods / perJob)];

function nodeChange(number) {
  const name = `gpu-${number}`;
  const labels = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [`example.com/label-${n}`, `value-${number % (n + 1)}`]),
  );
  const metadata = {
    name,
    uid: name,
    creationTimestamp: "2026-01-01T00:00:00Z",
    labels: { ...labels, "kubernetes.io/hostname": name },
  };
  const status = { allocatable: { cpu: "96", memory: "1500Gi", pods: "110", "nvidia.com/gpu": "8" } };
  const render = (version) =>
    JSON.stringify({
      apiVersion: "v1",
      kind: "Node",
      metadata: { ...metadata, resourceVersion: `${version}` },
      status,
    });
  return { type: "ADDED", kind: "Node", uid: name, render };
}

cluster.apply(Array.from({ length: nodes }, (_, number) => nodeChange(number)));
for (let number = 0; number < jobCount; number++) {
  const job = new Job(number, perJob, nodes);
  const changes = [...job.play("create", Date.now() - 7_200_000), ...job.play("run", Date.now() - 7_000_000)];
  // Their Events have expired.
  cluster.apply(changes.filter(({ kind }) => kind !== "Event"));
}

async function start(what, target) {
  const service = await startService(folder, cluster);
  const readyAtMs = Date.now();
  const isCurrent = async () => {
    const { open, clusters } = await service.json("/api/status");
    return open.running === jobCount && clusters[0].vouchedToMs > readyAtMs;
  };
  await until(isCurrent, "every Job to show as running");
  report(`  ${what}: ready after`, `${service.readySeconds.toFixed(1)} s`, target);
  return service;
}

report(`${jobCount * perJob} open pods in ${jobCount} Jobs, on ${nodes} nodes`, "");
let service = await start("first start, which lists them");
const peaks = [];
for (const signal of ["SIGTERM", "SIGKILL"]) {
  peaks.push(service.peakMegabytes());
  await service.stop(signal);
  service = await start(`restart after ${signal}`, "5 s");
}
peaks.push(service.peakMegabytes());
report("  peak memory of each of the three", `${peaks.map(Math.round).join(", ")} MB`, "under 1000 MB");
await service.stop();
cluster.close();

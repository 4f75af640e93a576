// The API's delay with a large history. Most of the run is the import that makes it.
//
//   [--workloads 1000000] [--requests 500]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { APART_MS, START_MS, smallJobLines } from "../support/small-jobs.js";
import { Job } from "./support/job.js";
import { MockCluster } from "./support/mock-cluster.js";
import * as bench from "./support/service.js";

const { workloads, requests } = bench.numbersFromArguments({ workloads: 1_000_000, requests: 500 });
const folder = bench.temporaryFolder();
const timeOf = (number) => new Date(START_MS + number * APART_MS).toISOString();

const importer = spawn(process.execPath, [bench.CLI, "import", "-", `--log=${join(folder, "log")}`], {
  stdio: ["pipe", "ignore", "inherit"],
});
const [[status]] = await Promise.all([once(importer, "exit"), pipeline(smallJobLines(workloads), importer.stdin)]);
if (status !== 0) throw new Error("the import failed");

// Recording an empty cluster, and not `--no-watch`, since that works on a copy of the history.
const cluster = await new MockCluster().listen();
const service = await bench.startService(folder, cluster);
bench.report(`API with ${workloads} finished workloads: ready after`, `${service.readySeconds.toFixed(1)} s`);

const isFull = ({ rows }) => rows.length > 0;
const QUERIES = {
  "the newest page": () => ["", isFull],
  "a page from any time": ({ number }) => [
    `?until=${timeOf(number + 1)}`,
    ({ rows }) => rows[0].name === `job-${number}`,
  ],
  "one namespace": ({ namespace }) => [
    `?namespace=${namespace}`,
    ({ rows }) => rows.every((row) => row.namespace === namespace),
  ],
  "one name": ({ number, uid }) => [`?name=job-${number}`, ({ rows }) => rows.length === 1 && rows[0].uid === uid],
  "a kind and a result": () => ["?kind=Job&result=succeeded", isFull],
  "a filter that nothing meets": () => ["?finding=killed-on-resume", (answer) => !isFull(answer)],
  "a ledger": ({ uid }) => [`/${uid}`, ({ seconds }) => seconds.blocked === 2 && seconds.running === 2],
  "a ledger, as a what-if": ({ uid }) => [`/${uid}?timeout=1s`, ({ clocks }) => clocks[0].expiresAt !== null],
};

for (const [what, queryFor] of Object.entries(QUERIES)) {
  const delaysMs = [];
  for (let count = 0; count < requests; count++) {
    const [query, isRight] = queryFor(new Job((count * 2_654_435_761) % workloads, 1));
    const startMs = performance.now();
    const answer = await service.json(`/api/workloads${query}`);
    delaysMs.push(performance.now() - startMs);
    if (!isRight(answer)) throw new Error(`a wrong answer to ${query}: ${JSON.stringify(answer).slice(0, 1000)}`);
  }
  const [p50, p99] = [0.5, 0.99].map((share) => bench.percentile(delaysMs, share).toFixed(1));
  bench.report(`  ${what}: p50, p99`, `${p50} ms, ${p99} ms`, "p99 under 50 ms");
}
bench.report("  peak memory", `${service.peakMegabytes().toFixed(0)} MB`);
await service.stop();
cluster.close();

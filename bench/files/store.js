// How the store grows: many small Jobs, and many days with gaps. Writes 3 GB of temporary files.
//
//   [--jobs 200000] [--days 90]
import { createWriteStream, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { longLogLines } from "../support/long-log.js";
import { demand, jobclock, race, show, timed } from "../support/race.js";
import { bytesIn, numbersFromArguments, report, temporaryFolder } from "../support/script.js";
import { smallJobLines } from "../support/small-jobs.js";

const { jobs, days } = numbersFromArguments({ jobs: 200_000, days: 90 });
const folder = temporaryFolder();

async function imported(name, lines, workloads) {
  const path = join(folder, `${name}.jsonl`);
  const log = join(folder, name);
  await pipeline(lines, createWriteStream(path));
  const run = timed(jobclock("import", path, "--log", log));
  rmSync(path);
  const { total } = JSON.parse(timed(jobclock("report", "--log", log, "--json")).stdout);
  demand(total.workloads === workloads, `${total.workloads} workloads in ${name}`);
  return { ...run, log };
}

const megabytesIn = (directory) => `${Math.round(bytesIn(directory) / 1e6)} MB`;

for (const [what, nodes] of [
  ["small Jobs", 1],
  ["with requests, on 500 nodes", 500],
]) {
  const tenth = await imported(`tenth-${nodes}`, smallJobLines(jobs / 10, nodes), jobs / 10);
  const whole = await imported(`whole-${nodes}`, smallJobLines(jobs, nodes), jobs);
  show(`import of ${jobs / 10} ${what}`, tenth);
  show(`import of ${jobs} ${what}`, whole, "25 s for 200000");
  report("  memory against that of a tenth", `${(whole.megabytes / tenth.megabytes).toFixed(2)} times`, "1.2");
  report("  its log", megabytesIn(whole.log));
  report("  its cache", megabytesIn(join(whole.log, "cache")), "200 MB for 200000");

  const [exported] = race([jobclock("export", "--log", whole.log, "--workload", `job-${jobs / 2}`)]);
  demand(exported.stdout.trimEnd().split("\n").length === 3, exported.stdout);
  show("export of one workload from it", exported, "0.5 s");
}

const short = await imported("short", longLogLines(days / 10), 20 + (days / 10) * 144);
const long = await imported("long", longLogLines(days), 20 + days * 144);
show(`import of ${days / 10} days with gaps`, short);
show(`import of ${days} days with gaps`, long);
report("  against a tenth", `${(long.seconds / short.seconds).toFixed(1)} times`, "13");

// `audit` and `import` of inputs that grow tenfold, in one dimension at a time.
//
//   [--scale 1] [--only INDEX]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeCorpus } from "../../test/support/corpus.js";
import { demand, jobclock, timed } from "../support/race.js";
import { numbersFromArguments, report, temporaryFolder } from "../support/script.js";
import { SHAPES } from "./shapes.js";

const { scale, only } = numbersFromArguments({ scale: 1, only: -1 });
const folder = temporaryFolder();
// The start of a process would hide the growth of a small input.
const startSeconds = timed(jobclock("--version")).cpuSeconds;

function compare(what, [small, large]) {
  const growth = (large.cpuSeconds - startSeconds) / (small.cpuSeconds - startSeconds);
  const figures = `${small.cpuSeconds.toFixed(2)} s, then ${large.cpuSeconds.toFixed(2)} s and ${large.megabytes.toFixed(0)} MB`;
  report(what, `${figures}: ${growth.toFixed(1)} times the CPU`, "at most 13");
}

for (const [index, [dimension, { size, linesOf, workloads }]] of Object.entries(SHAPES).entries()) {
  if (only >= 0 && only !== index) continue;
  const sizes = [size * scale, 10 * size * scale];
  const paths = sizes.map((count) => join(folder, `${index}-${count}.jsonl`));
  for (const [step, count] of sizes.entries()) writeFileSync(paths[step], `${linesOf(count).join("\n")}\n`);

  const audits = paths.map((path) => timed(jobclock("audit", "--json", path)));
  for (const [step, { stdout }] of audits.entries()) {
    const found = JSON.parse(stdout).workloads.length;
    demand(found === workloads(sizes[step]), `${found} workloads with ${sizes[step]} ${dimension}`);
  }
  compare(`${dimension}, from ${sizes[0]}: audit`, audits);
  compare(
    "  import",
    paths.map((path) => timed(jobclock("import", path, "--log", `${path}.log`))),
  );
}

/** Each batch of the second file bears on all the later waits of the first. */
async function secondImport(copies) {
  const runs = [];
  for (const seed of [1, 2]) {
    const path = join(folder, `${copies}-${seed}.jsonl`);
    await writeCorpus(path, { copies, seed, secondsApart: 100, nodePools: 3 });
    runs.push(timed(jobclock("import", path, "--log", join(folder, `${copies}.log`))));
  }
  return runs[1];
}

if (only < 0 || only === Object.keys(SHAPES).length) {
  compare("a second import of the same days", [await secondImport(300 * scale), await secondImport(3000 * scale)]);
}

// Reports on a large fleet's log, beside DuckDB on the same rows in a database of its own. Most of the run is the import.
// Installs DuckDB from npm, into a temporary folder.
//
//   [--workloads 1000000] [--days 90] [--seed 0]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { jobAt, nodeLines, ROW_COLUMNS, START_MS } from "../support/fleet.js";
import { compare, demand, jobclock, peer, race, show, timed } from "../support/race.js";
import { CLI, numbersFromArguments, temporaryFolder } from "../support/script.js";

const { workloads, days, seed } = numbersFromArguments({ workloads: 1_000_000, days: 90, seed: 0 });
const folder = temporaryFolder();
const log = join(folder, "log");
const rowsFile = openSync(join(folder, "rows.csv"), "w");

function* watchLog() {
  writeSync(rowsFile, `${ROW_COLUMNS}\n`);
  yield nodeLines();
  for (let number = 0; number < workloads; number++) {
    const { lines, rows } = jobAt(number, Math.floor((number / workloads) * days * 86_400), seed);
    writeSync(rowsFile, rows);
    yield lines;
  }
  closeSync(rowsFile);
}

const importer = spawn(process.execPath, [CLI, "import", "-", "--log", log], { stdio: ["pipe", "ignore", "inherit"] });
const [[status]] = await Promise.all([once(importer, "exit"), pipeline(watchLog(), importer.stdin)]);
demand(status === 0, "the import failed");
execFileSync("npm", ["install", "--silent", "--prefix", folder, "@duckdb/node-api"], { stdio: "inherit" });
timed(peer("duckdb-rows", folder, "load"));

const reporting = (...args) => jobclock("report", "--log", log, "--json", ...args);
const sumOf = (rows, field) => rows.reduce((sum, row) => sum + row[field], 0);

const QUESTIONS = [
  ["namespace", "namespace", "0.5 s"],
  ["owner", "namespace, owner", "0.5 s"],
  ["node", "node", "0.5 s"],
  ["day", "day", "0.5 s"],
  ["namespace,cause", "namespace, cause", "0.5 s"],
  ["namespace,month,cause", "namespace, cause", "0.5 s", { isAlike: false }],
  ["label:team", "team", "3 s"],
];

for (const [by, columns, target, { isAlike = true } = {}] of QUESTIONS) {
  const [ours, duckdb] = race([reporting("--by", by), peer("duckdb-rows", folder, columns)], 5);
  const { total, rows } = JSON.parse(ours.stdout);
  const theirs = JSON.parse(duckdb.stdout);
  const isEqual = ["running", "blocked"].every((state) => total.seconds[state] === sumOf(theirs, state));
  demand(isEqual && total.workloads === workloads, JSON.stringify(total));
  demand(Math.abs(total.gpuHours.used - sumOf(theirs, "used") / 3600) < 0.001, JSON.stringify(total));
  for (const { namespace, p50, p95 } of by === "namespace" ? theirs : []) {
    const { waitSeconds } = rows.find(({ key }) => key === namespace);
    demand(waitSeconds.p50 === p50 && waitSeconds.p95 === p95, `the waits of ${namespace}`);
  }
  show(`report --by ${by}, ${workloads} workloads`, ours, target);
  if (isAlike) compare("DuckDB on its own table", duckdb, ours);
}

const lastWeek = new Date(START_MS + (days - 7) * 86_400_000).toISOString();
const [whatIf, week, advice] = race([
  (round) => reporting("--timeout", `${20 + round}m`),
  reporting("--since", lastWeek, "--compare", "--price", "H100=3", "--slo", "10m"),
  jobclock("advise", "--log", log, "--json"),
]);
demand(JSON.parse(whatIf.stdout).whatIf.successesLost > 0, "the what-if changed nothing");
show("report under a new policy", whatIf, "3 s");
show("report of the last week, with --compare, --price and --slo", week, "0.5 s");
show("advise", advice);

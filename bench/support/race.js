// Runs whole processes in turns, so that a change in the machine's speed hits all of them alike.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { differencesInCorpus } from "../../test/support/expected.js";
import { CLI, percentile, report, temporaryFolder } from "./script.js";

const local = (path) => fileURLToPath(new URL(path, import.meta.url));
const OUTPUT = join(temporaryFolder(), "output");

export const node = (...args) => [process.execPath, "--require", local("peak.cjs"), ...args];
export const jobclock = (...args) => node(CLI, ...args);
export const peer = (name, ...args) => node(local(`../peers/${name}.js`), ...args);

export function timed([program, ...args]) {
  const file = openSync(OUTPUT, "w");
  const startMs = performance.now();
  const { status, error, output } = spawnSync(program, args, { stdio: ["ignore", file, "pipe", "pipe"] });
  const seconds = (performance.now() - startMs) / 1000;
  closeSync(file);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? output[2]}`);
  const [kilobytes, microseconds] = String(output[3]).split(" ");
  return {
    seconds,
    cpuSeconds: microseconds / 1e6,
    megabytes: kilobytes * 0.001024,
    stdout: readFileSync(OUTPUT, "utf8"),
  };
}

/** For each command its median time, highest memory and last output. A function gives the command of each round. */
export function race(commands, rounds = 3) {
  const runs = commands.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) {
      runs[index].push(timed(typeof command === "function" ? command(round) : command));
    }
  }
  return runs.map((own) => ({
    seconds: percentile(
      own.map(({ seconds }) => seconds),
      0.5,
    ),
    megabytes: Math.max(...own.map(({ megabytes }) => megabytes)),
    stdout: own.at(-1).stdout,
  }));
}

export function show(what, { seconds, megabytes }, target) {
  report(what, `${seconds.toPrecision(3)} s${megabytes ? `, ${megabytes.toFixed(0)} MB` : ""}`, target);
}

export function compare(name, theirs, ours, target) {
  const times = (theirs.seconds / ours.seconds).toFixed(2);
  report(`  against ${name}, which takes ${theirs.seconds.toPrecision(3)} s`, `${times} times as fast`, target);
}

export function demand(isRight, what) {
  if (!isRight) throw new Error(`a wrong answer: ${what}`);
}

export function demandCorpusLedgers(corpus, { stdout }) {
  const differences = differencesInCorpus(corpus, JSON.parse(stdout).workloads);
  demand(differences.length === 0, differences.slice(0, 5).join("; "));
}

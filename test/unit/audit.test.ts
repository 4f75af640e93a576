// The built command, as a user runs it.
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../packages/log/src/testing/folder.ts";
import { corpusChunks } from "../support/corpus.js";
import { differencesFrom, differencesInCorpus } from "../support/expected.js";
import { jobLines } from "../support/job-lines.js";
import { runJobclock } from "../system/support/processes.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const INCIDENTS = join(ROOT, "fixtures/incidents");
const watchOf = (name) => join(INCIDENTS, name, "watch.jsonl");
const TENANT = watchOf("gpus-held-by-tenant");

async function audit(args, options?) {
  const { status, stdout, stderr } = await runJobclock(["audit", ...args], options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

test.concurrent.each(readdirSync(INCIDENTS))("%s has the ledgers that were worked out apart", async (name) => {
  const expected = JSON.parse(readFileSync(join(INCIDENTS, name, "expected.json"), "utf8"));
  const { workloads } = JSON.parse(await audit([watchOf(name), "--json", "--at", expected.at]));
  expect(differencesFrom(expected.workloads, workloads)).toEqual([]);
});

test("the README shows real output", async () => {
  const [, shown] = /```text\n([^`]+)```/.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
  const sections = (await audit([TENANT])).split("\n\n");
  for (const section of shown.trimEnd().split("\n\n"))
    expect(sections.map((text) => text.trimEnd())).toContain(section);
});

test("many workloads get a line each, worst first", async () => {
  const text = await audit([watchOf("kueue-preempted"), watchOf("waves"), TENANT]);
  expect(text.split("\n").find((line) => /\bJob\b/.test(line))).toMatch(
    /^gpus-held-by-tenant\/nccl-loopback .* deadline-spent-waiting/,
  );
});

test("the worked example in the manual adds up", async () => {
  const input = jobLines({ name: "train", deadline: 600, killed: true, ranks: [{ placedAt: 400 }] }).join("\n");
  const charges = async (...more) =>
    JSON.parse(await audit(["-", "--json", ...more], { input })).workloads[0].clocks.map(
      (clock) => clock.chargedSeconds,
    );
  expect([await charges(), await charges("--charge-grace")]).toEqual([
    [200, 600],
    [500, 600],
  ]);
});

test.each([[[]], [["--json"]], [["--csv"]], [["--markdown"]]])(
  "no control character passes through audit %s",
  async (format) => {
    const hostile = "=a\u001b[2J\u009b31m\u0007\u202eb";
    const input = jobLines({ name: hostile, message: hostile, deadline: 60, killed: true, ranks: [{}] }).join("\n");
    const text = await audit(["-", ...format], { input });
    expect(text).toContain("31m");
    expect(text.replace(/\r?\n/g, "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  },
);

test.concurrent.each([
  [["no-such-file"], /no-such-file: no such file/],
  [[TENANT, "--grace", "5"], /--grace.*90s|--grace.*unit/],
  [[TENANT, "--timeout", "0s"], /above zero/],
  [[TENANT, "--at", "2026-02-30T00:00:00Z"], /with its zone/],
  [[TENANT, "--fail-on", "typo"], /The findings are/],
  [[TENANT, "--workload", "typo"], /no workload "typo"/],
  [[TENANT, "--json", "--csv"], /cannot be used with/],
  [[], /kubeconfig|cluster/],
])("audit %j gives one line and status 2", async (args, message) => {
  const { status, stdout, stderr } = await runJobclock(["audit", ...args]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^jobclock: .*\n$/);
  expect(stderr).toMatch(message);
});

test("--fail-on gives status 1 only for a finding that is there", async () => {
  const statusWith = async (code) => (await runJobclock(["audit", TENANT, "--fail-on", code])).status;
  expect([await statusWith("never-ran"), await statusWith("idle-gpus")]).toEqual([1, 0]);
});

test("every command's help has examples", async () => {
  const commands = [...(await runJobclock(["--help"])).stdout.matchAll(/^ {2}(?!help|jobclock)([a-z]+) /gm)].map(
    ([, name]) => name,
  );
  expect(commands).toContain("audit");
  for (const command of ["", ...commands, "log verify", "log repair"]) {
    const { stdout } = await runJobclock([...command.split(" ").filter(Boolean), "--help"]);
    expect(stdout, command).toMatch(new RegExp(`Examples:[^]*jobclock ${command}`));
  }
});

test("an input that is large enough for threads gives the right ledgers, and the line of its damage", async () => {
  const [path, corpus] = [join(temporaryFolder(), "large.jsonl"), { copies: 345, seed: 5 }];
  const text = [...corpusChunks(corpus)].join("");
  writeFileSync(path, text);
  expect(differencesInCorpus(corpus, JSON.parse(await audit([path, "--json"])).workloads)).toEqual([]);

  appendFileSync(path, `{"type": oops}\n${text.slice(0, 5_000_000)}`);
  const { status, stderr } = await runJobclock(["audit", path]);
  expect(status).toBe(2);
  expect(stderr).toContain(`large.jsonl:${text.split("\n").length}: not valid JSON`);
});

test("ledgers that other threads draw are those that one thread does", async () => {
  const ranks = [{ placedAt: 30, doneAt: 90 }, {}];
  const jobs = Array.from({ length: 2500 }, (_, index) =>
    jobLines({ name: `job-${index}`, namespace: `team-${index % 3}`, createdAt: index % 20, gpus: 1, ranks }),
  );
  const input = jobs.flat().join("\n");
  // With two cores, no thread would draw.
  const withFourCores =
    "import os from 'node:os'; import m from 'node:module'; os.availableParallelism = () => 4; m.syncBuiltinESMExports()";
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(withFourCores)}` };
  const { workloads } = JSON.parse(await audit(["-", "--json"], { input, env }));
  const ofOneTeam = JSON.parse(await audit(["-", "--json", "-n", "team-1"], { input })).workloads;
  expect(workloads).toHaveLength(2500);
  expect(workloads.filter(({ namespace }) => namespace === "team-1")).toEqual(ofOneTeam);
});

test("more than 10,000 ledgers, which wait compressed, come out whole and in order", async () => {
  const names = Array.from({ length: 11_000 }, (_, index) => `job-${index}`);
  const ranks = [{ placedAt: 20_000, doneAt: 20_060 }];
  const input = names.flatMap((name, index) => jobLines({ name, createdAt: 11_000 - index, ranks })).join("\n");
  const { workloads } = JSON.parse(await audit(["-", "--json"], { input }));
  expect(workloads.map(({ name, seconds }) => [name, seconds.blocked])).toEqual(
    names.map((name, index) => [name, 9000 + index]).reverse(),
  );
});

test("every bad setting is told at once", async () => {
  const flags = ["--grace", "5", "--listen", "nowhere", "--max-pause", "1h", "--tls-key", "tls.key"];
  const { status, stderr } = await runJobclock(["serve", "--log", "unused", ...flags]);
  expect(status).toBe(2);
  expect(stderr.trimEnd().split("\n")).toEqual([
    expect.stringMatching(/--grace.*write a duration with its unit/),
    expect.stringMatching(/--listen.*write HOST:PORT/),
    "jobclock: --max-pause needs --pause-deadlines or --pause-dry-run",
    "jobclock: --tls-key needs --tls-cert",
  ]);
});

test("an answer says so where its dates are placeholders, and advises nothing that its kind cannot do", async () => {
  const jsonOf = async (file) =>
    JSON.parse((await runJobclock(["audit", join(ROOT, "fixtures", file), "--json"])).stdout).workloads[0];
  expect((await jsonOf("pastes/events-blocked-then-runs.txt")).verdict).toContain("its dates are placeholders");
  expect(JSON.stringify((await jsonOf("cases/kinds/tekton-timeout-pending/dump.yaml")).advice)).toContain(
    "neither pause nor stop a TaskRun",
  );
});

test("a workload that has only just begun to run is not said not to have run", async () => {
  const text = await audit([join(ROOT, "fixtures/cases/causes/sandbox-timeout/dump.yaml")]);
  expect(text).toContain("Now running");
  expect(text.replace(/\s+/g, " ")).not.toContain("not run yet");
});

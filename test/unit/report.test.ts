// report, advise and replay's attempts, as a user runs them.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { jobAt, nodeLines } from "../../bench/support/fleet.js";
import { temporaryFolder } from "../../packages/log/src/testing/folder.ts";
import { jobLines } from "../support/job-lines.js";
import { runJobclock } from "../system/support/processes.ts";

const INCIDENTS = fileURLToPath(new URL("../../fixtures/incidents", import.meta.url));

async function jobclock(...args) {
  const { status, stdout, stderr } = await runJobclock(args);
  expect(status, stderr).toBe(0);
  return stdout;
}

const json = async (...args) => JSON.parse(await jobclock(...args, "--json"));

async function imported(text) {
  const folder = temporaryFolder();
  const file = join(folder, "watch.jsonl");
  const log = join(folder, "log");
  writeFileSync(file, text);
  await jobclock("import", file, "--log", log);
  return { file, log };
}

function rowsIn(csv) {
  const cellsIn = (line) => [...line.matchAll(/(?:^|,)("(?:[^"]|"")*"|[^,]*)/g)].map(([, cell]) => cell);
  const [titles, ...lines] = csv.trimEnd().split("\n").map(cellsIn);
  return lines.map((cells) => Object.fromEntries(titles.map((title, at) => [title, cells[at]])));
}

test("a warehouse that loads attempts day by day gets each once, and the report's totals", async () => {
  const jobs = Array.from({ length: 120 }, (_, number) => jobAt(number, number * 1400, 0).lines);
  const { file, log } = await imported(nodeLines() + jobs.join(""));
  const attempts = async (...window) => rowsIn(await jobclock("replay", "--log", log, "--attempts", ...window));
  const days = await Promise.all([attempts("--until", "2026-01-02"), attempts("--since", "2026-01-02")]);
  const rows = days.flat();
  const report = await json("report", "--log", log, "--by", "gpu-model,cause");
  expect(await json("report", file, "--by", "gpu-model,cause")).toEqual(report);

  const { retries, gpuHours } = report.total;
  expect(Math.min(retries, gpuHours.lost, ...days.map(({ length }) => length))).toBeGreaterThan(0);
  expect([rows.length, new Set(rows.map(({ pod_uid }) => pod_uid)).size]).toEqual([120 + retries, 120 + retries]);
  for (const use of ["used", "lost", "idle"]) {
    expect(rows.reduce((sum, row) => sum + Number(row[`gpu_seconds_${use}`]), 0) / 3600).toBeCloseTo(gpuHours[use], 5);
  }
  expect(rows.find((row) => row.owner && Number(row.gpu_seconds_lost))).toMatchObject({
    ...{ owner_kind: "CronJob", cause: "out-of-memory", ending: "OOMKilled", attempt: "1" },
    ...{ labels: expect.stringContaining("group-"), gpu_model: expect.stringContaining("NVIDIA") },
  });

  const { owner } = rows.find((row) => row.owner);
  const runs = new Set(rows.filter((row) => row.owner === owner).map(({ uid }) => uid)).size;
  expect((await json("replay", "--log", log, "--workload", `cronjob/${owner}`)).workloads).toHaveLength(runs);
  const firstHour = ["--log", log, "--until", "2026-01-01T01:00:00Z"];
  expect((await json("replay", ...firstHour)).workloads).toHaveLength(3);
});

test("the recorded lost node leads the rows, with its loss and its retry", async () => {
  const { rows } = await json("report", join(INCIDENTS, "node-lost/watch.jsonl"), "--by", "node");
  expect(rows[0]).toMatchObject({ key: "gpu-2", retries: 1, lostTo: { "node-lost": expect.anything() } });
});

test("lost work in a report is that of the audits", async () => {
  const files = readdirSync(INCIDENTS).map((name) => join(INCIDENTS, name, "watch.jsonl"));
  const [{ workloads }, { total }] = await Promise.all([json("audit", ...files), json("report", ...files)]);
  const lost = workloads.flatMap(({ lostWork }) => lostWork).reduce((sum, { seconds }) => sum + seconds, 0);
  expect(lost).toBeGreaterThan(0);
  expect(total.lostWorkSeconds).toBe(lost);
});

test("advise fails CI only when asked to, and only for what is at risk", async () => {
  const runOf = (name, number, seconds) => {
    const createdAt = number * 3600;
    const killed = seconds > 900;
    const ranks = [{ placedAt: createdAt, doneAt: killed ? undefined : createdAt + seconds }];
    return jobLines({ name: `${name}-${number}`, createdAt, deadline: 900, killed, ranks });
  };
  const lines = Array.from({ length: 30 }, (_, n) => [
    runOf("tight", n, 700 + ((n * 7) % 30) * 9),
    runOf("fine", n, 400),
  ]);
  const { file, log } = await imported(lines.flat(2).join("\n"));
  expect(await jobclock("advise", file)).toMatch(/^Job ml\/tight: 30 runs, limit 15m\. At risk: it killed 7 runs that/);
  const statusOf = async (...args) =>
    (await runJobclock(["advise", "--log", log, "--fail-on", "at-risk", ...args])).status;
  expect([await statusOf(), await statusOf("--workload", "fine-1"), await statusOf("--workload", "typo")]).toEqual([
    1, 0, 2,
  ]);
});

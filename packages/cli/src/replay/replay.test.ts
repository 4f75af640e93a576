import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordToLine } from "@jobclock/ingest/files";
import { expect, test, vi } from "vitest";
import { startJobclock } from "../../../../test/system/support/processes.ts";
import { appendAll } from "../../../log/src/testing/records.ts";
import { busyDays } from "../../../store/src/testing/days.ts";
import {
  INCIDENTS,
  incident,
  newLog,
  outputOf,
  temporaryFolder,
  tick,
  watchOf,
  write,
} from "../../../store/src/testing/logs.ts";
import { audit } from "../audit/index.ts";
import { importFiles } from "../import/index.ts";
import { withFoldedLog } from "../with-log.ts";
import { replay } from "./index.ts";

const importInto = (log, ...files) => outputOf(() => importFiles(files, { log }));

test.each(INCIDENTS)("replay of %s equals its audit, after one import and after two", async (name) => {
  const { location: log } = newLog();
  const audited = await outputOf(() => audit([watchOf(name)], { json: true }));
  expect(JSON.parse(audited.stdout).workloads).not.toEqual([]);
  for (const _ of ["once", "twice"]) {
    await importInto(log, watchOf(name));
    expect((await outputOf(() => replay({ log, json: true }))).stdout).toBe(audited.stdout);
  }
});

test("replay equals audit over days of ticks, in which both archive and prune", async () => {
  const { location: log } = newLog();
  const path = join(temporaryFolder(), "days.jsonl");
  writeFileSync(path, busyDays(3).flat(2).map(recordToLine).join("\n"));
  await importInto(log, path);
  const audited = await outputOf(() => audit([path], { json: true }));
  expect(JSON.parse(audited.stdout).workloads).toHaveLength(1 + 4 * 3 * 24);
  expect((await outputOf(() => replay({ log, json: true }))).stdout).toBe(audited.stdout);
  const saved = await withFoldedLog(log, ({ fold }) => JSON.stringify([...fold.save()]));
  expect([saved.includes("web-30-0"), saved.includes("web-70-0")]).toEqual([false, true]);
});

test("replay takes audit's options", async () => {
  const { location: log } = newLog();
  const files = ["blocked-mid-run", "suspend-resume", "waves"].map(watchOf);
  await importInto(log, ...files);
  const [{ atMs, object }] = await incident("blocked-mid-run");
  for (const options of [
    { at: atMs + 50_000, json: true },
    { timeout: 30, grace: 5, chargeGrace: true, onResume: "reset", json: true },
    { workload: "job/TRAIN", namespace: "suspend-resume" },
    { workload: object.metadata.uid, failOn: ["deadline-spent-waiting"] },
    { csv: true },
  ])
    expect(await outputOf(() => replay({ log, ...options }))).toEqual(await outputOf(() => audit(files, options)));
});

test("a misspelt folder or file gives an error, and leaves nothing behind", async () => {
  const log = join(temporaryFolder(), "log");
  await expect(replay({ log })).rejects.toThrow(`there is no log in ${log}`);
  await expect(importInto(log, join(log, "missing.jsonl"))).rejects.toThrow("missing.jsonl");
  const empty = join(temporaryFolder(), "other.json");
  writeFileSync(empty, '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"}}');
  await expect(importInto(log, empty)).rejects.toThrow();
  expect(existsSync(log)).toBe(false);
});

test("import does not write beside a recorder", async () => {
  const log = newLog();
  const recorder = await log.openWriter();
  await expect(importInto(log.location, watchOf("waves"))).rejects.toThrow("one writer at a time");
  await recorder.close();
});

test("--follow tells each change once, also a stall that surfaces on a tick", async () => {
  const [log, records] = [newLog(), await incident("blocked-then-runs")];
  const startMs = records[0].atMs;
  const upTo = (seconds) => tick(startMs - 5_000, startMs + seconds * 1_000);
  const early = records.filter(({ atMs }) => atMs < startMs + 10_000);
  await write(log, [...early, upTo(10)]);
  const follower = startJobclock(["replay", "--log", log.location, "--follow", "--grace", "30s"]);
  await follower.says(/blocked, Unschedulable: 0\/2 nodes/);
  await appendAll(log, [upTo(20)], [upTo(35)]);
  await follower.says(/blocked, WorkloadSchedulingBlocked/);
  await appendAll(log, [...records.slice(early.length), upTo(90)]);
  await vi.waitFor(() => expect(follower.stdout).toContain("succeeded"), { timeout: 30_000 });
  expect(await follower.stop("SIGINT")).toBe(0);
  expect(
    follower.stdout.match(/^\S+ default Job blocked-then-runs\/train: \w+/gm).map((line) => line.replace(/ .*:/, "")),
  ).toEqual(["2027-01-02T17:28:59Z blocked", "2027-01-02T17:29:29Z blocked", "2027-01-02T17:30:10Z succeeded"]);
});

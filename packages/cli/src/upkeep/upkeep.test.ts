import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openCache } from "@jobclock/store";
import { describe, expect, test } from "vitest";
import { smallJobLines } from "../../../../bench/support/small-jobs.js";
import { runJobclock } from "../../../../test/system/support/processes.ts";
import { recordsIn } from "../../../log/src/testing/records.ts";
import {
  FIXTURES,
  incident,
  ledgersIn,
  named,
  newLog,
  outputOf,
  temporaryFolder,
  watchOf,
  write,
} from "../../../store/src/testing/logs.ts";
import { THREAD_FROM_RECORDS } from "../../../store/src/threads/limits.ts";
import { importFiles } from "../import/index.ts";
import { replay } from "../replay/index.ts";
import { repair } from "./repair.ts";
import { verify } from "./verify.ts";

const verified = (log) => outputOf(() => verify({ log: log.location }));

test("verify compares the checkpoint if there is one, and makes none", async () => {
  const log = newLog();
  await write(log, await incident("kueue-preempted"));
  expect(await verified(log)).toMatchObject({ status: 0, stdout: expect.stringContaining("checkpoint (3 workloads)") });
  rmSync(log.cacheDirectory, { recursive: true });
  for (const _ of [1, 2]) expect((await verified(log)).stdout).toContain("no checkpoint");
});

test("import and verify agree on a log that is large enough for two threads, and damage is still found", async () => {
  const log = newLog();
  const path = join(temporaryFolder(), "watch.jsonl");
  writeFileSync(path, [...smallJobLines(6_000)].join(""));
  const records = Number(/(\d+) records/.exec((await runJobclock(["import", path, "--log", log.location])).stdout)[1]);
  expect(records).toBeGreaterThan(THREAD_FROM_RECORDS + 2_000);
  const { stdout } = await runJobclock(["log", "verify", "--log", log.location]);
  expect(stdout).toMatch(new RegExp(`${records} records.*equals the checkpoint`, "s"));

  const segment = join(log.location, "0000000001.log");
  const bytes = readFileSync(segment);
  bytes[bytes.length - 100] ^= 1;
  writeFileSync(segment, bytes);
  expect(await runJobclock(["log", "verify", "--log", log.location])).toMatchObject({ status: 2, stdout: "" });
});

async function changeCache(log, change) {
  const cache = await openCache(log, "writer");
  cache.history.sql.begin();
  cache.history.sql.run(change);
  cache.commit();
  cache.close();
}

test.each(["DELETE FROM workloads", "DELETE FROM parts WHERE key LIKE '%/object/%'"])(
  "verify finds a cache that is wrong after %s, which is then built again",
  async (change) => {
    const log = newLog();
    await write(log, await incident("kueue-preempted"));
    const expected = await ledgersIn(log);
    await changeCache(log, change);
    expect(await verified(log)).toMatchObject({ status: 1, stdout: expect.stringContaining("checkpoint is wrong") });
    expect(await ledgersIn(log)).toEqual(expected);
  },
);

describe("a damaged cache", () => {
  async function cachedLog() {
    const log = newLog();
    await write(log, await incident("kueue-preempted"), await incident("waves"));
    const replayed = () => outputOf(() => replay({ log: log.location, json: true, namespace: "kueue-preempted" }));
    const path = join(
      log.cacheDirectory,
      readdirSync(log.cacheDirectory).find((name) => name.endsWith(".sqlite")),
    );
    return { log, path, replayed, expected: await replayed() };
  }

  test.each(["kueue-preempted", "train", "CREATE TABLE"])(
    "changes no answer, with a wrong byte in %s",
    async (text) => {
      const { log, path, replayed, expected } = await cachedLog();
      const bytes = readFileSync(path);
      const at = bytes.lastIndexOf(text);
      expect(at).toBeGreaterThan(0);
      bytes[at] ^= 1;
      writeFileSync(path, bytes);
      expect(await verified(log)).toMatchObject({ status: 0, stdout: expect.stringContaining("The cache is damaged") });
      expect(await replayed()).toEqual(expected);
      expect((await verified(log)).stdout).toContain("equals the checkpoint");
    },
  );

  // A database that is being written has no checksum as a whole.
  test.each([
    "UPDATE parts SET part = replace(part, 'train', 'drain')",
    "UPDATE mark SET mark = replace(mark, '\"', '#')",
    "UPDATE contents SET facts = CAST(substr(facts, 1, 40) || x'ff' || substr(facts, 42) AS BLOB)",
  ])("is found out by what it holds, after %s", async (change) => {
    const { log, replayed, expected } = await cachedLog();
    await changeCache(log, change);
    expect(await replayed()).toEqual(expected);
    await changeCache(log, change);
    expect((await verified(log)).status).toBe(0);
    expect((await outputOf(() => importFiles([watchOf("crash-loop")], { log: log.location }))).status).toBe(0);
    expect((await verified(log)).stdout).toContain("equals the checkpoint");
  });
});

test("damage stops verify with its place, and after repair its time is unknown", async () => {
  const [log, records] = [newLog({ segmentBytesMax: 1 }), await incident("blocked-then-runs")];
  const partOf = ({ atMs }) => [40_000, 60_000].filter((ms) => atMs > records[0].atMs + ms).length;
  await write(log, ...[0, 1, 2].map((part) => records.filter((record) => partOf(record) === part)));
  const path = join(log.location, "0000000002.log");
  const bytes = readFileSync(path);
  bytes[100] ^= 4;
  writeFileSync(path, bytes);

  await expect(verified(log)).rejects.toThrow(`${path}, offset 0`);
  expect((await outputOf(() => repair({ log: log.location }))).stdout).toMatch(/offset 0: lost \d+ records/);
  expect((await verified(log)).status).toBe(0);
  const ledger = named(await ledgersIn(log), "train");
  expect([ledger.outcome.result, ledger.totalsMs.unknown > 0]).toEqual(["succeeded", true]);
});

test("the log in fixtures/, of format 1, opens with every record and takes more", async () => {
  const log = newLog();
  cpSync(join(FIXTURES, "log-v1/log"), log.location, { recursive: true });
  const lines = readFileSync(join(FIXTURES, "log-v1/records.jsonl"), "utf8").trimEnd().split("\n");
  expect(await recordsIn(log)).toEqual(lines.map((line) => JSON.parse(line)));
  const ledger = named(await ledgersIn(log), "train");
  expect([ledger.outcome.result, ledger.totalsMs.blocked, ledger.totalsMs.running]).toEqual([
    "succeeded",
    45_000,
    20_000,
  ]);

  const writer = await log.openWriter();
  expect([writer.epoch, writer.resumeVersions("default")]).toEqual([4, { pods: "492" }]);
  await writer.close();
  await write(log, await incident("waves"));
  expect((await verified(log)).stdout).toContain("equals the checkpoint");
});

import { cpSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { appendAll } from "../../../log/src/testing/records.ts";
import { gap, INCIDENTS, incident, ledgersIn, ledgersOf, named, newLog, tick, write } from "../testing/logs.ts";
import { FoldedLog } from "./folded-log.ts";

const databaseOf = ({ cacheDirectory }) =>
  join(
    cacheDirectory,
    readdirSync(cacheDirectory).find((name) => /sqlite$/.test(name)),
  );

test("restarts at any records change no ledger, and neither does deleting the cache", async () => {
  const cuts = fc.array(fc.nat(100), { minLength: 2, maxLength: 2 });
  const property = fc.property(fc.constantFrom(...INCIDENTS), cuts, async (name, percents) => {
    const [log, records] = [newLog(), await incident(name)];
    const [first, second] = percents
      .map((percent) => Math.round((records.length * percent) / 100))
      .sort((a, b) => a - b);
    for (const part of [records.slice(0, first), records.slice(first, second), records.slice(second)])
      await write(log, part);
    const expected = await ledgersOf(records);
    expect(await ledgersIn(log)).toEqual(expected);
    rmSync(log.cacheDirectory, { recursive: true });
    expect(await ledgersIn(log)).toEqual(expected);
  });
  await fc.assert(property, { seed: 5, numRuns: 12 });
});

describe("the cache", () => {
  async function cachedLog() {
    const [log, records] = [newLog(), await incident("blocked-then-runs")];
    await write(log, records);
    return { log, records, expected: await ledgersOf(records) };
  }

  async function readsFromTheStart(log) {
    const read = vi.spyOn(log, "read");
    const ledgers = await ledgersIn(log);
    const [[{ after }]] = read.mock.calls;
    read.mockRestore();
    return { ledgers, fromTheStart: after === undefined };
  }

  test("spares a restart the old records, holds finished workloads, and is private", async () => {
    const { log, expected } = await cachedLog();
    expect(await readsFromTheStart(log)).toEqual({ ledgers: expected, fromTheStart: false });
    const folded = await FoldedLog.open(log, { role: "reader" });
    expect([folded.fold.workloads().length, [...folded.history.workloads()].length]).toEqual([0, 1]);
    for (const name of [".", ...readdirSync(log.cacheDirectory)])
      expect(statSync(join(log.cacheDirectory, name)).mode & 0o77).toBe(0);
    await folded.close();
  });

  test.each([
    ["another build wrote it", (path) => renameSync(path, path.replace("source-", "other-"))],
    ["it is no database", (path) => ["", "-wal"].map((end) => writeFileSync(path + end, "x".repeat(9_000)))],
  ])("is built again if %s", async (_, spoil) => {
    const { log, expected } = await cachedLog();
    const copy = newLog();
    cpSync(log.location, copy.location, { recursive: true });
    await ledgersIn(copy);
    spoil(databaseOf(copy));
    expect(await readsFromTheStart(copy)).toEqual({ ledgers: expected, fromTheStart: true });
  });

  test("is not trusted in a copy of the folder", async () => {
    const { log, expected } = await cachedLog();
    const backup = newLog();
    cpSync(log.location, backup.location, { recursive: true });
    expect(await readsFromTheStart(backup)).toEqual({ ledgers: expected, fromTheStart: true });
  });

  test("does not remember a future that a restored backup lacks", async () => {
    const { log, expected } = await cachedLog();
    const [segment, saved] = [join(log.location, "0000000001.log"), join(log.location, "saved")];
    cpSync(segment, saved);
    await write(log, await incident("waves"));
    renameSync(saved, segment);
    expect(await ledgersIn(log)).toEqual(expected);
  });

  test.each(["reader", "follower"])("serves a %s while a writer holds it, with what came since", async (role) => {
    const { log, records } = await cachedLog();
    const holder = await FoldedLog.open(log, { role: "writer" });
    const later = [gap(records[0].atMs + 40_000, records[0].atMs + 60_000), ...(await incident("waves"))];
    await appendAll(log, later);
    expect(await ledgersIn(log, { role })).toEqual(await ledgersOf([...records, ...later]));
    await holder.close();
  });
});

describe("a finished workload is drawn again after", () => {
  async function expectSameInTwoRuns(before, late) {
    const log = newLog();
    await write(log, before);
    const first = await ledgersIn(log);
    await write(log, late);
    const second = await ledgersIn(log);
    expect(second).toEqual(await ledgersOf([...before, ...late]));
    for (const [uid, ledger] of Object.entries(first)) expect(second[uid]).not.toEqual(ledger);
    return second;
  }

  test("late records of its own", async () => {
    const records = await incident("blocked-then-runs");
    const isJob = ({ object }) => object.kind === "Job";
    await expectSameInTwoRuns(
      records.filter(isJob),
      records.filter((record) => !isJob(record)),
    );
  });

  test("a gap in its time", async () => {
    const records = await incident("blocked-then-runs");
    await expectSameInTwoRuns(records, [gap(records[0].atMs + 40_000, records[0].atMs + 60_000)]);
  });

  test("a tick that vouches for the rest of its time", async () => {
    const records = await incident("blocked-then-runs");
    const [fromMs, toMs] = [records[0].atMs - 5_000, records.at(-1).atMs];
    await expectSameInTwoRuns([tick(fromMs, fromMs + 9_000), ...records], [tick(fromMs, toMs)]);
  });

  test("an import of the pods that held its GPUs", async () => {
    const records = await incident("gpus-held-by-tenant");
    const isOwn = ({ object }) => object.metadata.name.startsWith("nccl-loopback");
    const now = vi.spyOn(Date, "now").mockReturnValue(records.at(-1).atMs + 86_400_000);
    const ledgers = await expectSameInTwoRuns(
      records.filter(isOwn),
      records.filter((record) => !isOwn(record)),
    );
    now.mockRestore();
    expect(named(ledgers, "nccl-loopback").findings.map(({ code }) => code)).toContain("gpus-held-by");
  });
});

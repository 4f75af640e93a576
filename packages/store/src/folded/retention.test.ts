import { readdirSync, rmSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Story } from "../../../engine/src/testing/story.ts";
import { appendAll, batchesIn, recordsIn } from "../../../log/src/testing/records.ts";
import { DAY, HOUR, jobRecords, msAt, tickAt } from "../testing/days.ts";
import { gap, INCIDENTS, incident, ledgersIn, ledgersOf, named, newLog, tick, write } from "../testing/logs.ts";
import { FoldedLog } from "./folded-log.ts";

const RETAINING = { role: "writer", retention: { bytesMax: 1 } };

/** Writes `old`, and lets it expire when `recent` and one more tick follow. Returns the ledgers that are left. */
async function expire(log, old, recent) {
  await write(log, old);
  await write(log, recent, [recent.at(-1)]);
  const cached = await ledgersIn(log, RETAINING);
  expect(readdirSync(log.location).filter((name) => /^\d/.test(name))).toHaveLength(3);
  rmSync(log.cacheDirectory, { recursive: true });
  expect(await ledgersIn(log)).toEqual(cached);
  return cached;
}

test("a workload that straddles the cut keeps its whole ledger, in every incident", async () => {
  const incidents = await Promise.all(INCIDENTS.map(incident));
  const old = incidents.flatMap((records) => records.slice(0, records.length >> 1));
  const recent = incidents.flatMap((records) => records.slice(records.length >> 1));
  const left = await expire(newLog({ segmentBytesMax: 1 }), old, recent);
  const all = await ledgersOf([...old, ...recent]);
  expect(Object.keys(left).length).toBeGreaterThanOrEqual(INCIDENTS.length);
  for (const [uid, ledger] of Object.entries(left)) expect(ledger).toEqual(all[uid]);
});

test("a long-suspended Job keeps its past through many rounds, and pins nothing else", async () => {
  const log = newLog({ segmentBytesMax: 1 });
  const [suspended, finished] = [await incident("kueue-preempted"), await incident("waves")];
  const startMs = Math.min(suspended[0].atMs, finished[0].atMs) - 5_000;
  const ticks = Array.from({ length: 900 }, (_, n) => tick(startMs + n * 1_000, startMs + (n + 1) * 1_000));
  const old = [...finished, ...suspended, gap(suspended[0].atMs + 4_000, suspended[0].atMs + 9_000), ...ticks];

  for (const days of [1, 2, 3]) {
    const now = tick(startMs, startMs + days * 86_400_000);
    const left = await expire(log, days === 1 ? old : [now], [now]);
    expect(named(left, "train")).toEqual(named(await ledgersOf([...old, now]), "train"));
    // The other is the workload that it was preempted for.
    expect(
      Object.values(left)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["train", "urgent"]);
  }
  const records = await recordsIn(log);
  expect(JSON.stringify(records)).not.toContain('"waves"');
  expect(records.filter(({ type }) => type === "TICK")).toHaveLength(3);
});

test("a pod that still holds GPUs is known to a workload that comes after its records expired", async () => {
  const log = newLog({ segmentBytesMax: 1 });
  const records = await incident("gpus-held-by-tenant");
  const isOwn = ({ object }) => object.metadata.name.startsWith("nccl-loopback");
  const holders = records.filter((record) => !isOwn(record) && record.type !== "DELETED");
  await expire(log, holders, [gap(0, 1)]);
  await write(log, records.filter(isOwn));
  expect(named(await ledgersIn(log), "nccl-loopback").findings.map(({ code }) => code)).toContain("gpus-held-by");
});

test("nothing is deleted unless retention is set", async () => {
  const log = newLog({ segmentBytesMax: 1 });
  const records = await incident("waves");
  await write(log, records, [gap(0, 1)], [gap(1, 2)], [gap(2, 3)]);
  await write(log);
  expect((await recordsIn(log)).length).toBe(records.length + 3);
});

describe("--retain 5d", () => {
  const YEAR = 365 * DAY;
  const OPTIONS = { role: "writer", retention: { ageMsMax: 5 * DAY * 1000 } };

  /** A recorder's appends: a tick every three hours, and a Job at the start of each day. */
  const recording = (fromDay, toDay) =>
    Array.from({ length: (toDay - fromDay) * 8 }, (_, step) => {
      const created = fromDay * DAY + step * 3 * HOUR;
      const job = step % 8 ? [] : jobRecords("ml", `day-${created / DAY}`, { created, ends: created + 60 });
      return [...job, tickAt(created, created + 3 * HOUR)];
    });

  const daysLeftIn = async (log) =>
    Object.values(await ledgersIn(log, OPTIONS))
      .map(({ name }) => Number(name.slice("day-".length)))
      .sort((a, b) => a - b);

  function setClock(seconds) {
    const now = vi.spyOn(Date, "now").mockReturnValue(msAt(seconds));
    onTestFinished(() => now.mockRestore());
  }

  test("goes by the ticks, whatever this machine's clock says", async () => {
    const log = newLog();
    setClock(YEAR);
    await appendAll(log, ...recording(0, 4));
    expect(await daysLeftIn(log)).toEqual([0, 1, 2, 3]);
    expect((await batchesIn(log)).at(-1).writtenAtMs).toBe(msAt(4 * DAY));
    setClock(-YEAR);
    await appendAll(log, ...recording(4, 7));
    expect(await daysLeftIn(log)).toEqual([2, 3, 4, 5, 6]);
  });

  test("deletes nothing for ticks that were a year ahead for an hour, which hold nothing up afterwards", async () => {
    const log = newLog();
    await appendAll(log, ...recording(0, 4));
    await appendAll(log, [tickAt(YEAR, YEAR + 60)], [tickAt(YEAR, YEAR + HOUR)]);
    expect(await daysLeftIn(log)).toEqual([0, 1, 2, 3]);
    await appendAll(log, ...recording(4, 11));
    expect((await batchesIn(log)).at(-1).writtenAtMs).toBe(msAt(11 * DAY));
    expect(await daysLeftIn(log)).toEqual([6, 7, 8, 9, 10]);
  });

  test("does not keep in the checkpoint the gaps of a time that has expired", async () => {
    const log = newLog();
    const withGap = (records) => [gap(records.at(-1).atMs - 9_000, records.at(-1).atMs), ...records];
    await appendAll(log, ...recording(0, 12).map(withGap));
    await daysLeftIn(log);
    const time = await FoldedLog.using(log, "reader", ({ fold }) => [...fold.save()].find(({ time }) => time)?.time);
    expect(time.gaps.length).toBeLessThan(6 * 8);
    expect(time.gaps.length).toBeGreaterThanOrEqual(5 * 8);
  });

  test("believes a long downtime once a day of ticks has followed it", async () => {
    const log = newLog();
    await appendAll(log, ...recording(0, 2), ...recording(30, 31).slice(0, 7));
    expect(await daysLeftIn(log)).toEqual([0, 1, 30]);
    await appendAll(log, ...recording(31, 32));
    expect(await daysLeftIn(log)).toEqual([30, 31]);
  });
});

test("a deleted Node expires, and one that exists or that a workload waited for does not", async () => {
  const log = newLog({ segmentBytesMax: 1 });
  const story = new Story();
  const node = (second, name) => story.create(second, "v1", "Node", name, { metadata: { namespace: null } });
  node(0, "lasting");
  node(0, "long-gone").delete(5);
  node(0, "waited-for").delete(30);
  node(50, "came-and-went").delete(55);
  story.job(10, "train").pod(10, "train-a", { gpus: 1 }).reject(10).place(40, "lasting").start(60);
  await expire(log, story.watch(), [gap(0, 1)]);
  const nodes = (await recordsIn(log)).filter(({ object }) => object?.kind === "Node");
  expect([...new Set(nodes.map(({ object }) => object.metadata.name))].sort()).toEqual(["lasting", "waited-for"]);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { FoldedLog } from "../folded/folded-log.ts";
import { DAY, HOUR, jobRecords, msAt, tickAt } from "../testing/days.ts";
import { ledgersIn, ledgersOf, named, newLog, write } from "../testing/logs.ts";

const inOrder = (records) => JSON.parse(JSON.stringify(records.toSorted((a, b) => a.atMs - b.atMs)));
const job = (name, created, waits, lasts) =>
  jobRecords("ml", name, { created, runs: created + waits, ends: created + waits + lasts }, { lingers: 60 });
const LATER = inOrder(job("later", 9 * DAY, 0, 60));

async function heldIn(log) {
  const folded = await FoldedLog.open(log, { role: "reader" });
  const inMemory = [...folded.fold.save()].filter(({ allocation }) => allocation).length;
  const [archived] = folded.history.sql.first("SELECT count(*) FROM allocations");
  await folded.close();
  return { inMemory, archived };
}

const holdersOf = ({ causes }) => causes.flatMap(({ by }) => by.map(({ name }) => name));

test("imports in any order, and again, give the ledgers of a fold that keeps all in memory", async () => {
  const seconds = fc.constantFrom(60, 900, HOUR, 5 * HOUR, 30 * HOUR);
  const jobs = fc.array(fc.tuple(fc.nat(40), fc.oneof(fc.constant(0), seconds), seconds, fc.nat(2)), { minLength: 6 });
  let holders = 0;
  const property = fc.property(jobs, async (all) => {
    const files = [[], [], []];
    for (const [n, [halfHours, waits, lasts, file]] of all.entries())
      files[file].push(...job(`job-${n}`, (halfHours * HOUR) / 2, waits, lasts));
    const [first, second, third] = files.map(inOrder);
    const log = newLog();
    for (const records of [first, LATER, second, first]) await write(log, records);
    const expected = await ledgersOf([...first, ...LATER, ...second, ...third]);
    holders += Object.values(expected).flatMap(holdersOf).length;

    // While another process has the cache, a reader lays its changes over it.
    const owner = await FoldedLog.open(log, { role: "reader" });
    const writer = await log.openWriter();
    await writer.append(third);
    await writer.close();
    expect(await ledgersIn(log)).toEqual(expected);
    await owner.close();
    expect(await ledgersIn(log)).toEqual(expected);
    expect(await heldIn(log)).toEqual({ inMemory: 1, archived: all.length });
  });
  await fc.assert(property, { seed: 19, numRuns: 25 });
  expect(holders).toBeGreaterThan(100);
});

test.each([
  ["its owner", async () => undefined],
  ["a reader beside its owner", (log) => FoldedLog.open(log, { role: "reader" })],
])("a late record that ends a holder sooner is believed by the cache's %s", async (_, takeCache) => {
  const holder = inOrder(job("holder", 0, 0, 6 * HOUR));
  const isDone = ({ object }) => object.status.phase === "Succeeded";
  const [running, deleted] = [holder[1], holder.findLast(isDone)];
  const rest = inOrder([...job("early", HOUR, 600, 60), ...job("late", 5 * HOUR, 600, 60)]);
  const log = newLog();
  await write(
    log,
    [holder[0], running, { ...running, type: "DELETED", atMs: deleted.atMs }, holder.at(-1)],
    rest,
    LATER,
  );
  expect(holdersOf(named(await ledgersIn(log), "late"))).toContain("holder");

  const owner = await takeCache(log);
  const writer = await log.openWriter();
  await writer.append(inOrder(job("holder", 0, 0, 2 * HOUR).filter(isDone)));
  await writer.close();
  const ledgers = await ledgersIn(log);
  await owner?.close();
  expect(holdersOf(named(ledgers, "early"))).toContain("holder");
  expect(holdersOf(named(ledgers, "late"))).not.toContain("holder");
});

test("once there are ticks, they prune what was archived, and archive nothing", async () => {
  const log = newLog();
  await write(log, inOrder([...job("old", 0, 0, 60), ...job("recent", 8.5 * DAY, 0, 60)]), LATER);
  expect(await heldIn(log)).toEqual({ inMemory: 1, archived: 2 });
  await write(log, [tickAt(9 * DAY, 9 * DAY + 600)], [tickAt(9 * DAY + 600, 9 * DAY + 5 * HOUR)]);
  expect(await heldIn(log)).toEqual({ inMemory: 1, archived: 1 });
  expect(named(await ledgersIn(log), "old").endedAtMs).toBe(msAt(60));
});

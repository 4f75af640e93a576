import { expect, onTestFinished, test, vi } from "vitest";
import { HOUR, jobRecords } from "../testing/days.ts";
import { ledgersIn, ledgersOf, named, newLog, write } from "../testing/logs.ts";
import { Checkpointer } from "./checkpointer.ts";
import { FoldedLog } from "./folded-log.ts";
import { verifyLog } from "./verify.ts";

/** One Job an hour, each a batch. */
const hourly = (name, timesAt) =>
  Array.from({ length: 20 }, (_, hour) =>
    JSON.parse(JSON.stringify(jobRecords(name, `${name}-${hour}`, timesAt(hour * HOUR), { lingers: 60 }))),
  );
const WAITERS = hourly("waiter", (at) => ({ created: at + 60, runs: at + 900, ends: at + 1000 }));
const HOLDERS = hourly("holder", (at) => ({ created: at, ends: at + 890 }));

/** Imports the holders after those that waited for them. */
async function importHolders(prepare) {
  const log = newLog();
  await write(log, ...WAITERS);
  const writer = await log.openWriter();
  const folded = await FoldedLog.open(log, { role: "writer" });
  const prepared = prepare(folded);
  await folded.inBulk(async () => {
    for (const records of HOLDERS) await folded.feeding(writer).append(records);
  });
  await writer.close();
  const expected = await ledgersOf([...WAITERS, ...HOLDERS].flat());
  expect(named(expected, "waiter-19").findings.map(({ code }) => code)).toContain("gpus-held-by");
  return { log, folded, expected, prepared };
}

test("a file that goes back in time has each later wait drawn again at its end, and leaves none in memory", async () => {
  const { log, folded, expected, prepared: put } = await importHolders(({ history }) => vi.spyOn(history, "insert"));
  expect(put.mock.calls.map(([{ uid }]) => uid).sort()).toEqual(WAITERS.map((_, hour) => `waiter-${hour}`).sort());
  expect(folded.fold.workloads().filter(({ uid }) => uid.startsWith("waiter"))).toEqual([]);
  await folded.close();
  expect(await ledgersIn(log)).toEqual(expected);
});

test("a checkpoint from the middle of it gives the same, to verify, to a reader beside it and to the next owner", async () => {
  const { advance } = Checkpointer.prototype;
  const alwaysDue = vi.spyOn(Checkpointer.prototype, "advance").mockImplementation(function (...args) {
    advance.apply(this, args);
    return true;
  });
  onTestFinished(() => alwaysDue.mockRestore());
  const { log, folded, expected } = await importHolders((own) => vi.spyOn(own, "redrawPostponed").mockResolvedValue());
  expect(folded.history.postponed()).toHaveLength(20);
  expect((await verifyLog(log)).compared).toEqual({ workloads: 40, differing: [] });
  expect(await ledgersIn(log)).toEqual(expected);
  await folded.close();
  expect(await ledgersIn(log)).toEqual(expected);
});

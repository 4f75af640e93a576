import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test, vi } from "vitest";
import { UserError } from "../../packages/engine/src/index.ts";
import { FoldedLog, verifyLog } from "../../packages/store/src/index.ts";
import { CHECKPOINT_INTERVAL_MS } from "../../packages/store/src/limits.ts";
import { busyDays } from "../../packages/store/src/testing/days.ts";
import { ledgersIn, ledgersOf, newLog } from "../../packages/store/src/testing/logs.ts";

/** The kernel then refuses this process any write beyond that size of file, as a full disk would. */
const limitFilesTo = (bytes) => execFileSync("prlimit", [`--pid=${process.pid}`, `--fsize=${bytes}:`]);

test("room for an append but not for a checkpoint pauses the writer, which then goes on with nothing lost", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  onTestFinished(() => void limitFilesTo("unlimited"));
  const [first, second, third] = busyDays(3).map((batches) => batches.flat());
  const log = newLog();
  const rawWriter = await log.openWriter();
  const folded = await FoldedLog.open(log, { role: "writer" });
  const writer = folded.feeding(rawWriter);

  await writer.append(first);
  limitFilesTo(100_000);
  vi.advanceTimersByTime(CHECKPOINT_INTERVAL_MS);
  await writer.append(second);
  for (const _ of ["once", "again"]) {
    const refusal = await writer.append(third).catch((error) => error);
    expect([refusal instanceof UserError, refusal.message]).toEqual([true, expect.stringContaining("the cache")]);
  }
  expect(folded.history.list({ limit: 1000 }).length).toBeGreaterThan(150);

  limitFilesTo("unlimited");
  await writer.append(third);
  await writer.close();
  await folded.close();
  expect((await verifyLog(log)).compared).toEqual({ workloads: 289, differing: [] });
  expect(await ledgersIn(log)).toEqual(await ledgersOf([...first, ...second, ...third]));
});

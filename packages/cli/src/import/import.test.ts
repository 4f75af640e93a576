import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordToLine } from "@jobclock/ingest/files";
import { eventsDue } from "@jobclock/projections/due";
import { FoldedLog } from "@jobclock/store";
import { describe, expect, test } from "vitest";
import { ledgersInFolded } from "../../../store/src/testing/contract.ts";
import { DAY, HOUR, jobRecords, msAt, ticked } from "../../../store/src/testing/days.ts";
import { newLog, outputOf, temporaryFolder, write } from "../../../store/src/testing/logs.ts";
import { importFiles } from "./index.ts";

const LONG_AGO = -40 * DAY;
const REGIME = { enforce: "on", enforcesInherited: true, pause: "on", maxPauseSeconds: DAY };

/** One Job that ran and one that was blocked, with a deadline, as last seen 40 days ago. */
function oldRecords() {
  const jobs = [
    jobRecords("ml", "ran", { created: LONG_AGO, runs: LONG_AGO + 30, ends: 0 }),
    jobRecords("ml", "waited", { created: LONG_AGO, runs: -1, ends: 0 }),
  ];
  for (const [{ object }] of jobs) {
    object.spec.activeDeadlineSeconds = 42 * DAY;
  }
  return jobs.flat().filter(({ atMs }) => atMs < msAt(LONG_AGO + HOUR));
}

const asDump = (records) => {
  const items = [...new Map(records.map(({ object }) => [object.metadata.uid, object])).values()];
  return JSON.stringify({ apiVersion: "v1", kind: "List", items });
};

describe.each([
  ["dump", asDump],
  ["watch log", (records) => records.map(recordToLine).join("\n")],
])("an old %s that is imported into a recorded log", (_, textOf) => {
  const batches = ticked(jobRecords("ml", "live", { created: 0, ends: 9 * DAY }), DAY);

  async function importedLog() {
    const log = newLog();
    const path = join(temporaryFolder(), "old.json");
    writeFileSync(path, textOf(oldRecords()));
    await write(log, ...batches.slice(0, 3));
    await outputOf(() => importFiles([path], { log: log.location }));
    return log;
  }

  test("leaves its Jobs unknown from their last evidence, and no Event due about them", async () => {
    await FoldedLog.using(await importedLog(), "reader", (folded) => {
      const nowMs = folded.fold.vouchedToMs("default");
      const old = ledgersInFolded(folded, nowMs).filter(({ name }) => name !== "live");
      expect(old.map(({ state }) => state)).toEqual(["unknown", "unknown"]);
      for (const ledger of old) {
        expect(ledger.totalsMs.running + ledger.totalsMs.blocked).toBeLessThanOrEqual(60_000);
        expect(eventsDue(ledger, {}, nowMs, REGIME)).toEqual([]);
      }
    });
  });

  test("does not keep them in memory, though they stay in lists and reports", async () => {
    const log = await importedLog();
    await write(log, ...batches.slice(3));
    await FoldedLog.using(log, "reader", (folded) => {
      expect(folded.fold.workloads().map(({ uid }) => uid)).toEqual(["live"]);
      expect(folded.history.list({ limit: 9 }).map(({ state }) => state)).toEqual(["unknown", "unknown"]);
      expect(ledgersInFolded(folded, msAt(DAY)).map(({ drawnToMs }) => drawnToMs)).toEqual(Array(3).fill(msAt(DAY)));
    });
  });
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordToLine } from "@jobclock/ingest/files";
import { exportRecords } from "@jobclock/store";
import { expect, test, vi } from "vitest";
import { busyDays, DAY, HOUR, jobRecords, ticked } from "../../../store/src/testing/days.ts";
import {
  ledgersOf,
  newLog,
  outputOf,
  recordsFrom,
  temporaryFolder,
  watchOf,
  write,
} from "../../../store/src/testing/logs.ts";
import { importFiles } from "../import/index.ts";
import { withFoldedLog } from "../with-log.ts";
import { exportWorkload } from "./index.ts";

test("an export of files is that of the log which they were imported into", async () => {
  const files = ["kueue-preempted", "waves"].map(watchOf);
  const { location: log } = newLog();
  await outputOf(() => importFiles(files, { log }));
  const options = { workload: "kueue-preempted/train", output: "-" };
  const ofFiles = await outputOf(() => exportWorkload({ files, ...options }));
  expect(ofFiles.stderr).toContain("the workload that preempted it");
  expect(ofFiles).toEqual(await outputOf(() => exportWorkload({ log, ...options })));
  await expect(exportWorkload({ files, log, ...options })).rejects.toThrow("files or --log");
  await expect(exportWorkload({ files, ...options, output: files[0] })).rejects.toThrow("is an input");
});

test("an export names no object of another workload's gap", async () => {
  const records = busyDays(1).flat(2).slice(0, 200);
  const { atMs } = records.find(({ object }) => object?.metadata.name === "cancelled-0");
  const gap = (...uids) => ({ type: "GAP", cluster: "default", fromMs: atMs, atMs: atMs + 9_000, reason: "410", uids });
  const [input, output] = ["in", "out"].map((name) => join(temporaryFolder(), name));
  const all = [...records, gap("secret"), gap("cancelled-0", "secret")];
  writeFileSync(input, all.map(recordToLine).join("\n"));
  await outputOf(() => exportWorkload({ files: [input], workload: "cancelled-0", output }));
  const exported = await recordsFrom(output);
  expect(exported.filter(({ uids }) => uids)).toMatchObject([{ uids: ["cancelled-0"] }]);
  expect((await ledgersOf(exported))["cancelled-0"]).toEqual((await ledgersOf(all))["cancelled-0"]);
});

test("an export reads a finished workload's own time, and the rest only if that is not enough", async () => {
  const times = (created) => ({ created, runs: created + 60, ends: created + 120 });
  const holder = jobRecords("web", "holder", { created: 10, ends: DAY + HOUR });
  const jobs = [
    jobRecords("ml", "starved", times(5 * HOUR)),
    jobRecords("ml", "alone", { created: 9 * HOUR, ends: 10 * HOUR }),
  ];
  const batches = ticked([...holder, ...jobs.flat()], DAY);
  const log = newLog();
  await write(log, ...batches);
  const truth = await ledgersOf(batches.flat());
  await withFoldedLog(log.location, async (folded) => {
    const read = vi.spyOn(folded, "read");
    for (const [workload, readsAll] of Object.entries({ alone: false, starved: true })) {
      const { records } = await exportRecords(folded, { workload });
      expect((await ledgersOf(records))[workload]).toEqual(truth[workload]);
      expect(read.mock.lastCall[0].during === undefined).toBe(readsAll);
    }
  });
});

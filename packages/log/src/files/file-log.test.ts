import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { describeLogContract } from "../testing/contract.ts";
import { temporaryFolder } from "../testing/folder.ts";
import { appendAll, batchesIn, podRecord, recordsIn } from "../testing/records.ts";
import { backUpToFolder, backUpToTar, FileLog, repairLog } from "./index.ts";

const [a, b, c, d] = ["a", "b", "c", "d"].map((name, index) => podRecord(name, { atMs: (index + 1) * 1_000 }));
const newLog = (options?) => new FileLog(join(temporaryFolder(), "log"), options);
const segment = (log, number) => join(log.location, `${String(number).padStart(10, "0")}.log`);
const offsetOf = (batch) => Number(batch.position.split(":")[1]);
const gap = (fromMs, atMs) => ({ type: "GAP", cluster: "default", fromMs, atMs, reason: "the log was damaged" });

function flip(path, offset, bit = 0) {
  const bytes = readFileSync(path);
  bytes[offset] ^= 1 << bit;
  writeFileSync(path, bytes);
}

/** Lets a test stand in for a call that every open file makes. */
async function spyOnFiles(method) {
  const file = await open(import.meta.filename);
  await file.close();
  const spy = vi.spyOn(Object.getPrototypeOf(file), method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

describeLogContract("a folder", () => newLog());
describeLogContract("a folder with a segment for each batch", () => newLog({ segmentBytesMax: 1 }));

describe("a crash", () => {
  test("that cuts the last batch at any byte costs only that batch", async () => {
    const log = newLog();
    const [, last] = await appendAll(log, [a], [b]);
    const whole = readFileSync(segment(log, 1));
    // Hundreds of syncs would take seconds, and this test is not about them.
    for (const method of ["sync", "datasync"]) (await spyOnFiles(method)).mockResolvedValue(undefined);
    for (let length = offsetOf(last); length < whole.length; length++) {
      writeFileSync(segment(log, 1), whole.subarray(0, length));
      expect(await recordsIn(log)).toEqual([a]);
      await appendAll(log, [c]);
      expect(await recordsIn(log)).toEqual([a, c]);
    }
  });

  test("that leaves zeros in the place of a batch's end costs only that batch", async () => {
    const log = newLog();
    const [, last] = await appendAll(log, [a], [b]);
    const whole = readFileSync(segment(log, 1));
    for (const kept of [0, 30, 80]) {
      writeFileSync(segment(log, 1), Buffer.from(whole).fill(0, offsetOf(last) + kept));
      await appendAll(log, [c]);
      expect(await recordsIn(log)).toEqual([a, c]);
    }
  });

  test("just after a new segment was made loses neither numbers nor resume versions", async () => {
    const log = newLog();
    const first = await log.openWriter();
    await first.append([a], { cluster: "default", versions: { pods: "5" } });
    await first.close();
    writeFileSync(segment(log, 2), "JCL");

    const second = await log.openWriter();
    expect(second.resumeVersions("default")).toEqual({ pods: "5" });
    expect(await second.append([b])).toMatchObject([{ epoch: 2, sequence: 1 }]);
    await second.close();
  });

  test("does not leave the lock stuck", async () => {
    const log = newLog();
    await appendAll(log, [a]);
    const hold = `globalThis.held = new (require("node:sqlite").DatabaseSync)(process.argv[1]); held.exec("BEGIN IMMEDIATE"); console.log(); process.stdin.resume()`;
    const holder = spawn(process.execPath, ["-e", hold, join(log.location, "lock")], { cwd: import.meta.dirname });
    onTestFinished(() => void holder.kill());
    await once(holder.stdout, "data");
    await expect(log.openWriter()).rejects.toThrow("another jobclock is writing");
    await expect(repairLog(log.location)).rejects.toThrow("another jobclock is writing");

    holder.kill("SIGKILL");
    await once(holder, "exit");
    await appendAll(log, [b]);
    expect(await recordsIn(log)).toEqual([a, b]);
  });
});

describe("a writer", () => {
  test("acknowledges nothing that it could not sync", async () => {
    const log = newLog();
    const writer = await log.openWriter();
    (await spyOnFiles("datasync")).mockRejectedValueOnce(new Error("EIO"));
    await expect(writer.append([a])).rejects.toThrow("EIO");
    await writer.close();
    expect(await recordsIn(log)).toEqual([]);
  });

  test("on a full disk fails what is queued, keeps what it acknowledged, and goes on when there is room", async () => {
    const log = newLog();
    const writer = await log.openWriter();
    await writer.append([a], { cluster: "default", versions: { pods: "1" } });
    (await spyOnFiles("appendFile")).mockImplementationOnce(async (bytes) => {
      appendFileSync(segment(log, 1), bytes.subarray(0, 80));
      throw new Error("ENOSPC: no space left on device");
    });
    const failed = [writer.append([b]), writer.append([c], { cluster: "default", versions: { pods: "3" } })];
    for (const append of failed) await expect(append).rejects.toThrow("no space left");
    expect(writer.resumeVersions("default")).toEqual({ pods: "1" });

    await writer.append([d]);
    await writer.close();
    expect(await recordsIn(log)).toEqual([a, d]);
  });

  test("keeps the folder and its files private", async () => {
    const log = newLog();
    await appendAll(log, [a]);
    for (const name of [".", ...readdirSync(log.location)])
      expect(statSync(join(log.location, name)).mode & 0o77).toBe(0);
  });

  test("can be copied while it writes", async () => {
    const log = newLog({ segmentBytesMax: 600 });
    const writer = await log.openWriter();
    const records = Array.from({ length: 12 }, (_, index) => podRecord(`pod-${index}`));
    const appends = records.map((record) => writer.append([record]));
    await appends[7];
    const backup = newLog();
    cpSync(log.location, backup.location, { recursive: true });
    await writer.close();

    await appendAll(backup, [a]);
    const restored = (await recordsIn(backup)).slice(0, -1);
    expect(restored).toEqual(records.slice(0, Math.max(restored.length, 8)));
  });
});

describe("damage", () => {
  test("of one bit in any byte, the last batch's too, is reported with its segment and offset", async () => {
    const log = newLog();
    const offsets = (await appendAll(log, [a], [b])).map(offsetOf);
    for (let offset = 0; offset < statSync(segment(log, 1)).size; offset++) {
      flip(segment(log, 1), offset, offset % 8);
      const where = `${segment(log, 1)}, offset ${offsets.findLast((start) => start <= offset)}:`;
      await expect(recordsIn(log)).rejects.toThrow(where);
      flip(segment(log, 1), offset, offset % 8);
    }
  });

  test("is not trimmed by a writer", async () => {
    const log = newLog();
    await appendAll(log, [a], [b]);
    flip(segment(log, 1), statSync(segment(log, 1)).size - 5);
    const damaged = readFileSync(segment(log, 1));
    await expect(log.openWriter()).rejects.toThrow("log repair");
    expect(readFileSync(segment(log, 1))).toEqual(damaged);
  });

  test.each([
    ["a payload", 70, gap(2_000, 2_000)],
    ["a header", 10, gap(1_000, 3_000)],
  ])("to %s becomes a gap, and all else is kept", async (_, within, expected) => {
    const log = newLog();
    const [, lost] = await appendAll(log, [a], [b], [c]);
    const origin = await log.origin();
    flip(segment(log, 1), offsetOf(lost) + within);

    expect(await repairLog(log.location)).toMatchObject([{ offset: offsetOf(lost), records: 1 }]);
    await appendAll(log, [d]);
    expect(await recordsIn(log)).toEqual([a, expected, c, d]);
    expect(await log.origin()).not.toBe(origin);
    expect(await repairLog(log.location)).toEqual([]);
  });

  test("in the form of a missing or shortened segment is found and repaired, and the recorder lists again", async () => {
    const log = newLog({ segmentBytesMax: 1 });
    const writer = await log.openWriter();
    for (const record of [a, b, c, d, d])
      await writer.append([record], { cluster: "default", versions: { pods: "9" } });
    await writer.close();
    rmSync(segment(log, 2));
    await expect(recordsIn(log)).rejects.toThrow(`${segment(log, 3)}, offset 0: records are missing`);
    writeFileSync(segment(log, 4), readFileSync(segment(log, 4)).subarray(0, 90));

    await repairLog(log.location);
    expect(await recordsIn(log)).toEqual([a, gap(1_000, 3_000), c, gap(4_000, 4_000), d]);
    const next = await log.openWriter();
    expect(next.resumeVersions("default")).toEqual({});
    await next.close();
  });

  test("is not what a newer format is taken for", async () => {
    const log = newLog();
    await appendAll(log, [a]);
    const bytes = readFileSync(segment(log, 1));
    bytes.writeUInt16BE(2, 4);
    createHash("sha256").update(bytes.subarray(0, 56)).digest().copy(bytes, 56, 0, 8);
    writeFileSync(segment(log, 1), bytes);
    for (const use of [() => recordsIn(log), () => log.openWriter(), () => repairLog(log.location)])
      await expect(use()).rejects.toThrow("has log format 2");
  });
});

async function* only(...batches) {
  for (const record of batches) yield [record];
}

/** Segments 3 to 6, after what retention has carried of 1 and 2. */
async function retainedLog() {
  const log = newLog({ segmentBytesMax: 1 });
  await appendAll(log, [a], [b], [c], [d]);
  await (await log.expired({ bytesMax: 1 }, undefined)).replaceWith(only(a, b));
  await appendAll(log, [a], [b]);
  return log;
}

describe("a hole is found, and repair logs it as a gap", () => {
  const carried = (log) => join(log.location, "0000000002.carried");
  const cutAfterFirstBatch = (path) => truncateSync(path, readFileSync(path).indexOf("JCLK", 1));

  async function expectFoundAndRepaired(log) {
    await expect(recordsIn(log)).rejects.toThrow("log repair");
    expect(await repairLog(log.location)).not.toEqual([]);
    expect((await recordsIn(log)).map(({ type }) => type)).toContain("GAP");
    expect(await repairLog(log.location)).toEqual([]);
  }

  test.each([
    ["the carried file is missing", (log) => rmSync(carried(log))],
    ["the carried file was cut between two batches", (log) => cutAfterFirstBatch(carried(log))],
    ["the segment after the carried file is missing", (log) => rmSync(segment(log, 3))],
    ["the segment after the carried file is empty", (log) => truncateSync(segment(log, 3))],
    ["the newest segment is missing", (log) => rmSync(segment(log, 6))],
    ["only the carried file is left", (log) => [3, 4, 5, 6].map((n) => rmSync(segment(log, n)))],
  ])("if %s", async (_, spoil) => {
    const log = await retainedLog();
    spoil(log);
    await expectFoundAndRepaired(log);
  });

  test("if the first segment of the log in fixtures/ is missing", async () => {
    const log = newLog();
    cpSync(new URL("../../../../fixtures/log-v1/log", import.meta.url), log.location, { recursive: true });
    await appendAll(new FileLog(log.location, { segmentBytesMax: 1 }), [a], [b]);
    rmSync(join(log.location, "newest"));
    rmSync(join(log.location, readdirSync(log.location).sort()[0]));
    await expectFoundAndRepaired(log);
  });

  test("if a segment goes missing beside an earlier repair", async () => {
    const log = await retainedLog();
    flip(segment(log, 4), 70);
    await repairLog(log.location);
    rmSync(segment(log, 5));
    await expectFoundAndRepaired(log);
  });

  test("by a writer too, if it is at the end", async () => {
    const log = await retainedLog();
    rmSync(segment(log, 6));
    await expect(log.openWriter()).rejects.toThrow("0000000006.log, offset 0: the segment is missing");
  });
});

describe("a backup", () => {
  test("is whole though retention deletes segments while it is made", async () => {
    const log = await retainedLog();
    const backup = newLog();
    (await spyOnFiles("sync")).mockImplementationOnce(async () => {
      await (await log.expired({ bytesMax: 1 }, undefined)).replaceWith(only(d));
      await appendAll(log, [c]);
    });
    await backUpToFolder(log.location, backup.location);
    expect(await recordsIn(backup)).toEqual([d, a, b, c]);
    expect(readdirSync(backup.location).filter((name) => name.endsWith("carried"))).toEqual(["0000000004.carried"]);
  });

  test("as a tar archive has the same records, and no batch that is still being written", async () => {
    const log = await retainedLog();
    const size = statSync(segment(log, 6)).size;
    appendFileSync(segment(log, 6), "JCL");
    const folder = temporaryFolder();
    execFileSync("tar", ["-x", "-C", folder], { input: await buffer(backUpToTar(log.location)) });
    const backup = new FileLog(join(folder, "log"));
    expect(await recordsIn(backup)).toEqual(await recordsIn(log));
    expect(statSync(segment(backup, 6)).size).toBe(size);
  });

  test("is refused for a damaged log or a folder in use, and leaves nothing behind", async () => {
    const log = await retainedLog();
    const folder = temporaryFolder();
    await expect(backUpToFolder(log.location, log.location)).rejects.toThrow("is not empty");
    rmSync(segment(log, 4));
    await expect(backUpToFolder(log.location, join(folder, "backup"))).rejects.toThrow("records are missing");
    await expect(buffer(backUpToTar(log.location))).rejects.toThrow("records are missing");
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe("retention", () => {
  test("finds nothing within its bounds", async () => {
    const log = newLog({ segmentBytesMax: 1 });
    await appendAll(log, [a], [b], [c], [d]);
    expect(await log.expired({ ageMsMax: 3_600_000, bytesMax: 10_000 }, 5_000)).toBeUndefined();
  });

  test.each([{ ageMsMax: 1_000 }, { bytesMax: 1 }])(
    "by %o swaps old segments for what is carried",
    async (retention) => {
      const log = newLog({ segmentBytesMax: 1 });
      const [first, , third] = await appendAll(log, [a], [b], [c], [d]);
      const oldest = readFileSync(segment(log, 1));
      const expired = await log.expired(retention, 4_500);
      expect(await recordsIn(expired)).toEqual([a, b]);
      await expired.replaceWith(only(b));

      expect([await log.has(first.position), await log.has(third.position)]).toEqual([false, true]);
      expect(await log.expired(retention, 4_500)).toBeUndefined();
      // As after a crash between writing what is carried and deleting what it replaces.
      writeFileSync(segment(log, 1), oldest);
      expect(await recordsIn(log)).toEqual([b, c, d]);
      await appendAll(log, [a]);
      expect((await batchesIn(log)).at(-1).sequence).toBe(4);
      expect(readdirSync(log.location)).not.toContain("0000000001.log");
    },
  );
});

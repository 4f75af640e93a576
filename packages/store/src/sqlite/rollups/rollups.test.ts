import { ledgerOf } from "@jobclock/engine";
import { adviceOf } from "@jobclock/projections/advice";
import { searchIn } from "@jobclock/projections/api";
import { reportOf } from "@jobclock/projections/report";
import { calendarOf, NAMED_KEYS } from "@jobclock/projections/sheet";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fleetOf } from "../../../../projections/src/testing/fleets.ts";
import { FoldedLog } from "../../folded/folded-log.ts";
import { withSheets } from "../../folded/with-sheets.ts";
import { busyDays, DAY, HOUR, jobRecords, msAt, tickAt } from "../../testing/days.ts";
import { INCIDENTS, incident, newLog, write } from "../../testing/logs.ts";
import { isCacheDamage } from "../damage.ts";

// Small rollups, so that a short history has many.
vi.mock("../../../../projections/src/sheet/limits.ts", async (real) => ({
  ...(await real()),
  SHEET_WORKLOADS_MAX: 16,
}));

const labelled = (record) => {
  const metadata = record.object?.kind === "Job" && record.object.metadata;
  if (metadata) metadata.labels = { team: metadata.name.slice(-1), "job-name": metadata.name };
  return record;
};

const daysOf = (count) => busyDays(count).map((day) => day.map((batch) => batch.map(labelled)));

function questionsAbout(ledgers) {
  const edge = fc.constantFrom(...ledgers.flatMap(({ createdAtMs, drawnToMs }) => [createdAtMs, drawnToMs]));
  const instant = fc.tuple(edge, fc.constantFrom(0, 0, 1, -1, 37_123)).map(([ms, off]) => ms + off);
  const keys = fc.uniqueArray(fc.constantFrom(...NAMED_KEYS, "label:team", "label:job-name", "label:absent"), {
    maxLength: 3,
  });
  return fc
    .record(
      {
        by: keys.filter((by) => by.filter(calendarOf).length < 2),
        sinceMs: instant,
        untilMs: instant,
        sloSeconds: fc.constantFrom(5, 600),
        prices: fc.constant([{ device: "nvidia.com/gpu", perHour: 2.5 }]),
        policy: fc.record({ timeoutSeconds: fc.integer({ min: 1, max: 2000 }), chargeGrace: fc.boolean() }),
        compare: fc.boolean(),
      },
      { requiredKeys: ["by"] },
    )
    .chain((question) =>
      fc
        .constantFrom({}, {}, {}, { namespace: "team-1" }, { workload: "cronjob/nightly" }, { search: "blocked" })
        .map((filter) => ({
          ...question,
          ...filter,
          compare: question.compare && question.sinceMs !== undefined,
        })),
    )
    .filter(({ sinceMs = -Infinity, untilMs = Infinity }) => sinceMs < untilMs);
}

/** Asks the rollups, and ledgers that are drawn afresh from the facts. Returns how many workloads there are. */
async function expectSameAnswers(folded, seed) {
  const atMs = folded.fold.newestMs;
  const ledgers = [...folded.workloads()].flatMap((facts) => ledgerOf(facts, atMs) ?? []);
  const fromLedgers = { ...fleetOf(ledgers), atMs };
  const fromRollups = { atMs, sheets: (window) => folded.sheets(atMs, window) };
  const property = fc.property(questionsAbout(ledgers), (question) => {
    expect(reportOf(fromRollups, question)).toEqual(reportOf(fromLedgers, question));
  });
  await fc.assert(property, { seed, numRuns: 20 });
  expect(adviceOf(fromRollups, { withRuns: true })).toEqual(adviceOf(fromLedgers, { withRuns: true }));
  const found = ({ sheets }) => searchIn(sheets({}), { search: "succeeded", limit: 30 }).map(({ uid }) => uid);
  expect(found(fromRollups)).toEqual(found(fromLedgers));
  return ledgers.length;
}

async function reading(log, options, use) {
  const folded = await FoldedLog.open(log, { role: "reader", ...options });
  try {
    return await use(folded);
  } finally {
    await folded.close();
  }
}

const countOf = ({ history }, table) => history.sql.first(`SELECT count(*) FROM ${table}`)[0];

test("reports from rollups equal reports from ledgers, day after day of late records, and after retention", async () => {
  const log = newLog({ segmentBytesMax: 20_000 });
  let count = 0;
  for (const [day, batches] of daysOf(2).entries()) {
    await write(log, ...batches);
    count = await reading(log, {}, (folded) => {
      expect(countOf(folded, "rollups")).toBeGreaterThan(3);
      return expectSameAnswers(folded, day);
    });
  }
  await reading(log, { role: "writer", retention: { bytesMax: 30_000 } }, async (folded) => {
    expect(await expectSameAnswers(folded, 9)).toBeLessThan(count - 20);
    const names = [...folded.history.rollups.sheets({}, [])].flatMap((sheet) => sheet.words("name").names);
    expect(names).not.toContain("starved-1");
  });
});

test("they are equal for the recorded incidents, also to a reader that is ahead of the cache's owner", async () => {
  const log = newLog();
  const records = (await Promise.all(INCIDENTS.map(incident))).flat();
  const isLate = ({ object }) => object?.kind === "Event";
  await write(
    log,
    records.filter((record) => !isLate(record)),
  );
  await reading(log, {}, async (owner) => {
    await expectSameAnswers(owner, 1);
    const writer = await log.openWriter();
    await writer.append(records.filter(isLate));
    await writer.close();
    await reading(log, {}, (other) => expectSameAnswers(other, 2));
  });
});

test("a log at rest is answered with no fold, and one that has grown since is read to its end", async () => {
  const log = newLog();
  const [first, second] = daysOf(2);
  const question = { by: ["namespace", "reason"], policy: { timeoutSeconds: 600 } };
  const truth = () =>
    reading(log, { role: "inspector" }, (folded) => {
      return reportOf(
        fleetOf([...folded.workloads()].flatMap((facts) => ledgerOf(facts, folded.fold.newestMs) ?? [])),
        question,
      );
    });
  const folding = vi.spyOn(FoldedLog, "using");
  const answer = () => withSheets(log, (source) => reportOf(source, question));

  await write(log, ...first);
  expect(await answer()).toEqual(await truth());
  expect(folding).not.toHaveBeenCalled();
  const writer = await log.openWriter();
  await writer.append(second[0]);
  await writer.close();
  for (const _again of [1, 2]) expect(await answer()).toEqual(await truth());
  expect(folding).toHaveBeenCalledTimes(1);
});

const jobsFrom = (first, count) =>
  Array.from({ length: count }, (_, at) => jobRecords("ml", `job-${first + at}`, { created: first + at, ends: HOUR }));

test("a workload that leaves a full rollup and comes back is counted once", async () => {
  const log = newLog();
  const jobs = jobsFrom(0, 32);
  await write(log, [...jobs.flatMap((records) => records.slice(0, -1)), tickAt(0, DAY)]);
  await write(log, [jobs[31].at(-1), jobs[3].at(-1), tickAt(DAY, 2 * DAY)]);
  await reading(log, {}, async (folded) => {
    expect(countOf(folded, "gone")).toBe(2);
    expect(await expectSameAnswers(folded, 3)).toBe(32);
  });
});

test("a window reads only the rollups that it touches, and a damaged one is noticed", async () => {
  const log = newLog();
  await write(log, ...daysOf(1)[0]);
  await reading(log, {}, (folded) => {
    const sheetsSince = (seconds) => [...folded.history.rollups.sheets({ sinceMs: msAt(seconds) }, [])];
    expect(sheetsSince(22 * HOUR).length).toBeLessThan(sheetsSince(0).length / 2);
    folded.history.sql.run("UPDATE columns SET packed = CAST(substr(packed, 1, length(packed) - 1) || 'x' AS BLOB)");
    expect(() => sheetsSince(0).map((sheet) => sheet.numbers("whole"))).toThrow(expect.toSatisfy(isCacheDamage));
  });
});

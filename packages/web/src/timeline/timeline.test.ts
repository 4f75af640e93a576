import { readdirSync } from "node:fs";
import { Fold, lanesOf, ledgerOf } from "@jobclock/engine";
import { INCIDENTS, incident } from "@jobclock/projections/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TIMES } from "../shell/time.ts";
import { readingsOf, spreadApart, unpaused } from "./budget.ts";
import { censusOf, lostPeriodsOf, signOf } from "./lanes.ts";
import { placeFlags } from "./marks.ts";
import { graceChargedIn, layOut } from "./segment-layout.ts";
import { paramsOf, selectionOf } from "./selection.ts";
import { ticksOf } from "./ticks.ts";
import { shownOf } from "./use-zoom.ts";

const DAY_MS = 86_400_000;
const period = (fromMs, toMs, more = {}) => ({ fromMs, toMs, ...more });
const viewportOf = (toMs, widthPx = 1000) => ({ fromMs: 0, toMs, widthPx, xOf: (ms) => (ms / toMs) * widthPx });

function workloadsIn(records) {
  const fold = new Fold();
  for (const record of records) fold.apply(record);
  return fold.workloads().map((id) => ({ facts: fold.factsOf(id), atMs: fold.newestMs }));
}

const RECORDINGS = readdirSync(INCIDENTS).map(incident);

test("each clock's line ends at its label, at any instant of any recording", () => {
  const ledgers = RECORDINGS.flatMap(workloadsIn).flatMap(({ facts, atMs }) =>
    ledgerOf(facts, atMs).intervals.map(({ toMs }) => ledgerOf(facts, toMs - 1)),
  );
  expect(ledgers.some(({ state, clocks }) => state === "suspended" && clocks.length > 1)).toBe(true);
  for (const { clocks, createdAtMs, drawnToMs } of ledgers) {
    for (const clock of clocks) {
      const last = readingsOf(clock, period(createdAtMs, drawnToMs)).at(-1);
      expect(last).toEqual({ atMs: drawnToMs, chargedMs: clock.chargedSeconds * 1000 });
    }
  }
});

test("every interval of every pod can be selected, also where only Events tell of it", () => {
  const onlyEvents = RECORDINGS.map((records) => records.filter(({ object }) => object.kind === "Event"));
  let selected = 0;
  for (const { facts, atMs } of [...RECORDINGS, ...onlyEvents].flatMap(workloadsIn)) {
    const lanes = lanesOf(facts, atMs);
    for (const attempt of lanes.flatMap(({ attempts }) => attempts)) {
      for (const interval of attempt.intervals) {
        expect(selectionOf(paramsOf({ interval, attempt }), { intervals: [] }, lanes)?.interval).toBe(interval);
        selected++;
      }
    }
  }
  expect(selected).toBeGreaterThan(100);
});

test("without the pause, the line would have fallen through the wait and no further than the limit", () => {
  const lastAfter = (waitMs, wouldHaveExpiredAtMs) => {
    const counted = [period(0, 0, { resets: true }), period(waitMs, waitMs + 10_000)];
    const pause = { givenBack: [period(0, waitMs)], wouldHaveExpiredAtMs };
    return unpaused({ limitSeconds: 60, chargedSeconds: 10, counted, pause }, period(0, waitMs + 10_000)).at(-1);
  };
  expect(lastAfter(90_000, 60_000)).toEqual({ atMs: 60_000, chargedMs: 60_000 });
  expect(lastAfter(20_000)).toEqual({ atMs: 30_000, chargedMs: 30_000 });
});

test("labels never overprint, nor leave the chart", async () => {
  const wanted = fc.array(fc.nat(200), { minLength: 1, maxLength: 5 });
  const property = fc.property(wanted, (wantedPx) => {
    const placed = spreadApart(wantedPx, 38, 200).sort((a, b) => a - b);
    expect(placed.every((px, index) => px >= (placed[index - 1] ?? -38) + 38 && px <= 200)).toBe(true);
  });
  await fc.assert(property, { seed: 18 });
  const marks = [1, 2, 3, 4, 5].map((atMs) => ({ atMs, label: "suspended" }));
  expect(placeFlags(marks, (ms) => ms, 1000).map(({ row }) => row)).toEqual([0, 1]);
});

test("a stall of seconds shows in a life of days, alone and among a thousand pods", () => {
  const intervals = [
    period(0, DAY_MS, { state: "running" }),
    period(DAY_MS, DAY_MS + 1000, { state: "starting" }),
    period(DAY_MS + 1000, DAY_MS + 9000, { state: "blocked" }),
    period(DAY_MS + 9000, 5 * DAY_MS, { state: "running" }),
  ];
  expect(layOut(intervals, viewportOf(5 * DAY_MS)).find(({ item }) => item.state === "blocked").widthPx).toBe(4);
  const census = censusOf([{ attempts: [{ intervals }] }], period(0, 5 * DAY_MS), 500);
  expect(census.filter(({ blocked }) => blocked)).toHaveLength(1);
});

test("a row has no more segments than its pixels allow", () => {
  const intervals = Array.from({ length: 100_000 }, (_, at) =>
    period(at, at + 1, { state: at % 2 ? "running" : "backoff" }),
  );
  expect(layOut(intervals, viewportOf(100_000)).length).toBeLessThan(1000);
});

test("only blocked time can be a charged grace", () => {
  const counted = [period(0, 300), period(400, 900)];
  expect(graceChargedIn(period(100, 400, { state: "blocked" }), counted)).toBe(200);
  expect(graceChargedIn(period(400, 900, { state: "running" }), counted)).toBe(0);
});

test("a pod that is gone has no mark of failure", () => {
  expect(["Gone", "Deleted", "OOMKilled"].map((reason) => signOf({ succeeded: false, reason }))).toEqual([
    "?",
    "–",
    "✕",
  ]);
});

test("a loss is drawn on the attempt that it ended, back to the last checkpoint", () => {
  const losses = [
    { atMs: 100, ms: 30 },
    { atMs: 500, ms: 30 },
  ];
  expect(lostPeriodsOf(period(0, 100), losses)).toMatchObject([period(70, 100)]);
});

test("the axis names each day once, at any zoom", () => {
  const labelsOf = (fromMs, toMs) =>
    ticksOf({ fromMs, toMs, widthPx: 480 }, TIMES.utc).map(({ clock, day }) => [clock, day].filter(Boolean).join(" "));
  expect(labelsOf(DAY_MS * 2.5, DAY_MS * 2.5 + 30_000)).toEqual(expect.arrayContaining(["12:00:00 Jan 3", "12:00:30"]));
  expect(labelsOf(DAY_MS * 0.5, DAY_MS * 1.5)).toEqual(["12:00 Jan 1", "18:00", "00:00 Jan 2", "06:00", "12:00"]);
  expect(labelsOf(0, DAY_MS * 3)).toEqual(["Jan 1", "Jan 2", "Jan 3", "Jan 4"]);
});

test("a zoom from the address stays within the life", () => {
  const whole = period(100_000, 200_000);
  expect(shownOf("190000-210000", whole)).toEqual(period(180_000, 200_000));
  expect(shownOf("150000-150001", whole)).toEqual(period(150_000, 155_000));
  for (const text of [undefined, "", "junk", "5", "0-999999"]) expect(shownOf(text, whole)).toBe(whole);
});

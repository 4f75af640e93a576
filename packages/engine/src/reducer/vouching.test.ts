import * as fc from "fast-check";
import { expect, test } from "vitest";
import { gapsAfter, holesAfter, mergeGap, mergeTick } from "./vouching.ts";

test("a tick can withdraw what a clock that ran ahead vouched for, and its gaps", () => {
  const vouching = { vouched: [], gaps: [] };
  mergeTick(vouching, { fromMs: 0, atMs: 900 });
  mergeGap(vouching, { fromMs: 10, atMs: 800 });
  mergeGap(vouching, { fromMs: 850, atMs: 900 });
  mergeTick(vouching, { fromMs: 20, atMs: 20, withdrawsLater: true });
  mergeTick(vouching, { fromMs: 20, atMs: 30 });
  expect(vouching).toEqual({ vouched: [{ fromMs: 0, toMs: 30 }], gaps: [{ fromMs: 10, toMs: 20 }] });
});

test("gaps of different objects stay apart, though they begin together", () => {
  const vouching = { vouched: [], gaps: [] };
  for (const uids of [["a"], ["b"], ["a"], undefined]) mergeGap(vouching, { fromMs: 1, atMs: 2, uids });
  expect(vouching.gaps.map(({ uids }) => uids)).toEqual([["a"], ["b"], undefined]);
});

const periods = fc.array(fc.tuple(fc.nat(40), fc.nat(6)).map(([fromMs, ms]) => ({ fromMs, atMs: fromMs + ms })));

test("ticks in any order leave as holes exactly the time between them that none covers", async () => {
  const property = fc.property(periods, fc.nat(40), (ticks, afterMs) => {
    const vouching = { vouched: [], gaps: [] };
    for (const tick of ticks) mergeTick(vouching, tick);
    const holes = holesAfter(vouching.vouched, afterMs);
    for (let ms = afterMs + 0.5; ms < 50; ms++) {
      const isBetween = ticks.some(({ atMs }) => atMs < ms) && ticks.some(({ fromMs }) => fromMs > ms);
      const isCovered = ticks.some(({ fromMs, atMs }) => fromMs < ms && ms < atMs);
      expect(holes.some(({ fromMs, toMs }) => fromMs < ms && ms < toMs)).toBe(isBetween && !isCovered);
    }
  });
  await fc.assert(property, { seed: 3 });
});

test("of the gaps that start at one instant the longest stays, in any order", async () => {
  const property = fc.property(periods, fc.nat(40), (gaps, afterMs) => {
    const vouching = { vouched: [], gaps: [] };
    for (const gap of gaps) mergeGap(vouching, gap);
    const longest = new Map(gaps.toSorted((a, b) => a.atMs - b.atMs).map(({ fromMs, atMs }) => [fromMs, atMs]));
    const found = gapsAfter(vouching.gaps, afterMs).map(({ fromMs, toMs }) => [fromMs, toMs]);
    expect(found.sort()).toEqual([...longest].filter(([, atMs]) => atMs > afterMs).sort());
  });
  await fc.assert(property, { seed: 3 });
});

test("a workload that has ended gets no gap or hole that begins later, and every other", async () => {
  const property = fc.property(periods, fc.nat(40), fc.nat(40), (records, afterMs, untilMs) => {
    const vouching = { vouched: [], gaps: [] };
    const isInTime = ({ fromMs }) => fromMs <= untilMs;
    for (const record of records) {
      mergeGap(vouching, record);
      mergeTick(vouching, record);
      expect(gapsAfter(vouching.gaps, afterMs, untilMs)).toEqual(gapsAfter(vouching.gaps, afterMs).filter(isInTime));
      expect(holesAfter(vouching.vouched, afterMs, untilMs)).toEqual(
        holesAfter(vouching.vouched, afterMs).filter(isInTime),
      );
    }
  });
  await fc.assert(property, { seed: 19 });
});

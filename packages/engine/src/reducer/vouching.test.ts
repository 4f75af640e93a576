import { expect, test } from "vitest";
import { mergeGap, mergeTick } from "./vouching.ts";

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

import { Fold, ledgerOf } from "@jobclock/engine";
import { expect, onTestFinished, test, vi } from "vitest";
import { job, msAt } from "../testing/service.ts";
import { RowCache, shownFrom } from "./row-cache.ts";

test("a workload that has no row gets one though the time for deriving is up, and a change then waits", () => {
  const fold = new Fold();
  for (const record of job("train").runs()) fold.apply(record);
  const vouchedToMs = () => msAt(60);
  const cache = new RowCache({ policy: {}, vouchedToMs, ledgerOf: (id) => ledgerOf(fold.factsOf(id), vouchedToMs()) });
  cache.markChanged(fold.workloads(), msAt(0));
  expect(cache.derive(0)).toMatchObject({ rows: [{ name: "train" }], isBehind: false });
  cache.markChanged(fold.workloads(), msAt(1));
  expect(cache.derive(0)).toMatchObject({ rows: [], isBehind: true });
});

test("while ticks trail a change, its row is derived once for each second that they reach, and not at each", () => {
  const fold = new Fold();
  for (const record of job("train").runs()) fold.apply(record);
  let tickMs = msAt(60);
  const drawnToMs = [];
  const draw = (id) => {
    drawnToMs.push(tickMs);
    return ledgerOf(fold.factsOf(id), tickMs);
  };
  const cache = new RowCache({ policy: {}, vouchedToMs: () => tickMs, ledgerOf: draw });
  vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => vi.restoreAllMocks());
  cache.markChanged(fold.workloads(), shownFrom(msAt(61) + 700));
  cache.markChanged(fold.workloads(), shownFrom(msAt(63) + 200));
  for (; tickMs < msAt(66); tickMs += 100) {
    cache.markTick();
    cache.derive(10);
  }
  expect(drawnToMs.map((ms) => ms - msAt(60))).toEqual([0, 1100, 2100, 3100]);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { holdingsAround, putHolding, removeHolding } from "./device-allocations.ts";
import { clusterIn, initialState } from "./state.ts";

const instant = fc.noBias(fc.integer({ min: 1, max: 600 })).map((minutes) => minutes * 60_000);
const holding = fc.record({
  uid: fc.nat(15).map(String),
  fromMs: instant,
  toMs: fc.option(instant, { nil: undefined }),
});

test("the index finds each holding that overlaps a period, once, and empties with the last", () => {
  const finds = fc.property(fc.array(holding), instant, fc.option(instant, { nil: Infinity }), (puts, fromMs, toMs) => {
    const cluster = clusterIn(initialState(), "default");
    for (const put of puts) putHolding(cluster, put);
    const overlapping = (all) =>
      all.filter((one) => one.fromMs < toMs && (one.toMs ?? Infinity) > fromMs).sort((a, b) => a.uid - b.uid);
    expect(overlapping(holdingsAround(cluster, { fromMs, toMs }))).toEqual(overlapping([...cluster.holdings.values()]));
    for (const kept of [...cluster.holdings.values()]) removeHolding(cluster, kept);
    expect(cluster.holdingsByTime.size).toBe(0);
  });
  fc.assert(finds, { seed: 3, numRuns: 1000 });
});

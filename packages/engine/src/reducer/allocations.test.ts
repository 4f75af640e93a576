import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allocationsAround, putAllocation, removeAllocation } from "./allocations.ts";
import { clusterIn, HOUR_MS, initialState } from "./state.ts";

const instant = fc.noBias(fc.integer({ min: 1, max: 3000 })).map((minutes) => minutes * 60_000);
const allocation = fc.record({
  uid: fc.nat(15).map(String),
  fromMs: instant,
  toMs: fc.option(instant, { nil: undefined }),
});

test("the index finds each allocation that overlaps an hour, once, and empties with the last", async () => {
  const finds = fc.property(fc.array(allocation), fc.nat(50), (puts, hour) => {
    const cluster = clusterIn(initialState(), "default");
    for (const put of puts) putAllocation(cluster, put);
    const overlapping = (all) =>
      [...all]
        .filter(
          ({ fromMs, toMs = Infinity }) => Math.max(fromMs, hour * HOUR_MS) < Math.min(toMs, (hour + 1) * HOUR_MS),
        )
        .sort((a, b) => a.uid - b.uid);
    expect(overlapping(allocationsAround(cluster, hour))).toEqual(overlapping(cluster.allocations.values()));
    for (const kept of [...cluster.allocations.values()]) removeAllocation(cluster, kept);
    expect(cluster.allocationsByHour.size).toBe(0);
  });
  await fc.assert(finds, { seed: 3, numRuns: 1000 });
});

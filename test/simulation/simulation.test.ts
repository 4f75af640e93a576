// The whole service against a model cluster, on a virtual clock. SEEDS=17 runs one seed, and SEEDS=1-10000 many.
import { expect, test } from "vitest";
import { FAULTS } from "./faults.ts";
import { simulate } from "./world.ts";

const [FIRST, LAST = FIRST] = (process.env.SEEDS ?? "1-200").split("-").map(Number);

test("a seed gives the same run each time", async () => {
  expect(await simulate(FIRST)).toEqual(await simulate(FIRST));
});

test(`seeds ${FIRST} to ${LAST} stop no Job early, pause deadlines safely, lose no record, repeat no Event and tell no untruth`, async () => {
  const totals = {};
  const failed = [];
  for (let seed = FIRST; seed <= LAST; seed++) {
    const { failures, trace, counts } = await simulate(seed);
    for (const [what, count] of Object.entries(counts)) totals[what] = (totals[what] ?? 0) + count;
    if (failures.length > 0) failed.push(`seed ${seed}: ${failures[0]}`);
    if (FIRST === LAST) console.log(trace);
  }
  if (process.env.SEEDS) console.log(totals);
  expect(failed.join("\n")).toBe("");
  if (LAST - FIRST < 100) return;
  // A service that did nothing, or knew nothing, would pass every check.
  const deeds = ["stops", "Events", "raises", "lowerings", "raises undone"];
  for (const what of [...Object.keys(FAULTS), ...deeds]) expect(totals[what], what).toBeGreaterThan(10);
  expect(totals["kills after a pause"]).toBeGreaterThan(2);
  expect(totals["seconds unknown"] / totals["seconds known"]).toBeLessThan(0.1);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SortedWrites } from "./sorted-writes.ts";

const write = fc.record({
  atMs: fc.nat(20),
  verb: fc.constantFrom("create", "patch"),
  body: fc.option(fc.json(), { nil: undefined }),
});

function sorted(writes, heldBytesMax) {
  const sorter = new SortedWrites(heldBytesMax);
  for (const [id, one] of writes.entries()) sorter.add({ id, how: "sent", key: "é", ...one });
  const all = [...sorter];
  sorter.close();
  return all;
}

test("writes come in the same order, ties included, however many wait on disk", async () => {
  const property = fc.property(fc.array(write, { maxLength: 300, size: "max" }), fc.nat(60_000), (writes, bytes) => {
    const inMemory = sorted(writes, Infinity);
    expect(inMemory.map(({ atMs }) => atMs)).toEqual(writes.map(({ atMs }) => atMs).sort((a, b) => a - b));
    expect(sorted(writes, bytes)).toEqual(inMemory);
  });
  await fc.assert(property, { seed: 19, numRuns: 40 });
});

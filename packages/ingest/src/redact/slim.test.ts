import { ledgerOf } from "@jobclock/engine";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { incidents } from "../../../engine/src/testing/incidents.ts";
import { foldOf, ledgersIn } from "../../../engine/src/testing/story.ts";
import { slim } from "./slim.ts";

const slimmed = (records) =>
  records.flatMap((record) => (slim(record.object) ? { ...record, object: slim(record.object) } : []));

/** Slimming keeps of a message only what the engine reads, so two wordings can become one, which is cited once. */
const withoutMessages = (ledgers) =>
  JSON.parse(
    JSON.stringify(ledgers, (key, value) =>
      key === "message"
        ? undefined
        : value?.state === "stuck" && value.evidence
          ? { ...value, evidence: undefined, messageFromMs: undefined }
          : value,
    ),
  );

test.each(incidents)("slimming $name keeps its ledgers, and a second time changes nothing", ({ records, atMs }) => {
  const once = slimmed(records);
  expect(withoutMessages(ledgersIn(foldOf(once), atMs))).toEqual(withoutMessages(ledgersIn(foldOf(records), atMs)));
  expect(slimmed(once)).toEqual(once);
});

test.each(incidents)("with its numbers and flags in quotes, $name has the same ledgers", ({ records, atMs }) => {
  const inQuotes = (_, value) => (["number", "boolean"].includes(typeof value) ? String(value) : value);
  const quoted = records.map((record) => ({ ...record, object: JSON.parse(JSON.stringify(record.object), inQuotes) }));
  expect(ledgersIn(foldOf(slimmed(quoted)), atMs)).toEqual(ledgersIn(foldOf(slimmed(records)), atMs));
});

test.each([
  ["3 workers failed, 1 is gone", undefined],
  ["0/3 nodes are available: 3 were vetoed.", "0/3 nodes are available: 3 node(s) didn't satisfy plugin(s) [unknown]."],
])("a number in %j is a count of nodes only if a scheduler wrote it", (message, stored) => {
  const status = { conditions: [{ type: "Failed", status: "True", message }] };
  const job = slim({ apiVersion: "batch/v1", kind: "Job", metadata: { name: "train" }, status });
  expect(job.status.conditions[0].message).toBe(stored);
});

function* placesIn(value) {
  for (const [key, inner] of Object.entries(value)) {
    yield [value, key];
    if (typeof inner === "object" && inner) yield* placesIn(inner);
  }
}

test("values of the wrong type anywhere in an object never make the engine throw", async () => {
  const odd = fc.constantFrom(
    null,
    -1,
    1000,
    2 ** 63,
    "",
    "x",
    "__proto__",
    "9999-12-31T23:59:59Z",
    true,
    [],
    [null],
    {},
  );
  const pick = fc.noBias(fc.nat(1 << 30));
  const harmless = fc.property(
    pick,
    fc.array(fc.tuple(pick, pick, odd), { minLength: 20, maxLength: 40 }),
    (n, changes) => {
      const { records, atMs } = incidents[n % incidents.length];
      const changed = JSON.parse(JSON.stringify(slimmed(records)));
      for (const [record, place, value] of changes) {
        const places = [...placesIn(changed[record % changed.length].object)];
        const [parent, key] = places[place % places.length];
        parent[key] = structuredClone(value);
      }
      const fold = foldOf(slimmed(changed));
      for (const id of fold.workloads()) {
        const { intervals = [] } = ledgerOf(fold.factsOf(id), atMs) ?? {};
        expect(intervals.filter(({ fromMs, toMs }) => !(fromMs < toMs))).toEqual([]);
      }
    },
  );
  await fc.assert(harmless, { seed: 2, numRuns: 300 });
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isWait, summaryOf, sumOver } from "../summary/index.ts";
import { fleetOf, ledger, reportOn } from "../testing/fleets.ts";
import { msAt } from "../testing/index.ts";
import { COST_KEYS, listingOf, overviewOf, standingOf } from "./index.ts";

const ALL = { subset: "all", sort: "created", descending: true, offset: 0 };
const list = (ledgers, query = {}) => listingOf(fleetOf(ledgers), { ...ALL, ...query });
const namesIn = (ledgers, query) => list(ledgers, query).rows.map(({ name }) => name);

const seconds = fc.integer({ min: 1, max: 300 });
const step = fc.oneof(
  fc.tuple(fc.constant("blocked"), seconds, fc.constant({ reason: "Unschedulable", cause: "no-room" })),
  fc.tuple(fc.constant("stuck"), seconds, fc.constant({ reason: "ImagePull", cause: "image" })),
  fc.tuple(fc.constant("running"), seconds, fc.constantFrom({}, { lostTo: "preempted", node: "node-2" })),
);
const options = fc.record({
  at: fc.nat(1000),
  gpus: fc.nat(2),
  limit: fc.constantFrom(undefined, 400),
  kind: fc.constantFrom("Job", "RayJob"),
  namespace: fc.constantFrom("ml", "ml-dev"),
});
const fleets = fc
  .array(fc.tuple(fc.array(step, { minLength: 1, maxLength: 4 }), options), { maxLength: 80, size: "max" })
  .map((all) => all.map(([steps, more], index) => ledger(`job-${index}`, steps, more)));
const windows = fc
  .tuple(fc.nat(1200), fc.integer({ min: 1, max: 1200 }))
  .map(([from, length]) => ({ sinceMs: msAt(from) + 1, untilMs: msAt(from + length) + 1 }));

test("an overview has a report's figures, and each figure lists exactly its workloads", async () => {
  const property = fc.property(fleets, windows, fc.constantFrom(...COST_KEYS), (ledgers, window, by) => {
    const query = { ...window, namespace: "ml" };
    const { total, costs } = overviewOf(fleetOf(ledgers), { ...query, by });
    const count = (more) => list(ledgers, { ...query, ...more }).total;
    expect(total).toEqual(reportOn(ledgers, { ...query, by: ["namespace"] }).total);
    expect(count({})).toBe(total.workloads);
    expect(count({ subset: "failed" })).toBe(total.failures);
    for (const { keys, workloads } of costs) expect(count({ where: [[by, keys[0]]] })).toBe(workloads);
  });
  await fc.assert(property, { seed: 18, numRuns: 30 });
});

test("the pages of a listing hold each workload once, in order, and add up to the window's totals", async () => {
  const property = fc.property(fleets, windows, (ledgers, window) => {
    const { total } = reportOn(ledgers, { ...window, by: ["kind"] });
    const offsets = [0, 25, 50, 75].filter((offset) => offset < total.workloads);
    const rows = offsets.flatMap((offset) => list(ledgers, { ...window, sort: "waited", offset }).rows);
    const waits = rows.map(({ totalsMs }) => sumOver(totalsMs, isWait));
    expect(new Set(rows.map(({ uid }) => uid)).size).toBe(total.workloads);
    expect(waits).toEqual(waits.toSorted((a, b) => b - a));
    expect(rows.reduce((sum, { gpuMs }) => sum + gpuMs.idle, 0)).toBe(total.gpuMs.idle);
  });
  await fc.assert(property, { seed: 18, numRuns: 30 });
});

test("a page beyond the last is the last", () => {
  const ledgers = Array.from({ length: 30 }, (_, at) => ledger(`job-${at}`, [["running", 9]], { at }));
  expect(list(ledgers, { offset: 500 })).toMatchObject({ offset: 25, total: 30, rows: { length: 5 } });
});

test("a search finds what a workload was at any time, and that it was killed", () => {
  const ledgers = [
    ledger("a", [
      ["stuck", 9],
      ["running", 9],
    ]),
    ledger("b", [
      ["blocked", 9],
      ["running", 9],
    ]),
    ledger("c", [["running", 99]], { limit: 50 }),
  ];
  expect(["stuck", "blocked", "killed"].map((search) => namesIn(ledgers, { search }))).toEqual([["a"], ["b"], ["c"]]);
});

test("the deadlines at risk are not all those that count", () => {
  const ledgers = [
    ledger("safe", [["running", 400]], { limit: 600, result: "open" }),
    ledger("risky", [["blocked", 400]], { limit: 600, result: "open" }),
  ];
  expect(standingOf(ledgers.map(summaryOf), {})).toMatchObject({ deadlinesAtRisk: 1, deadlinesAhead: 2 });
  expect(namesIn(ledgers, { subset: "risk" })).toEqual(["risky"]);
});

test("a kill that was charged for unknown time is undecided", () => {
  const ledgers = ["unknown", "running"].map((state) => ledger(state, [[state, 99]], { limit: 50 }));
  expect(overviewOf(fleetOf(ledgers), { by: "kind" }).undecidedEndings).toBe(1);
  expect(namesIn(ledgers, { subset: "undecided" })).toEqual(["unknown"]);
});

test("nothing of a namespace outside the caller's scope shows, not even its name", () => {
  const ledgers = ["ml", "rival"].map((namespace) =>
    ledger(namespace, [["blocked", 400]], { namespace, limit: 600, result: "open" }),
  );
  const scope = { cluster: "default", namespaces: ["ml"] };
  const answers = [
    overviewOf(fleetOf(ledgers), { by: "namespace", scope }),
    standingOf(ledgers.map(summaryOf), { scope }),
    list(ledgers, { scope }),
  ].map((answer) => JSON.stringify(answer));
  for (const answer of answers) expect(answer).toMatch(/^(?!.*rival).*"ml"/);
});

import { ledgerOf } from "@jobclock/engine";
import { filterTest, newestFirst } from "@jobclock/projections/api";
import { summaryOf } from "@jobclock/projections/summary";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Projector } from "../projector/projector.ts";
import { SqliteOverlay } from "./overlay.ts";
import { SqliteStore } from "./sqlite-store.ts";

const instant = (seconds) => new Date(Date.UTC(2026, 0, 1, 0, 0, seconds)).toISOString();
const ENDS = [{ type: "Complete" }, { type: "Failed", reason: "DeadlineExceeded" }];

function finishedJob(n) {
  const labels = { "kueue.x-k8s.io/queue-name": `q${n % 5}` };
  const metadata = {
    name: `job-${n % 7}`,
    namespace: `ns'${n % 3}`,
    uid: `u${n}`,
    creationTimestamp: instant(n >> 2),
    labels,
  };
  const conditions = [{ ...ENDS[n % 2], status: "True", lastTransitionTime: instant(100 + n) }];
  const object = { apiVersion: "batch/v1", kind: "Job", metadata, spec: {}, status: { conditions } };
  return { type: "LISTED", cluster: n % 11 ? "a" : "b", object };
}

function archive(history, numbers) {
  const projector = new Projector(history);
  projector.apply({ records: numbers.map(finishedJob) });
  const all = [...projector.inMemory()];
  projector.spill();
  return all;
}

const range = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);
const some = (...values) => fc.constantFrom(undefined, undefined, ...values);

test.each(["alone", "as an overlay"])("%s, pages of any filter equal filtering in memory", async (how) => {
  const base = new SqliteStore();
  const all = archive(base, range(0, 250));
  const history = how === "alone" ? base : new SqliteOverlay(base);
  archive(history, range(230, 250));
  const rows = all.map((facts) => summaryOf(ledgerOf(facts, Date.UTC(2027)))).sort(newestFirst);
  const filters = fc.record({
    ...{ cluster: some("a", "b"), namespace: some("ns'1", "none"), name: some("job-3"), queue: some("q2") },
    ...{ result: some("failed"), finding: some(...new Set(rows.flatMap((row) => row.findings))) },
    ...{ sinceMs: some(Date.parse(instant(9))), untilMs: some(Date.parse(instant(40))) },
    scope: some({ cluster: "a", namespaces: ["ns'0", "ns'2"] }, { cluster: "a", namespaces: [] }),
  });
  const property = fc.property(filters, fc.integer({ min: 5, max: 60 }), (filter, limit) => {
    const listed = [];
    for (
      let page = history.list({ ...filter, limit });
      page.length;
      page = history.list({ ...filter, limit, after: page.at(-1) })
    )
      listed.push(...page);
    expect(listed.map(({ uid }) => uid)).toEqual(rows.filter(filterTest(filter)).map(({ uid }) => uid));
  });
  await fc.assert(property, { seed: 6, numRuns: 150 });
  expect([[...history.workloads()].length, [...history.summaries()].length, history.namespaces().length]).toEqual([
    250, 250, 6,
  ]);
});

test("a workload that the fold takes back leaves nothing behind", () => {
  const history = new SqliteStore();
  archive(history, [1]);
  new Projector(history).apply({ records: [finishedJob(1)] });
  expect([history.factsOf("u1"), history.mayHave("a/u1", 0), history.list({ limit: 9 })]).toEqual([
    undefined,
    false,
    [],
  ]);
});

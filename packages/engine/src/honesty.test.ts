// Thinner input may leave more time unknown, but must never claim what the whole watch does not show.
import { expect, test } from "vitest";
import { overlapMs, sumOf } from "./index.ts";
import { incidents } from "./testing/incidents.ts";
import { foldOf, ledgersIn, timeline } from "./testing/story.ts";

const OVERHEAD = ["starting", "backoff", "finishing"];
const contradicts = (claimed, real) =>
  claimed !== real && claimed !== "unknown" && !(OVERHEAD.includes(claimed) && OVERHEAD.includes(real));
const STEP_MS = 7000;

const listed = (records) =>
  [...new Map(records.map((record) => [record.object.metadata.uid, record])).values()]
    .filter(({ type }) => type !== "DELETED")
    .map(({ cluster, object }) => ({ type: "LISTED", cluster, object }));
const withoutEvents = (records) => records.filter(({ object }) => object.kind !== "Event");

const THINNINGS = {
  "a dump": listed,
  "a dump whose Events have expired": (records) => withoutEvents(listed(records)),
  "Events alone": (records) => listed(records).filter(({ object }) => object.kind === "Event"),
  "a watch with no receive times": (records) => records.map(({ atMs: _, ...record }) => record),
  "a watch with no Events": withoutEvents,
  "a watch that began late": (records) => {
    const half = Math.floor(records.length / 2);
    return [
      ...listed(records.slice(0, half)).map((record) => ({ ...record, atMs: records[half].atMs })),
      ...records.slice(half),
    ];
  },
};

function overstatements({ name, records, atMs: endMs }, thin) {
  const whole = foldOf(records);
  const found = [];
  let compared = 0;
  for (let atMs = endMs; atMs > records[0].atMs + STEP_MS; atMs -= STEP_MS) {
    const truths = ledgersIn(whole, atMs);
    for (const ledger of ledgersIn(foldOf(thin(records.filter((record) => record.atMs <= atMs))), atMs)) {
      const truth = truths.find(({ uid }) => uid === ledger.uid);
      // A part whose root left no trace passes for a workload.
      if (!truth) continue;
      compared++;
      const when = `${name} ${ledger.name} at ${Math.round((atMs - truth.createdAtMs) / 1000)}s`;
      const wrongMs = sumOf(ledger.intervals, (claim) =>
        sumOf(truth.intervals, (real) => (contradicts(claim.state, real.state) ? overlapMs(claim, real) : 0)),
      );
      // Nodes' clocks are about a second behind, and a status can take a few to arrive.
      const slackMs = 3000 + 1000 * truth.intervals.length;
      if (wrongMs > slackMs) found.push(`${when}: "${timeline(ledger)}", but it was "${timeline(truth)}"`);
    }
  }
  return { found, compared };
}

test.each(Object.entries(THINNINGS))("%s, taken at any time, overstates nothing", (_, thin) => {
  const results = incidents.map((incident) => overstatements(incident, thin));
  expect(results.flatMap(({ found }) => found.slice(0, 2))).toEqual([]);
  expect(results.filter(({ compared }) => compared).length).toBeGreaterThan(incidents.length / 2);
});

import { readdirSync } from "node:fs";
import { Fold, lanesOf, ledgerOf } from "@jobclock/engine";
import { INCIDENTS, incident } from "@jobclock/projections/testing";
import { expect, test } from "vitest";
import { isQuote } from "./kept.ts";

const nameOf = ({ kind, metadata }) => `${kind}/${metadata.name}@${metadata.resourceVersion}`;

function* messagesIn(records) {
  const fold = new Fold();
  for (const record of records) fold.apply(record);
  for (const facts of fold.workloads().map((id) => fold.factsOf(id))) {
    const { intervals, outcome, outcomeEvidence } = ledgerOf(facts, fold.newestMs);
    const ofPods = lanesOf(facts, fold.newestMs).flatMap(({ attempts }) => attempts.flatMap((one) => one.intervals));
    const ending = { message: outcome?.message, evidence: [outcomeEvidence] };
    for (const { message, evidence } of [...intervals, ...ofPods, ending])
      if (message) yield { message, evidence, facts };
  }
}

test("what is shown as a quote is in a record that it cites, and the rest are the engine's own words", () => {
  const own = new Set();
  let quotes = 0;
  for (const records of readdirSync(INCIDENTS).map(incident)) {
    const recorded = new Map(records.map(({ object }) => [nameOf(object), object]));
    for (const { message, evidence, facts } of messagesIn(records)) {
      if (!isQuote(message, evidence, facts)) {
        own.add(message);
        continue;
      }
      expect(JSON.stringify(evidence.map((name) => recorded.get(name)))).toContain(
        JSON.stringify(message).slice(1, -1),
      );
      quotes++;
    }
  }
  expect(quotes).toBeGreaterThan(30);
  expect([...own]).toEqual(["the pod's node is not ready"]);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Fold, hideNeighbours, hideOtherNamespaces, ledgerOf } from "../../index.ts";
import { blockedClusters, truthAt, WAIT } from "../../testing/clusters.ts";
import { foldOf, ms } from "../../testing/story.ts";
import { vouchedUntil } from "../out-of-sight.ts";

const RUNS = { seed: 14, numRuns: 250 };

const trainIn = (fold) =>
  fold
    .workloads()
    .map((id) => fold.factsOf(id))
    .find(({ objects }) => objects[0].name === "train");
const ledgerIn = (records, second = WAIT.to) =>
  ledgerOf(vouchedUntil(trainIn(foldOf(records)), ms(second)), ms(second));
const causeAt = ({ intervals }, second) => intervals.find(({ toMs }) => toMs > ms(second)).cause;
const secondsUpTo = (end) => Array.from({ length: (end - WAIT.from) / 100 }, (_, n) => WAIT.from + n * 100 + 50);

const withoutNodes = ({ object }) => object.kind !== "Node";
const oneNamespace = ({ object }) => object.metadata.namespace !== "vision";

function expectTrueHolders(ledger, plan, seconds) {
  const inTheWay = seconds.flatMap((second) => truthAt(plan, second).holders);
  const named = ledger.causes.flatMap(({ by }) => by.filter(({ kind }) => kind !== "Node"));
  for (const { name } of named) expect(inTheWay).toContain(name);
}

test("a whole watch names the cause that was staged at every instant, and only true holders", async () => {
  const seen = new Set();
  const property = fc.property(blockedClusters, ({ plan, story, blockedTo }) => {
    const ledger = ledgerIn(story.watch());
    for (const second of secondsUpTo(blockedTo)) {
      expect(truthAt(plan, second).exact).toContain(causeAt(ledger, second));
      seen.add(causeAt(ledger, second));
    }
    expectTrueHolders(ledger, plan, secondsUpTo(blockedTo));
  });
  await fc.assert(property, RUNS);
  expect([...seen].sort()).toEqual(["cordoned", "fragmented", "no-matching-node", "no-room", "tainted", "too-big"]);
});

test("a dump names the cause that was staged at its instant", async () => {
  const property = fc.property(blockedClusters, ({ plan, story, blockedTo }) => {
    const second = blockedTo - 50;
    expect(truthAt(plan, second).exact).toContain(causeAt(ledgerIn(story.dump(second), second), second - 1));
  });
  await fc.assert(property, RUNS);
});

test.each([
  ["Nodes", [withoutNodes]],
  ["other namespaces", [oneNamespace]],
  ["both", [withoutNodes, oneNamespace]],
])("with %s left out it names a true cause or none, and blames no workload on a guess", async (_, filters) => {
  const property = fc.property(blockedClusters, ({ plan, story, blockedTo }) => {
    const ledger = ledgerIn(story.watch().filter((record) => filters.every((keeps) => keeps(record))));
    // "As far as the input shows", GPUs that an unseen pod holds are free.
    const nodes = plan.nodes.map((node) => ({
      ...node,
      holders: node.holders.filter(({ namespace }) => namespace === "ml"),
    }));
    for (const second of secondsUpTo(blockedTo)) {
      const asShown = filters.includes(withoutNodes) ? [] : truthAt({ ...plan, nodes }, second).exact;
      expect([...truthAt(plan, second).true, ...asShown, undefined]).toContain(causeAt(ledger, second));
    }
    expectTrueHolders(ledger, plan, secondsUpTo(blockedTo));
    if (filters.includes(withoutNodes)) expect(ledger.causes.map(({ side }) => side)).not.toContain("workload");
  });
  await fc.assert(property, RUNS);
});

test("neither asking after every record, nor pruning, nor the order of records changes the answer", async () => {
  const property = fc.property(blockedClusters, ({ story }) => {
    const records = story.watch();
    const fold = new Fold();
    for (const record of records) {
      fold.apply(record);
      if (trainIn(fold)) fold.prune("default", record.atMs - 150_000);
    }
    const { intervals, causes } = ledgerIn(records);
    expect(ledgerOf(trainIn(fold), ms(WAIT.to))).toMatchObject({ intervals, causes });
    expect(ledgerIn(records.toReversed()).causes).toEqual(causes);
  });
  await fc.assert(property, { ...RUNS, numRuns: 150 });
});

test("a reader of one namespace learns no name from another, and the same from the facts as from the ledger", async () => {
  let hiddenCount = 0;
  const property = fc.property(blockedClusters, ({ plan, story }) => {
    const facts = trainIn(foldOf(story.watch()));
    const maySee = (namespace) => namespace === "ml";
    const hiddenFacts = hideNeighbours(facts, maySee);
    const hidden = hideOtherNamespaces(ledgerOf(facts, ms(WAIT.to)), maySee);
    const others = plan.nodes.flatMap(({ holders }) => holders.filter(({ namespace }) => namespace === "vision"));
    const shown = JSON.stringify([hiddenFacts, hidden]);
    for (const name of ["vision", ...others.map(({ name }) => name)]) expect(shown).not.toContain(name);
    expect(ledgerOf(hiddenFacts, ms(WAIT.to)).causes.map(({ summary }) => summary)).toEqual(
      hidden.causes.map(({ summary }) => summary),
    );
    if (shown.includes("in other namespaces")) hiddenCount++;
  });
  await fc.assert(property, RUNS);
  expect(hiddenCount).toBeGreaterThan(10);
});

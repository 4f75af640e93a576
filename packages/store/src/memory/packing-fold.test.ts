import { ledgerOf, observe } from "@jobclock/engine";
import { expect, test } from "vitest";
import { INCIDENTS, incident } from "../testing/logs.ts";
import { PackingFold } from "./packing-fold.ts";

function ledgersOf(records, every = Number.POSITIVE_INFINITY) {
  const workloads = new PackingFold();
  for (const [index, record] of records.entries()) {
    workloads.merge(observe(record));
    if ((index + 1) % every === 0) workloads.projector.spill();
  }
  const ledgers = Array.from(workloads, (facts) => ledgerOf(facts, workloads.fold.newestMs));
  return { inMemory: workloads.fold.workloads().length, ledgers: ledgers.sort((a, b) => a.uid.localeCompare(b.uid)) };
}

const isTenant = ({ object }) => object.metadata.name === "tenant";

test.each([1, 7, 50])("packing after every %i records changes no ledger, also where evidence comes last", async (n) => {
  const all = (await Promise.all(INCIDENTS.map(incident))).flat();
  const records = [...all.filter((record) => !isTenant(record)), ...all.filter(isTenant), ...all.slice(0, 100)];
  const [whole, packed] = [ledgersOf(records), ledgersOf(records, n)];
  expect(packed.inMemory).toBeLessThan(whole.inMemory / 2);
  expect(packed.ledgers).toEqual(whole.ledgers);
});

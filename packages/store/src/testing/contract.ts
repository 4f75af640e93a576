import { Fold, ledgerOf } from "@jobclock/engine";
import { summaryOf } from "@jobclock/projections/summary";
import { expect, test } from "vitest";
import { busyDays, DAY, msAt, operatorRecords, ticked } from "./days.ts";

const asJson = (value) => JSON.parse(JSON.stringify(value));
const byUid = (ledgers) => Object.fromEntries([...ledgers].map((ledger) => [ledger.uid, asJson(ledger)]));

/** From a fold that archives and prunes nothing. */
function truthOf(batches, atMs) {
  const fold = new Fold();
  for (const record of batches.flat()) fold.apply(structuredClone(record));
  return byUid(fold.workloads().flatMap((id) => ledgerOf(fold.factsOf(id), atMs) ?? []));
}

/**
 * What every way of keeping workloads promises. `open` gives a new, empty one:
 * - `run(batches)` logs and folds them, starting from what the last run saved.
 * - `ledgers(atMs)` gives all of them, and `inMemory()` the names of the workloads that a restart would load.
 * - `parts()` counts the saved parts of the fold.
 */
export function storeContract(open) {
  test("days of ticks, gaps and restarts give a plain fold's ledgers, from a state that stops growing", async () => {
    const store = await open();
    const days = busyDays(5);
    const parts = [];
    for (const batches of days) {
      await store.run(batches);
      parts.push(await store.parts());
    }
    const truth = truthOf(days.flat(), msAt(5 * DAY));
    expect(Object.keys(truth)).toHaveLength(1 + 4 * 5 * 24);
    expect(truth["cancelled-3"].totalsMs.unknown).toBeGreaterThanOrEqual(250_000);
    expect(truth.marathon.findings.map(({ code }) => code)).toContain("gpus-held-by");
    expect(byUid(await store.ledgers(msAt(5 * DAY)))).toEqual(truth);
    expect(parts[4]).toBeGreaterThan(0);
    expect(parts[4]).toBeLessThanOrEqual(parts[2]);
    expect(await store.inMemory()).toEqual(["marathon"]);
  });

  test("fifty workloads of an unknown operator stop at their last evidence, and leave memory", async () => {
    const store = await open();
    const records = Array.from({ length: 50 }, (_, n) => operatorRecords(`experiment-${n}`, n * 60)).flat();
    const batches = ticked(records, 5 * DAY);
    await store.run(batches);
    expect(await store.inMemory()).toEqual([]);
    const ledgers = byUid(await store.ledgers(msAt(5 * DAY)));
    expect(ledgers).toEqual(truthOf(batches, msAt(5 * DAY)));
    const lives = Object.values(ledgers).map(({ totalsMs, createdAtMs, drawnToMs }) => ({
      runningMs: totalsMs.running,
      isShort: drawnToMs - createdAtMs <= 160_000,
    }));
    expect(lives).toEqual(Array(50).fill({ runningMs: 100_000, isShort: true }));
  });
}

/** Drawn from the facts of `workloads`, once the stored summaries are seen to say the same. */
export function checkedLedgers(workloads, summaries, atMs) {
  const ledgers = [...workloads].flatMap((facts) => ledgerOf(facts, atMs) ?? []);
  expect(byUid(summaries)).toEqual(byUid(ledgers.map(summaryOf)));
  return ledgers;
}

export const ledgersInFolded = (folded, atMs) => checkedLedgers(folded.workloads(), folded.summaries(atMs), atMs);

export const namesIn = (fold) => fold.workloads().map((id) => fold.factsOf(id).objects[0].name);

/** Open and finished, as a replica would draw them. */
export function ledgersInMirror({ fold, history, finished }, atMs) {
  const stored = [...finished.workloads()].map(({ uid, cluster }) => history.factsOf(uid, cluster));
  return [...fold.workloads().map(fold.factsOf), ...stored].flatMap((facts) => ledgerOf(facts, atMs) ?? []);
}

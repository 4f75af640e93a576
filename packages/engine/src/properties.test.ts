import * as fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Fold, factsOf, initialState, isCharged, ledgerOf, STATES, workloadsIn } from "./index.ts";
import { reduce } from "./reducer/reduce.ts";
import { histories } from "./testing/histories.ts";
import { incidents } from "./testing/incidents.ts";
import { foldOf, ledgersIn, ms } from "./testing/story.ts";

const check = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 20260301, numRuns });
const ledgers = (records, atMs, policy = undefined) => ledgersIn(foldOf(records), atMs, policy);
const asJson = (value) => JSON.parse(JSON.stringify(value));
const share = fc.double({ min: 0, max: 1, noNaN: true });

const SOURCES = {
  "recorded incidents": fc.nat(incidents.length - 1).map((n) => incidents[n]),
  "generated histories": histories.map(({ story, until }) => ({ records: story.watch(), atMs: ms(until) })),
};

/** Any order in which each object's own records keep theirs. */
function interleaved(records, picks) {
  const queues = [...Map.groupBy(records, ({ object }) => object.metadata.uid).values()];
  return records.map((_, turn) => {
    const index = (picks[turn % picks.length] + turn) % queues.length;
    const record = queues[index].shift();
    if (!queues[index].length) queues.splice(index, 1);
    return record;
  });
}

afterEach(() => vi.unstubAllEnvs());

describe.each(Object.entries(SOURCES))("on %s", (_, source) => {
  test("replay gives the same bytes in any time zone", async () => {
    await check(
      40,
      source,
      fc.constantFrom("Asia/Kathmandu", "America/St_Johns", "Pacific/Kiritimati"),
      ({ records, atMs }, zone) => {
        const [first, second] = ["UTC", zone].map((name) => {
          vi.stubEnv("TZ", name);
          return JSON.stringify(ledgers(records, atMs));
        });
        expect(second).toBe(first);
      },
    );
  });

  test("intervals touch and sum to the wall time, at any instant and with any records lost", async () => {
    await check(150, source, share, fc.array(fc.boolean(), { minLength: 1 }), ({ records, atMs }, part, keeps) => {
      const kept = records.filter((_, n) => keeps[n % keeps.length]);
      for (const ledger of ledgers(kept, Math.round(records[0].atMs + part * (atMs - records[0].atMs)))) {
        const { intervals, createdAtMs, drawnToMs, totalsMs } = ledger;
        expect([...intervals.map(({ fromMs }) => fromMs), drawnToMs]).toEqual([
          createdAtMs,
          ...intervals.map(({ toMs }) => toMs),
        ]);
        expect(intervals.filter(({ fromMs, toMs }) => toMs <= fromMs)).toEqual([]);
        expect(STATES.reduce((sum, state) => sum + totalsMs[state], 0)).toBe(drawnToMs - createdAtMs);
      }
    });
  });

  test("duplicates and the order among objects change nothing", async () => {
    const numbers = fc.array(fc.nat(), { minLength: 1, maxLength: 40 });
    await check(100, source, numbers, numbers, ({ records, atMs }, picks, repeats) => {
      const mixed = interleaved(records, picks);
      const repeated = mixed.flatMap((record, n) => [record, mixed[repeats[n % repeats.length] % (n + 1)]]);
      expect(ledgers(repeated, atMs)).toEqual(ledgers(records, atMs));
      // Beside the objects, Events decide little. Alone they decide everything.
      const eventsIn = (all) => all.filter(({ object }) => object.kind === "Event");
      expect(ledgers(eventsIn(repeated), atMs)).toEqual(ledgers(eventsIn(records), atMs));
    });
  });

  test("saving the state at any record and resuming gives the result of one run", async () => {
    await check(60, source, share, ({ records, atMs }, part) => {
      const cut = Math.floor(part * records.length);
      const saved = asJson([...foldOf(records.slice(0, cut)).save()]).reverse();
      expect(ledgersIn(foldOf(records.slice(cut), new Fold(undefined, saved)), atMs)).toEqual(ledgers(records, atMs));
    });
  });

  test("a workload that left memory takes late records as if it had stayed", async () => {
    await check(60, source, fc.integer({ min: 1, max: 9 }), ({ records, atMs }, every) => {
      const stored = new Map();
      const fold = new Fold({
        put: (facts, keys) => stored.set(facts.uid, { keys, facts: asJson(facts) }),
        peek: (key) => [...stored.values()].find(({ keys }) => keys.includes(key))?.facts,
        take(key) {
          const facts = this.peek(key);
          stored.delete(facts?.uid);
          return facts;
        },
      });
      for (const [n, record] of records.entries()) {
        fold.apply(record);
        if (n % every === 0) fold.retire();
      }
      const all = [...ledgersIn(fold, atMs), ...[...stored.values()].map(({ facts }) => ledgerOf(facts, atMs))];
      expect(all.sort((a, b) => (a.uid < b.uid ? -1 : 1))).toEqual(ledgers(records, atMs));
    });
  });

  test("the pure reducer leaves old states alone, and agrees with the fold", async () => {
    await check(15, source, share, ({ records, atMs }, part) => {
      const cut = Math.floor(part * records.length);
      const early = records.slice(0, cut).reduce(reduce, initialState());
      const late = records.slice(cut).reduce(reduce, early);
      const ledgersAt = (state) =>
        workloadsIn(state)
          .flatMap((id) => ledgerOf(factsOf(state, id), atMs) ?? [])
          .sort((a, b) => (a.uid < b.uid ? -1 : 1));
      expect(ledgersAt(late)).toEqual(ledgers(records, atMs));
      expect(ledgersAt(early)).toEqual(ledgers(records.slice(0, cut), atMs));
    });
  });

  test("the grace window never changes the fair charge", async () => {
    await check(60, source, fc.nat(1000), ({ records, atMs }, graceSeconds) => {
      for (const { clocks, totalsMs } of ledgers(records, atMs, { graceSeconds })) {
        expect(clocks[0].chargedSeconds * 1000).toBe(
          STATES.filter(isCharged).reduce((sum, state) => sum + totalsMs[state], 0),
        );
      }
    });
  });

  test("an outcome never changes once reached", async () => {
    await check(25, source, ({ records, atMs }) => {
      const [fold, reached] = [new Fold(), new Map()];
      for (const record of records) {
        fold.apply(record);
        for (const { uid, outcome } of ledgersIn(fold, atMs)) {
          if (reached.has(uid)) expect(outcome?.result).toBe(reached.get(uid));
          else if (outcome) reached.set(uid, outcome.result);
        }
      }
    });
  });
});

test("the ledger of a generated history is the generator's truth", async () => {
  await check(400, histories, ({ story, truth, attempts, result, until }) => {
    const ledger = story.ledger(until);
    const bySecond = ledger.intervals.flatMap(({ state, fromMs, toMs }) => Array((toMs - fromMs) / 1000).fill(state));
    const changesIn = (states) =>
      states.flatMap((state, second) => (state === states[second - 1] ? [] : `${second} ${state}`));
    expect([...changesIn(bySecond), bySecond.length]).toEqual([...changesIn(truth), truth.length]);
    expect(ledger.outcome?.result).toBe(result);
    expect(ledger.slots.map((slot) => slot.attempts)).toEqual(attempts);
  });
});

test("the changes that a fold hands out add up to its whole state", async () => {
  const anyIncidents = fc.shuffledSubarray([...incidents.keys()], { minLength: 1, maxLength: 4 });
  const adding = fc.property(anyIncidents, fc.integer({ min: 1, max: 30 }), (chosen, every) => {
    const [archived, saved] = [new Map(), new Map()];
    const take = (key) => {
      const facts = archived.get(key);
      for (const [other, same] of archived) if (same === facts) archived.delete(other);
      return facts;
    };
    const put = (facts, keys) => {
      const copy = asJson(facts);
      for (const key of keys) archived.set(key, copy);
    };
    const fold = new Fold({ put, take, peek: (key) => archived.get(key) }, []);
    const records = chosen.flatMap((n) => incidents[n].records);
    for (const [index, record] of [...records, ...records.slice(0, 20)].entries()) {
      fold.apply(record);
      if (index % every > 0) continue;
      if (index % 3 === 0) fold.retire();
      if (index % 7 === 0) fold.prune(record.cluster, record.atMs - 5000);
      for (const [key, part] of fold.takeUnsaved()) part ? saved.set(key, JSON.stringify(part)) : saved.delete(key);
      expect([...saved.values()].sort().join("\n")).toBe(
        [...fold.save()]
          .map((part) => JSON.stringify(part))
          .sort()
          .join("\n"),
      );
    }
  });
  await fc.assert(adding, { seed: 1, numRuns: 60 });
});

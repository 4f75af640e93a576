// The seven rules of docs/accounting.md, on every recording, every case and generated histories, with records lost.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  chargedMsIn,
  evidenceOf,
  Fold,
  isNative,
  lanesOf,
  ledgerOf,
  lengthOf,
  overlapMs,
  vouchedUntil,
} from "../../packages/engine/src/index.ts";
import { histories } from "../../packages/engine/src/testing/histories.ts";
import { foldOf } from "../../packages/engine/src/testing/story.ts";
import { verdictOf } from "../../packages/projections/src/audit/verdict.ts";
import { recordsFrom } from "../../packages/store/src/testing/logs.ts";
import { INPUTS } from "../support/recordings.js";

const MINUTE_MS = 60_000;
const SLACK_MS = 3000;
const isPodNamed =
  (name) =>
  ({ object }) =>
    object?.kind === "Pod" && object.metadata.name === name;

function* fieldsIn(value) {
  for (const [key, inner] of Object.entries(value)) {
    if (typeof inner === "object" && inner) yield* fieldsIn(inner);
    else yield [key, inner];
  }
}

/** Each gives what breaks its rule. */
const RULES = {
  "every state but unknown has evidence, or is a controller's minute": ({ ledger }) =>
    ledger.intervals.filter((part) => {
      const isReaction = ["starting", "finishing"].includes(part.state) && lengthOf(part) <= MINUTE_MS;
      return part.state !== "unknown" && !part.evidence.length && !isReaction;
    }),

  "what succeeded did run": ({ ledger }) => {
    const { outcome, totalsMs, attempts, findings } = ledger;
    if (outcome?.result !== "succeeded" || !attempts.length) return [];
    const mayHaveRun = totalsMs.running || totalsMs.unknown || attempts.some(({ ranAtMs }) => ranAtMs);
    return mayHaveRun ? findings.filter(({ code }) => code === "never-ran") : [verdictOf(ledger)];
  },

  "a hold covers no pod that goes on running": ({ ledger, facts, atMs }) => {
    const holds = ledger.intervals.filter(({ state }) => state === "queued" || state === "suspended");
    const lanes = holds.length && !ledger.gang ? lanesOf(facts, atMs) : [];
    // A pod whose end was not recorded counts until the next one takes its slot.
    const runs = lanes.flatMap(({ attempts }) =>
      attempts.flatMap(({ intervals }, n) =>
        intervals
          .filter(({ state }) => state === "running")
          .map((run) => ({ ...run, toMs: Math.min(run.toMs, attempts[n + 1]?.fromMs ?? Infinity) })),
      ),
    );
    return holds.filter((hold) => runs.some((run) => overlapMs(hold, run) > MINUTE_MS + SLACK_MS));
  },

  "a kill is fair only if its charge is known": ({ ledger }) => {
    const verdict = verdictOf(ledger);
    const unknownMs = (clock) => chargedMsIn(clock, ledger.intervals, ({ state }) => state === "unknown");
    const spent = ledger.clocks.filter((clock) => isNative(clock) && clock.expiresAtMs <= ledger.drawnToMs);
    const isGuess = (clock) =>
      /for (no|only \S+ of) waiting/.test(verdict)
        ? unknownMs(clock) > 0
        : unknownMs(clock) > clock.chargedSeconds * 250;
    return /\bwas fair/.test(verdict) && spent.every(isGuess) ? [verdict] : [];
  },

  "a quote is in a record that it cites": ({ ledger, records }) => {
    const cited = Map.groupBy(
      records.filter(({ object }) => object),
      ({ object: { kind, metadata } }) => evidenceOf(kind, metadata.name, metadata.resourceVersion),
    );
    const says = (record, message) =>
      [...fieldsIn(record)].some(([, text]) => typeof text === "string" && text.includes(message));
    // These reasons come with jobclock's own description, which names a step, a lock, a gate or a container.
    const isDescribed = ({ state, reason }) =>
      state === "unknown" ||
      state === "gated" ||
      ["Approval", "Lock", "SubmitterFailed", "NotScheduled", "NodeLost"].includes(reason);
    return ledger.intervals.filter(
      (part) =>
        part.message &&
        !isDescribed(part) &&
        !part.evidence.some((name) => cited.get(name)?.some((record) => says(record, part.message))),
    );
  },

  "nothing after the instant asked for shows": ({ ledger, records, atMs }) => {
    const { clocks: _forecasts, stuck: _, stalls, ...past } = ledger;
    const isLater = ({ object }) => object?.kind === "Pod" && Date.parse(object.metadata.creationTimestamp) > atMs;
    const earlier = JSON.stringify(records.filter((record) => !isLater(record) && !(record.atMs > atMs + SLACK_MS)));
    const unborn = records
      .filter(isLater)
      .map(({ object }) => object.metadata.name)
      .filter((name) => !earlier.includes(name));
    const fields = [...fieldsIn({ ...past, intervals: past.intervals.map(({ evidence: _, ...part }) => part) })];
    return fields.filter(([key, value]) => (/(At|from|to)Ms$/.test(key) ? value > atMs : unborn.includes(value)));
  },

  "a holder is known to be on a node": ({ ledger, records }) =>
    ledger.findings
      .flatMap(({ code, culprits }) => (code === "gpus-held-by" ? culprits : []))
      .filter(
        ({ kind, name, node }) =>
          kind === "Pod" && !records.filter(isPodNamed(name)).some(({ object }) => object.spec.nodeName === node),
      ),
};

/** What a recorder can miss: some records, all of some objects, or all of one kind. */
const losses = fc.record({
  by: fc.constantFrom("record", "uid", "kind"),
  keeps: fc.array(fc.nat(3), { minLength: 2, maxLength: 12 }),
});

function thinned(records, { by, keeps }) {
  const keyOf = ({ object }, n) => ({ record: n, uid: object?.metadata.uid, kind: object?.kind })[by];
  const keys = [...new Set(records.map(keyOf))];
  return records.filter((record, n) => keeps[keys.indexOf(keyOf(record, n)) % keeps.length]);
}

function breachesIn(records, part) {
  const fold = foldOf(records, new Fold());
  const breaches = fold.workloads().flatMap((id) => {
    const whole = ledgerOf(fold.factsOf(id), fold.newestMs);
    const atMs = whole && Math.round(whole.createdAtMs + part * (fold.newestMs - whole.createdAtMs));
    const facts = whole && vouchedUntil(fold.factsOf(id), atMs);
    const ledger = facts && ledgerOf(facts, atMs);
    if (!ledger) return [];
    return Object.entries(RULES).flatMap(([rule, check]) =>
      check({ ledger, facts, records, atMs }).map((what) => ({ rule, name: ledger.name, what })),
    );
  });
  return breaches.slice(0, 3);
}

const instants = fc.oneof(
  fc.constant(1),
  fc.nat(100).map((percent) => percent / 100),
);

describe("the rules hold", () => {
  test.each(INPUTS)("on $name", async ({ path }) => {
    const records = await recordsFrom(path);
    expect(foldOf(records).workloads()).not.toEqual([]);
    expect(breachesIn(records, 1)).toEqual([]);
    const onThinned = fc.property(fc.option(losses), instants, (loss, part) => {
      expect(breachesIn(loss ? thinned(records, loss) : records, part)).toEqual([]);
    });
    await fc.assert(onThinned, { seed: 7, numRuns: 20, endOnFailure: true });
  });

  test("on generated histories", async () => {
    const onThinned = fc.property(histories, fc.option(losses), instants, ({ story }, loss, part) => {
      expect(breachesIn(loss ? thinned(story.watch(), loss) : story.watch(), part)).toEqual([]);
    });
    await fc.assert(onThinned, { seed: 7, numRuns: 400, endOnFailure: true });
  });
});

import { readdirSync } from "node:fs";
import { overlapMs, STATES, sumOf } from "@jobclock/engine";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isKey, NAMED_KEYS } from "../aggregate/index.ts";
import { reportOn as reportOf } from "../testing/fleets.ts";
import { condition, INCIDENTS, incident, ledgersOf, msAt, pod, root, tick, UID } from "../testing/index.ts";
import { describeWhatIf } from "./index.ts";

const DAY_MS = 86_400_000;
const recorded = readdirSync(INCIDENTS).flatMap((name) => ledgersOf(incident(name)));

/** A recorded ledger that starts at another time and runs more slowly, so that it can span days. */
const moved = (ledger, startMs, factor) =>
  JSON.parse(JSON.stringify(ledger), (key, value) =>
    /^(from|to|.*At|drawnTo)Ms$/.test(key) ? startMs + (value - ledger.createdAtMs) * factor : value,
  );

describe("for any fleet, window and grouping", () => {
  const instant = fc.integer({ min: msAt(0), max: msAt(0) + 3 * DAY_MS });
  const fleet = fc.array(
    fc.tuple(fc.constantFrom(...recorded), instant, fc.constantFrom(1, 7, 1000)).map((parts) => moved(...parts)),
    { maxLength: 12 },
  );
  const by = fc.uniqueArray(
    fc.constantFrom(...NAMED_KEYS.filter((key) => !["week", "month"].includes(key)), "label:job-name"),
    { maxLength: 3 },
  );
  const sums = ({ totalsMs, gpuMs, deadlineKills }) => ({
    ...totalsMs,
    gpus: gpuMs.running,
    idle: gpuMs.idle,
    deadlineKills,
  });

  test("totals equal the sum of their ledgers inside the window, and so do the rows", async () => {
    const property = fc.property(fleet, by, instant, instant, (ledgers, by, a, b) => {
      const window = { fromMs: Math.min(a, b), toMs: Math.max(a, b) + 1 };
      const { rows, total } = reportOf(ledgers, { by, sinceMs: window.fromMs, untilMs: window.toMs });
      for (const state of STATES) {
        const intervals = ledgers.flatMap((ledger) => ledger.intervals).filter((at) => at.state === state);
        expect(total.totalsMs[state]).toBe(sumOf(intervals, (at) => Math.max(0, overlapMs(at, window))));
        expect(sumOf(rows, (row) => row.totalsMs[state])).toBe(total.totalsMs[state]);
      }
      for (const use of ["running", "idle"]) expect(sumOf(rows, (row) => row.gpuMs[use])).toBe(total.gpuMs[use]);
      expect(sumOf(rows, (row) => row.deadlineKills)).toBe(total.deadlineKills);
    });
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });

  test("two windows that touch add up to the whole, also when cut at a workload's end", async () => {
    const property = fc.property(fleet, by, instant, fc.boolean(), (ledgers, by, anyMs, isAtEnd) => {
      const cutMs = (isAtEnd && ledgers[0]?.drawnToMs) || anyMs;
      const [before, after, whole] = [{ untilMs: cutMs }, { sinceMs: cutMs }, {}].map((window) =>
        sums(reportOf(ledgers, { by, ...window }).total),
      );
      for (const key of Object.keys(whole)) expect(before[key] + after[key]).toBe(whole[key]);
    });
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });
});

const waitsThenRuns = (waitSeconds, toSeconds, ...more) => {
  const a = pod("a", 0);
  return ledgersOf([root(0), a.blocked(0), a.runs(waitSeconds), ...more, tick(toSeconds)])[0];
};

test("time is split at midnight in UTC", () => {
  const { rows } = reportOf([waitsThenRuns(90_000, 100_000)], { by: ["day"] });
  expect(rows).toMatchObject([
    { keys: ["2026-08-01"], totalsMs: { blocked: DAY_MS, running: 0 } },
    { keys: ["2026-08-02"], totalsMs: { blocked: 3_600_000, running: 10_000_000 } },
  ]);
});

test("percentiles of waiting are by nearest rank", () => {
  const ledgers = Array.from({ length: 20 }, (_, index) => waitsThenRuns(10 * (index + 1), 500));
  expect(reportOf(ledgers, { by: ["kind"] }).total).toMatchObject({ waitP50Ms: 100_000, waitP95Ms: 190_000 });
});

test("a label that a workload lacks gives (none), whatever its name", () => {
  const { rows } = reportOf([waitsThenRuns(10, 20)], { by: ["label:constructor"] });
  expect(rows.map(({ keys }) => keys[0])).toEqual(["(none)"]);
  expect(["label:", "team"].map(isKey)).toEqual([false, false]);
});

test("a kill counts under the reason at which it came, and says whether the deadline went on waiting", () => {
  const { rows } = reportOf(ledgersOf(incident("gpus-held-by-tenant")), { by: ["reason"] });
  expect(rows[0]).toMatchObject({ keys: ["blocked/Unschedulable"], deadlineKills: 1, killsSpentWaiting: 1 });
});

describe("what-if", () => {
  const whatIf = (ledger, policy) => reportOf([ledger], { by: ["kind"], policy }).whatIf;
  const ending = (type, reason) =>
    root(100, { spec: { activeDeadlineSeconds: 100 }, status: { conditions: [condition(type, 100, reason)] } });
  const killed = ending("Failed", "DeadlineExceeded");

  test("a workload that would have been spared is not said to have finished", () => {
    const result = whatIf(waitsThenRuns(60, 200, killed), { timeoutSeconds: 100 });
    expect(result).toMatchObject({ spared: 1, stoppedSooner: 0 });
    expect(describeWhatIf(result, 1).join(" ")).toContain("might never have finished");
  });

  test("a limit that would have run out at the real kill changes nothing", () => {
    expect(whatIf(waitsThenRuns(60, 200, killed), { timeoutSeconds: 40 })).toMatchObject({
      spared: 0,
      stoppedSooner: 0,
    });
  });

  test("a success that a tighter limit would have stopped is counted as lost", () => {
    const result = whatIf(waitsThenRuns(60, 200, ending("Complete")), { timeoutSeconds: 20 });
    expect(result).toMatchObject({ stoppedSooner: 1, successesLost: 1 });
  });

  test("an answer that turns on unknown time is left open", () => {
    const gap = { type: "GAP", cluster: "default", fromMs: msAt(20), atMs: msAt(90), reason: "relist" };
    const a = pod("a", 0);
    const [ledger] = ledgersOf([root(0), a.runs(0), gap, killed, tick(200)]);
    expect(whatIf(ledger, { timeoutSeconds: 50 })).toMatchObject({ spared: 0, undecided: 1 });
  });

  test("a shorter grace surfaces more stalls", () => {
    expect(whatIf(waitsThenRuns(60, 200), { graceSeconds: 30 })).toMatchObject({
      stallsSurfaced: 1,
      stallsSurfacedBefore: 0,
    });
  });

  test("what jobclock suspended counts as killed, and the same limit would have changed nothing", () => {
    const asks = { timeout: "30s" };
    const note = { did: "enforce", topic: "enforce", clock: "fair", action: "suspend" };
    const intent = { type: "NOTE", cluster: "default", atMs: msAt(31), namespace: "ml", uid: UID, note };
    const suspended = root(31, { asks, spec: { suspend: true }, status: { conditions: [condition("Suspended", 31)] } });
    const a = pod("a", 0);
    const ledgers = ledgersOf([root(0, { asks }), a.runs(0), intent, suspended, a.deleted(31), tick(900)]);
    expect(reportOf(ledgers, { by: ["kind"], policy: { timeoutSeconds: 30 } })).toMatchObject({
      total: { deadlineKills: 1 },
      whatIf: { spared: 0, stoppedSooner: 0 },
    });
  });
});

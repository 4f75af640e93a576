import { describe, expect, test } from "vitest";
import { stemOf } from "../summary/index.ts";
import { fleetOf, ledger } from "../testing/fleets.ts";
import { adviceOf, describeAdvice } from "./index.ts";

const MINUTE = 60;
const owner = { kind: "CronJob", name: "nightly" };

function randomFrom(seed) {
  let state = seed * 2_654_435_761;
  const uniform = () => {
    state = (Math.imul(state ^ (state >>> 15), 2_246_822_519) + 374_761_393) >>> 0;
    return ((Math.imul(state ^ (state >>> 13), 3_266_489_917) >>> 0) + 0.5) / 2 ** 32;
  };
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

const runsOf = (steps, more?) =>
  steps.map((some, at) =>
    ledger(`nightly-${at}`, typeof some === "number" ? [["running", some]] : some, {
      at: at * 86_400,
      owner,
      namespace: "etl",
      ...more,
    }),
  );

const adviceOn = (...series) => adviceOf(fleetOf(runsOf(...series))).series[0];
const times = (count, secondsAt) => Array.from({ length: count }, (_, at) => secondsAt(at));

describe("advice from the first half of a series kills under 1% of the healthy runs in the second", () => {
  const SHAPES = {
    narrow: ({ normal }) => 600 * Math.exp(0.15 * normal()),
    "log-normal": ({ normal }) => 600 * Math.exp(0.6 * normal()),
    uniform: ({ uniform }) => 300 + 900 * uniform(),
    exponential: ({ uniform }) => 60 - 600 * Math.log(uniform()),
    pareto: ({ uniform }) => 300 / uniform() ** (1 / 2.5),
    "long once a week": ({ normal }, at) => (at % 7 ? 600 : 1500) * Math.exp(0.1 * normal()),
    growing: ({ normal }, at) => (600 + 5 * at) * Math.exp(0.15 * normal()),
  };
  const SEEDS = 8;

  /** The share of the last hundred runs that the limit kills, after advice on each earlier hundred. */
  function killedShare(shape, rounds, limitFor, { hangs = false } = {}) {
    const killed = times(SEEDS, (seed) => {
      const random = randomFrom(seed + 1);
      const hundreds = times(rounds + 1, (round) =>
        times(100, (at) => Math.ceil(SHAPES[shape](random, round * 100 + at))),
      );
      const last = hundreds.pop();
      let limit = limitFor(hundreds[0].toSorted((a, b) => a - b));
      for (const needs of hundreds) {
        const seen = needs.map((seconds, at) => (hangs && at % 25 === 24 ? Infinity : seconds));
        limit = adviceOn(seen, { limit }).suggestedSeconds;
      }
      // A limit of a year would kill nothing too.
      expect(limit).toBeLessThan(Math.max(...hundreds.flat(), ...last) * 6);
      return last.filter((seconds) => seconds > limit).length;
    });
    return killed.reduce((sum, count) => sum + count) / (SEEDS * 100);
  }

  test.each(Object.keys(SHAPES))("%s", (shape) => {
    expect(killedShare(shape, 1, () => undefined)).toBeLessThan(0.01);
    expect(killedShare(shape, 1, (sorted) => sorted[99] * 100, { hangs: true })).toBeLessThan(0.01);
    expect(killedShare(shape, 1, (sorted) => (shape === "long once a week" ? 900 : sorted[78]))).toBeLessThan(0.01);
  });

  // The half that finished cannot show a second kind of run, or a tail that sets in late: those take two rounds.
  test.each(Object.keys(SHAPES))("%s, after a limit that killed half", (shape) => {
    const isHidden = shape === "pareto" || shape === "long once a week";
    expect(killedShare(shape, isHidden ? 2 : 1, (sorted) => sorted[50])).toBeLessThan(0.01);
  });
});

test("killed runs raise the suggestion past the limit, though every success was within it", () => {
  const random = randomFrom(3);
  const needs = times(200, () => Math.round(13 * MINUTE * Math.exp(0.16 * random.normal())));
  const killed = needs.filter((seconds) => seconds > 900).length;
  expect(adviceOn(needs, { limit: 900 })).toMatchObject({
    ...{
      kind: "CronJob",
      namespace: "etl",
      name: "nightly",
      runs: 200,
      limitSeconds: 900,
      suggestedSeconds: 1800,
      atRisk: true,
    },
    message: `CronJob etl/nightly: 200 runs, limit 15m. At risk: it killed ${killed} runs that were still working. Try 30m.`,
    replay: { spared: killed, killed: 0 },
    patch: {
      command: `kubectl patch cronjob nightly -n etl --type merge -p '{"spec":{"jobTemplate":{"spec":{"activeDeadlineSeconds":1800}}}}'`,
    },
  });
});

test("a loose limit is tightened, and the replay counts what hung runs held", () => {
  const series = adviceOn(
    times(200, (at) => (at % 100 === 50 ? Infinity : 60 + (at % 61))),
    { limit: 21_600, gpus: 6 },
  );
  expect(series).toMatchObject({ verdict: "too-loose", atRisk: false, suggestedSeconds: 300, hungRuns: 2 });
  expect(series.replay).toEqual({ killed: 2, successesKilled: 0, spared: 0, gpuHoursFreed: 71 });
  expect(series.notes.join(" ")).toContain("taken to be hung");
});

test("many runs that outlast every success are not taken to be hung", () => {
  expect(
    adviceOn(
      times(60, (at) => (at % 2 ? Infinity : 60)),
      { limit: 3600 },
    ),
  ).toMatchObject({ atRisk: true, hungRuns: 0 });
});

test("a limit that waiting uses up is to be paused, and not raised", () => {
  const series = adviceOn(
    times(40, (at) => [
      ["blocked", at % 4 ? 1 : 800],
      ["running", 300],
    ]),
    { limit: 900 },
  );
  expect(series).toMatchObject({
    verdict: "spent-waiting",
    atRisk: true,
    suggestedSeconds: 900,
    patch: null,
    kills: { waiting: 10, working: 0 },
  });
  expect(series.notes[0]).toContain("--pause-deadlines");
});

test("runs that never got going say nothing against the limit", () => {
  const series = adviceOn(
    times(40, (at) => (at % 10 ? 400 : [["stuck", Infinity]])),
    { limit: 900 },
  );
  expect(series).toMatchObject({ verdict: "fits", atRisk: false, suggestedSeconds: 900, kills: { stuck: 4 } });
});

test("kills by a limit that has since been raised are no risk", () => {
  const runs = [
    ...runsOf(
      times(60, (at) => 500 + (at % 20) * 10),
      { limit: 600 },
    ).slice(0, 30),
    ...runsOf(
      times(60, (at) => 500 + (at % 20) * 10),
      { limit: 1500 },
    ).slice(30),
  ];
  expect(adviceOf(fleetOf(runs)).series[0]).toMatchObject({ limitSeconds: 1500, atRisk: false });
});

test("a limit on each pod is the timeout of a run that has no other", () => {
  const clocks = [
    { name: "pod.activeDeadlineSeconds", partial: true, limitSeconds: 900, chargedSeconds: 400, counted: [] },
  ];
  expect(
    adviceOn(
      times(20, () => 400),
      { clocks },
    ),
  ).toMatchObject({ verdict: "fits", limitSeconds: 900 });
});

test("a trend is dated before the first kill, and missed runs are counted", () => {
  const findings = [{ code: "missed-runs", count: 2 }];
  expect(
    adviceOn(
      times(50, (at) => 400 + 6 * at),
      { limit: 900, findings },
    ),
  ).toMatchObject({
    ...{ verdict: "growing", atRisk: true, missedRuns: 100 },
    trend: { secondsPerDay: 6, reachesLimitAt: expect.stringMatching(/^2026-10-23/) },
  });
});

test.each([
  [times(19, () => 60), false],
  [times(3, () => Infinity), true],
  [times(30, () => Infinity), true],
])("with too few runs or successes it says so, and suggests nothing", (needs, atRisk) => {
  expect(adviceOn(needs, { limit: 900 })).toMatchObject({
    atRisk,
    suggestedSeconds: null,
    patch: null,
    message: expect.stringContaining("Too few runs"),
  });
});

test("runs are grouped by owner, else by the label, else by name", () => {
  const run = (name, more?) => ledger(name, [["running", 1]], more);
  const labels = { app: "etl" };
  const fleet = fleetOf([
    run("a-1", { owner, labels }),
    run("b", { labels }),
    run("c", { labels }),
    run("d-x7k2p"),
    run("d-29461"),
    run("e"),
  ]);
  const advice = adviceOf(fleet, { label: "app" });
  expect(advice.series.map(({ name, runs, groupedBy }) => `${name} ${runs} ${groupedBy}`)).toEqual([
    "d 2 name",
    "etl 2 label",
    "e 1 name",
    "nightly 1 owner",
  ]);
  expect(describeAdvice(advice).at(-1)[0]).toMatch(/^1 other workload ran only once/);
});

test("only a generated suffix leaves a name", () => {
  const generated = [
    "29461320",
    "x7k2p",
    "2026-08-01",
    "20260801t0300z-a1b2c",
    "3f9c2ab",
    "0a1b2c3d-1111-2222-3333-444455556666",
  ];
  for (const suffix of generated) expect(stemOf(`train-${suffix}`)).toBe("train");
  for (const name of ["train-resnet50", "llama-70b", "etl-daily", "12345"]) expect(stemOf(name)).toBe(name);
});

test("a patch holds no name that a shell would obey, and a fair timeout is patched as one", () => {
  const series = adviceOn(
    times(30, () => 60),
    { owner: { kind: "CronJob", name: "$(reboot)" }, declared: { timeoutSeconds: 9000 } },
  );
  expect(series.patch.command).toMatch(/^kubectl patch cronjob NAME -n etl .*"jobclock.dev\/timeout":"2m"/);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatHours, formatPercent } from "../../../packages/projections/src/report/index.ts";
import { jobLines, START_MS } from "../../support/job-lines.js";
import { button, incident, jobclock, linesOf, region, settled, tile, useBrowser } from "./browser.ts";

const { pageOf, saved, serve, visit } = useBrowser();

const NAMES = ["trainjob-partial-gang", "gpus-held-by-tenant", "blocked-mid-run", "kueue-preempted", "crash-loop"];
const RECORDINGS = NAMES.map((name) => incident(name));

/** What `kubectl get` would have given some way into a recording. */
function dumpOf(path, share, isKept = (_kind) => true) {
  const lines = linesOf(path);
  const objects = new Map();
  for (const { type, object } of lines.slice(0, lines.length * share).map((line) => JSON.parse(line))) {
    if (type === "DELETED") objects.delete(object.metadata.uid);
    else if (isKept(object.kind)) objects.set(object.metadata.uid, object);
  }
  return [...objects.values()].map((object) => JSON.stringify(object));
}

const INPUTS = {
  recordings: () => RECORDINGS,
  dumps: () => [saved(RECORDINGS.map((path, index) => dumpOf(path, index % 2 ? 1 : 0.4)))],
  "dumps with no Events": () => [saved(RECORDINGS.map((path) => dumpOf(path, 1, (kind) => kind !== "Event")))],
};

const stamp = (ms) => new Date(ms).toISOString();
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** What each tile must say, from the command's JSON. `unknown` may stand for none, but only where something is unknown. */
function tilesFrom({ total }, open) {
  const { seconds, gpuHours, goodput, killsSpentWaiting } = total;
  const waited = seconds.queued + seconds.blocked;
  const hasUnknown = seconds.unknown > 0 || open.some((one) => one.seconds.unknown);
  const orUnknown = (amount, text) => (amount || !hasUnknown ? [text] : [text, "unknown"]);
  const stalled = open.filter(({ stalls }) => stalls.some(({ to }) => to === null)).length;
  const atRisk = open.filter(({ state, clocks, intervals }) => {
    const native = clocks.find(({ name }) => name === "activeDeadlineSeconds");
    const blocked = intervals.filter((interval) => interval.state === "blocked");
    const blockedMs = sum(blocked.map(({ from, to }) => Date.parse(to) - Date.parse(from)));
    const isCounting = state !== "suspended" && state !== "queued" && native?.chargedSeconds < native?.limitSeconds;
    return isCounting && blockedMs >= native.limitSeconds * 500;
  }).length;
  return {
    "Stalled now": orUnknown(stalled, String(stalled)),
    "Deadlines at risk": orUnknown(atRisk, String(atRisk)),
    "Deadlines spent waiting": orUnknown(killsSpentWaiting, String(killsSpentWaiting)),
    "Time spent waiting": orUnknown(waited, formatPercent(waited && waited / sum(Object.values(seconds)))),
    Goodput: goodput === null ? orUnknown(0, "–") : [(gpuHours.unknown ? "≥ " : "") + formatPercent(goodput)],
    "Idle GPU-hours": orUnknown(gpuHours.idle, gpuHours.idle ? formatHours(gpuHours.idle * 3_600_000) : "0"),
  };
}

async function expectTiles(page, report, open) {
  await page.getByText(new RegExp(`^${report.total.workloads} workloads? · `)).waitFor();
  const expected = tilesFrom(report, open);
  expect(await page.locator(".tiles button").count()).toBe(Object.keys(expected).length);
  for (const [title, allowed] of Object.entries(expected)) {
    expect(allowed, `${title} at ${page.url()}`).toContain(await tile(page, title).locator("b").textContent());
  }
}

test.for(Object.keys(INPUTS))("every tile equals report --json for random windows, on %s", async (input, context) => {
  const files = INPUTS[input]();
  const { workloads } = JSON.parse(await jobclock("audit", ...files, "--json"));
  const urls = [await pageOf("audit", ...files), `${(await serve(context, ...files)).url}/`];
  const pages = await Promise.all(urls.map((url) => visit(context, url)));
  // Each window cuts one workload's life, and is confined to its namespace or not.
  const choice = fc.tuple(fc.constantFrom(...workloads), fc.nat(99), fc.integer({ min: 1, max: 1800 }), fc.boolean());

  for (const [workload, percent, seconds, isConfined] of await fc.sample(choice, { seed: 18, numRuns: 4 })) {
    const createdAtMs = Date.parse(workload.createdAt);
    const sinceMs = createdAtMs + sum(Object.values(workload.seconds)) * 10 * percent;
    const query = { since: stamp(sinceMs), until: stamp(sinceMs + seconds * 1000) };
    if (isConfined) query.namespace = workload.namespace;
    const flags = Object.entries(query).map(([name, value]) => `--${name}=${value}`);
    const report = JSON.parse(await jobclock("report", ...files, ...flags, "--json"));
    const open = workloads.filter(
      ({ endedAt, createdAt, namespace }) =>
        !endedAt && Date.parse(createdAt) < Date.parse(query.until) && namespace === (query.namespace ?? namespace),
    );
    for (const [index, page] of pages.entries()) {
      await page.goto("about:blank");
      await page.goto(`${urls[index]}#/fleet?${new URLSearchParams(query)}`);
      await expectTiles(page, report, open);
    }
  }
});

test("a report's tiles, table and rows count only its window, and follow the filter", async (context) => {
  const ranks = [
    { placedAt: 0, doneAt: 9000 },
    { placedAt: 3600, doneAt: 9000 },
  ];
  const file = saved([
    jobLines({ name: "llama", gang: true, gpus: 8, ranks }),
    jobLines({ name: "etl", namespace: "data", ranks: [{ placedAt: 0, doneAt: 3300 }] }),
  ]);
  const flags = ["--since", stamp(START_MS + 2_700_000), "--price=nvidia.com/gpu=10", "--timeout=2h"];
  const page = await visit(context, await pageOf("report", file, ...flags));
  await page.getByText("What-if: a fair timeout of 2h").waitFor();
  expect(await tile(page, "Idle GPU-hours").textContent()).toMatch(/ 2\.02 .*\(\$20\)/);
  expect(await region(page, "Workloads").locator("[data-title='Idle GPU-h']").allTextContents()).toEqual(["2.02", "–"]);

  const report = region(page, "Report by namespace");
  const lengths = await report
    .locator("tbody .bar")
    .evaluateAll((bars) => bars.map((bar) => [...bar.children].reduce((px, part) => px + part.offsetWidth, 0)));
  expect(lengths[1] / lengths[0]).toBeCloseTo(600 / 6300, 1);
  await page.getByLabel("Namespace", { exact: true }).selectOption("data");
  await report.getByText("1–1 of 1").waitFor();
  expect(await report.locator("td.name").allTextContents()).toEqual(["data", "Total"]);
});

test("dates and a price can be typed", async (context) => {
  const ranks = [
    { placedAt: 0, doneAt: 9000 },
    { placedAt: 3600, doneAt: 9000 },
  ];
  const page = await visit(
    context,
    `${await pageOf("audit", saved([jobLines({ name: "llama", gang: true, gpus: 8, ranks })]))}#/fleet`,
  );
  await button(page, "Dates").click();
  await page.getByLabel("From").focus();
  await page.keyboard.type("080120261230P");
  await page.getByText("2026-08-01 12:30:00 to 14:30:00 UTC").waitFor();
  await page.getByLabel("Price of an hour").pressSequentially("nvidia.com/gpu=100");
  await region(page, "Time and money by cause").getByText("$402").waitFor();

  await page.getByLabel("To", { exact: true }).fill("2026-08-01T12:00");
  await page.getByRole("alert").getByText("must be earlier").waitFor();
});

test("a dump that shows nothing is not said to show that nothing happened", async (context) => {
  const onlyJob = saved([dumpOf(incident("gpus-held-by-tenant"), 1, (kind) => kind === "Job")]);
  const page = await visit(context, `${await pageOf("audit", onlyJob)}#/fleet`);
  await settled(page);
  for (const title of ["Deadlines spent waiting", "Time spent waiting", "Goodput", "Idle GPU-hours"]) {
    expect(await tile(page, title).locator("b").textContent(), title).toBe("unknown");
  }
  expect(await page.locator("main").textContent()).not.toMatch(/no GPUs were held|no deadline ran out/);
});

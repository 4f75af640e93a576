import { expect, test } from "vitest";
import { jobLines } from "../../support/job-lines.js";
import { until } from "../support/index.ts";
import {
  button,
  incident,
  jobclock,
  listsOnly,
  overflowOf,
  PHONE,
  region,
  settled,
  tile,
  useBrowser,
} from "./browser.ts";

const { pageOf, saved, serve, visit } = useBrowser();

const finished = (name, at, more = {}) =>
  jobLines({ name, createdAt: at, ranks: [{ placedAt: at, doneAt: at + 60 }], ...more });

const focusOf = (page) => page.evaluate(() => document.activeElement.textContent);

test("a row of costs, a cause, a tile and a search each list exactly their workloads", async (context) => {
  const names = ["rayjob-head-blocked", "image-never-arrives", "quota-denied"];
  const page = await visit(context, await pageOf("audit", ...names.map((name) => incident(name))));
  const listed = async () => {
    await settled(page);
    return (await region(page, "Workloads").locator(".name small").allTextContents()).sort();
  };
  await button(region(page, "What cost most time"), "kind").click();
  await button(region(page, "What cost most time"), /^Job /).click();
  expect(await listed()).toEqual(["Job · image-never-arrives", "Job · quota-denied"]);
  expect(await focusOf(page)).toBe("Workloads");
  await button(region(page, "Time and money by cause"), "quota").click();
  expect(await listed()).toEqual(["Job · quota-denied"]);
  await tile(page, "Deadlines spent waiting").click();
  expect(await listed()).toEqual(["RayJob · rayjob-head-blocked"]);
  await tile(page, "Deadlines at risk").click();
  expect(await listed()).toEqual([]);

  await button(region(page, "Workloads"), /^All$/).click();
  for (const [word, expected] of Object.entries({ stuck: 1, blocked: 2, killed: 2 })) {
    await page.keyboard.press("/");
    await page.keyboard.press("Control+a");
    await page.keyboard.type(word);
    expect(await listed(), word).toHaveLength(expected);
    await page.keyboard.press("Tab");
  }
});

test("Back and reload keep the table's page, the scroll position and the focus", async (context) => {
  const file = saved(Array.from({ length: 60 }, (_, index) => finished(`job-${index}`, index)));
  const page = await visit(context, await pageOf("audit", file));
  const scrolled = () => page.evaluate(() => Math.round(scrollY));
  await button(page, "Next page").click();
  const link = page.getByRole("link", { name: "job-12" });
  await link.focus();
  const before = await scrolled();
  expect(before).toBeGreaterThan(300);

  await page.keyboard.press("Enter");
  await region(page, "Verdict").waitFor();
  expect([await focusOf(page), await scrolled()]).toEqual(["job-12", 0]);
  await page.goBack();
  await page.getByText("26–50 of 60").waitFor();
  expect([await focusOf(page), await scrolled()]).toEqual(["job-12", before]);
  expect(await page.title()).toBe("Fleet · jobclock");

  await page.mouse.move(600, 400);
  await page.mouse.wheel(0, -200);
  await page.waitForFunction((top) => Math.round(history.state.scrollY) === top, before - 200);
  await page.reload();
  await page.getByText("26–50 of 60").waitFor();
  expect(await scrolled()).toBe(before - 200);
});

test("on a phone, each row shows its whole name together with its figures", async (context) => {
  const stem = "hyperparameter-sweep-of-the-large-language-model-learning-rate";
  const file = saved(["a", "b"].map((end) => jobLines({ name: stem + end, ranks: [{ placedAt: 90, doneAt: 200 }] })));
  const page = await visit(context, await pageOf("report", file), PHONE);
  await settled(page);
  expect(await overflowOf(page)).toBe(0);
  for (const [card, title] of [
    ["Workloads", "Waited"],
    ["Report by namespace", "wait p95"],
  ]) {
    const row = region(page, card).locator("tbody tr").first();
    const figure = row.locator(`[data-title='${title}']`);
    expect(await figure.textContent()).toBe("1m30s");
    for (const cell of [figure, row.locator(".name")]) {
      const { x, width } = await cell.boundingBox();
      expect(x + width).toBeLessThanOrEqual(PHONE.width);
      expect(await cell.evaluate((shown) => shown.scrollWidth - shown.clientWidth)).toBe(0);
    }
  }
});

test("a recurring job has a column for each run, and the advice of the command", async (context) => {
  const runs = Array.from({ length: 40 }, (_, index) => {
    const createdAt = index * 3600;
    const needed = 500 + ((index * 37) % 50) * 10;
    const ranks = [{ placedAt: createdAt, doneAt: needed < 900 ? createdAt + needed : undefined }];
    return jobLines({ name: `nightly-${100 + index}`, createdAt, deadline: 900, killed: needed >= 900, ranks });
  });
  const file = saved([...runs, finished("once", 0)]);
  const [series] = JSON.parse(await jobclock("advise", file, "--json")).series;
  const page = await visit(context, (await serve(context, file)).url, PHONE);
  await page.getByRole("link", { name: "Timeouts" }).click();
  await page.getByText("1 recurring job, 1 at risk").waitFor();
  const card = region(page, "Job ml/nightly");
  expect(series.message).toContain(await card.locator(".lead").textContent());
  expect(await card.getByRole("link").count()).toBe(40);
  expect(await card.getByRole("link", { name: "killed" }).count()).toBe(series.kills.working);
  expect(await overflowOf(page)).toBe(0);

  await card.getByRole("link").last().focus();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "nightly-138" }).waitFor();
});

test("the live page shows a workload as it arrives", async (context) => {
  const service = await serve(context, saved([finished("first", 0)]));
  const page = await visit(context, service.url);
  await listsOnly(page, ["first"]);
  await jobclock("import", saved([jobLines({ name: "newcomer", ranks: [{}] })]), "--log", service.log);
  await listsOnly(page, ["first", "newcomer"]);
});

test("a service of 55,000 workloads totals them all, and finds the oldest", async (context) => {
  const jobs = Array.from({ length: 55_000 }, (_, index) => finished(`sweep-${index}-x`, index).at(-1));
  const page = await visit(context, (await serve(context, saved(jobs))).url);
  await page.getByText("55,000 workloads · ").waitFor();
  await page.getByText("1–25 of 55,000").waitFor();
  await page.getByPlaceholder("Search").fill("sweep-0-x");
  await listsOnly(page, ["sweep-0-x"]);
  await page.getByRole("link", { name: "sweep-0-x" }).click();
  await region(page, "Verdict").getByText("Succeeded after 1m").waitFor();
});

test("a file of many blocks opens a workload of any of them", async (context) => {
  const url = await pageOf(
    "audit",
    saved(Array.from({ length: 3000 }, (_, index) => finished(`sweep-${index}`, index))),
  );
  const page = await visit(context, url);
  await page.getByText("1–25 of 3,000").waitFor();
  expect(await page.locator("script[data-block=facts]").count()).toBeGreaterThan(2);
  await page.getByPlaceholder("Search").fill("sweep-2345");
  await page.getByRole("link", { name: "sweep-2345" }).click();
  await until(async () => (await page.title()) === "ml/sweep-2345 · jobclock");
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { jobLines } from "../support/job-lines.js";
import { runJobclock, tool } from "./support/index.ts";
import { startService } from "./support/service.ts";

const INCIDENT = fileURLToPath(new URL("../../fixtures/incidents/blocked-then-runs/watch.jsonl", import.meta.url));
const HOSTILE_NAME = '</script><img src=x onerror="document.title=666">';
const HOSTILE_MESSAGE = "<script>document.title=666</script><a href=javascript:1>0/2 nodes</a>";

let browser, folder, hostile;

function saved(name, lines) {
  const path = join(folder, name);
  writeFileSync(path, lines.join("\n"));
  return path;
}

async function jobclock(...args) {
  const { status, stderr } = await runJobclock(args);
  expect(status, stderr).toBe(0);
}

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await tool("chromium") });
  folder = mkdtempSync(join(tmpdir(), "jobclock-page-"));
  const job = { name: HOSTILE_NAME, uid: "hostile", message: HOSTILE_MESSAGE, deadline: 600, killed: true };
  hostile = saved("hostile.jsonl", jobLines({ ...job, ranks: [{ placedAt: 400 }] }));
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true, force: true });
});

/** Fails the test on a script error, a breach of the content security policy, or a request to anywhere else. */
async function visit(url, viewport = { width: 1280, height: 900 }) {
  const page = await browser.newPage({ viewport });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || troubles.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(url);
  return page;
}

async function pageOf(...files) {
  const path = join(folder, `${expect.getState().currentTestName.replace(/\W+/g, "-")}.html`);
  await jobclock("audit", ...files, "--html", path);
  return pathToFileURL(path).href;
}

const region = (page, name) => page.getByRole("region", { name });

async function exploreHostileWorkload(page) {
  await page.getByRole("link", { name: HOSTILE_NAME }).click();
  await region(page, "Verdict").getByText("Killed by activeDeadlineSeconds after 10m").waitFor();

  await page
    .getByRole("button", { name: /running/ })
    .first()
    .click();
  await region(page, "Evidence").getByText("running for 3m15s").waitFor();
  await page
    .getByRole("button", { name: /blocked/ })
    .first()
    .click();
  await region(page, "Evidence").getByText(HOSTILE_NAME).first().waitFor();

  await page.getByText("A fair timeout of 10m would have spared it").waitFor();
  await page.getByLabel("Timeout").fill("1m");
  await page.getByText("A fair timeout of 1m would have stopped it").waitFor();

  await page.waitForURL(/timeout=1m/);
  await page.reload();
  await region(page, "Verdict").getByText("A fair timeout of 1m").waitFor();
  expect(await page.locator("img, a[href^=javascript]").count()).toBe(0);
  expect(await page.title()).not.toBe("666");
}

test("the one-file report works offline, and keeps a cluster's text as text", async () => {
  await exploreHostileWorkload(await visit(await pageOf(INCIDENT, hostile)));
});

test("the live page does the same, and shows a workload as it arrives", async () => {
  const log = join(folder, "log");
  await jobclock("import", INCIDENT, hostile, "--log", log);
  const service = await startService(["serve", "--no-watch", "--log", log]);
  onTestFinished(() => service.stop());
  const page = await visit(service.url);
  await page
    .getByRole("button", { name: "All", exact: true })
    .or(page.getByText("All", { exact: true }))
    .first()
    .click();
  await exploreHostileWorkload(page);

  await page.goBack();
  await page.getByRole("link", { name: HOSTILE_NAME }).waitFor();
  await jobclock("import", saved("new.jsonl", jobLines({ name: "newcomer", ranks: [{}] })), "--log", log);
  await page.getByRole("link", { name: "newcomer" }).first().waitFor();
});

test("the tiles of a report count only its window", async () => {
  const ranks = [
    { placedAt: 0, doneAt: 9000 },
    { placedAt: 3600, doneAt: 9000 },
  ];
  const lines = jobLines({ name: "llama", gang: true, gpus: 8, ranks });
  const since = new Date(Date.parse(JSON.parse(lines[0]).object.metadata.creationTimestamp) + 2_700_000).toISOString();
  const path = join(folder, "window.html");
  await jobclock("report", saved("window.jsonl", lines), "--since", since, "--html", path);
  const page = await visit(pathToFileURL(path).href);
  expect(
    await page
      .getByRole("button", { name: /^Idle GPU-hours/ })
      .locator("b")
      .textContent(),
  ).toMatch(/^2(\.0\d?)?$/);
});

test("a gang of 1,000 names the rank that held it up, and fits a phone", async () => {
  const ranks = Array.from({ length: 1000 }, (_, index) => ({ placedAt: index === 617 ? 900 : 0, doneAt: 2000 }));
  const gang = saved("gang.jsonl", jobLines({ name: "llama", gang: true, gpus: 8, ranks }));
  const page = await visit(await pageOf(gang), { width: 400, height: 800 });
  await region(page, "Evidence").getByText("main/617").waitFor();
  await page.getByText("held the gang up 15m").first().waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(400);
});

test("a fleet of 50,000 can be searched, with one page of rows in the document", async () => {
  const jobs = Array.from({ length: 50_000 }, (_, index) =>
    jobLines({ name: `sweep-${index}`, createdAt: index, ranks: [{ placedAt: index, doneAt: index + 60 }] }),
  );
  const page = await visit(await pageOf(saved("fleet.jsonl", jobs.flat())));
  await page.getByText("of 50,000").waitFor();
  expect(await page.getByRole("row").count()).toBeLessThan(200);
  await page.getByPlaceholder("Search").fill("sweep-43210");
  await page.getByRole("link", { name: "sweep-43210" }).click();
  await region(page, "Verdict").getByText("Succeeded after 1m").waitFor();
});

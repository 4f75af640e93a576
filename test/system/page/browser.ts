import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect } from "vitest";
import { runJobclock, tool, until } from "../support/index.ts";
import { startService } from "../support/service.ts";

export const PHONE = { width: 390, height: 800 };

export const incident = (name, file = "watch.jsonl") =>
  fileURLToPath(new URL(`../../../fixtures/incidents/${name}/${file}`, import.meta.url));

export const linesOf = (path) => readFileSync(path, "utf8").trimEnd().split("\n");

export async function jobclock(...args) {
  const { status, stdout, stderr } = await runJobclock(args);
  expect(status, stderr).toBe(0);
  return stdout;
}

export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (within, name) => within.getByRole("button", { name });
export const tile = (page, title) => page.locator(".tiles").getByRole("button", { name: new RegExp(`^${title}`) });

/** Waits until every part of the view answers the present question. */
export const settled = (page) =>
  page.waitForFunction(() => document.querySelector("main h1") && !document.querySelector("[aria-busy=true]"));

export const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

/** Gives a test file a browser and a folder. Each helper that starts something takes the test's context, to end it. */
export function useBrowser() {
  let browser: Browser;
  let folder: string;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: await tool("chromium") });
    folder = mkdtempSync(join(tmpdir(), "jobclock-page-"));
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true, force: true });
  });
  const newPath = (extension) => join(folder, randomUUID() + extension);

  return {
    saved(lines) {
      const path = newPath(".jsonl");
      writeFileSync(path, lines.flat().join("\n"));
      return path;
    },

    /** Runs a command with `--html`, and gives the address of what it wrote. */
    async pageOf(...args) {
      const path = newPath(".html");
      await jobclock(...args, "--html", path);
      return pathToFileURL(path).href;
    },

    async serve({ onTestFinished }, ...files) {
      const log = newPath("");
      await jobclock("import", ...files, "--log", log);
      const service = await startService(["serve", "--no-watch", "--log", log]);
      onTestFinished(() => service.stop());
      return Object.assign(service, { log });
    },

    /** Fails the test on a script error, a breach of the content security policy, or a request to anywhere else. */
    async visit({ onTestFinished }, url, viewport = { width: 1280, height: 900 }) {
      const context = await browser.newContext({ viewport });
      context.setDefaultTimeout(90_000);
      const troubles = [];
      context.on("weberror", (error) => troubles.push(error.error().message));
      context.on("console", (message) => {
        // The browser logs each refusal and each outage, and some tests stage those.
        if (message.type() === "error" && !/^Failed to load resource/.test(message.text()))
          troubles.push(message.text());
      });
      context.on("request", (request) => request.url().startsWith(url.split("#")[0]) || troubles.push(request.url()));
      onTestFinished(async () => {
        await context.close();
        expect(troubles).toEqual([]);
      });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    },
  };
}

/** Waits until the table holds these workloads, and no others. */
export async function listsOnly(page, names) {
  const shown = async () => (await region(page, "Workloads").getByRole("link").allTextContents()).sort().join();
  await until(async () => (await shown()) === names.toSorted().join(), `the table to list ${names}`);
}

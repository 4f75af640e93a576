import { expect, test } from "vitest";
import { readInputs } from "../../../packages/ingest/src/files/index.ts";
import { jobLines, START_MS } from "../../support/job-lines.js";
import { button, incident, linesOf, overflowOf, PHONE, region, useBrowser } from "./browser.ts";

const { pageOf, saved, serve, visit } = useBrowser();

const HOSTILE_NAME = '</script><img src=x onerror="document.title=666">';

const open = async (context, lines, viewport) => visit(context, await pageOf("audit", saved([lines])), viewport);
const urlOf = async (from, context, files) =>
  from === "file" ? pageOf("audit", ...files) : (await serve(context, ...files)).url;
const ledgerRow = (page) => page.locator(".row.ledger");

/** Takes the cursor by its centre, at the end of the axis, and lets it go at a share of the axis. */
async function dragCursor(page, share) {
  await page.getByLabel("Time cursor").scrollIntoViewIfNeeded();
  const { x, width } = await page.locator(".axis").boundingBox();
  const { y, height } = await page.getByLabel("Time cursor").boundingBox();
  await page.mouse.move(x + width + 1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * share, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await page.getByText("as it stood at").waitFor();
}

test.for(["file", "service"])(
  "a %s keeps a cluster's text as text, and a what-if in its address",
  async (from, context) => {
    const job = { name: HOSTILE_NAME, uid: "hostile", deadline: 600, killed: true, ranks: [{ placedAt: 400 }] };
    const files = [incident("blocked-then-runs"), saved([jobLines(job)])];
    const page = await visit(context, await urlOf(from, context, files));
    await page.getByRole("link", { name: HOSTILE_NAME }).click();
    await region(page, "Verdict").getByText("Killed by activeDeadlineSeconds after 10m").waitFor();
    await button(ledgerRow(page), /running/).click();
    await region(page, "Evidence").getByText("running for 3m15s").waitFor();
    await region(page, "Evidence").getByText(HOSTILE_NAME).first().waitFor();

    await page.getByText("A fair timeout of 10m would have spared it").waitFor();
    await page.getByLabel("Timeout").fill("0");
    await page.getByText("Not applied: a timeout must be above zero").waitFor();
    await page.getByLabel("Timeout").fill("1m");
    await page.getByText("A fair timeout of 1m would have stopped it").waitFor();
    await page.waitForURL(/timeout=1m/);
    await page.reload();
    await page.getByText("judged with a fair timeout of 1m").waitFor();

    await page.getByLabel("Charge the grace").check();
    const blocked = button(ledgerRow(page), /blocked 6m40s.* 5m charged/);
    const widthOf = async (locator) => (await locator.boundingBox()).width;
    expect((await widthOf(blocked.locator(".charged"))) / (await widthOf(blocked))).toBeCloseTo(300 / 400, 1);
    expect(await page.locator("img, a[href^=javascript]").count()).toBe(0);
    expect(await page.title()).toContain(HOSTILE_NAME);
  },
);

test.for(["file", "service"])("each quote of a %s is in a record that it cites", async (from, context) => {
  const names = ["gpus-held-by-tenant", "blocked-mid-run", "image-never-arrives", "quota-denied", "kueue-preempted"];
  const files = names.map((name) => incident(name));
  // As they are stored: of a message that can hold a user's text, the log keeps a restatement.
  const recorded = new Map();
  for await (const records of readInputs(files)) {
    for (const { object } of records.filter((record) => record.object)) {
      recorded.set(`${object.kind}/${object.metadata.name}@${object.metadata.resourceVersion}`, JSON.stringify(object));
    }
  }
  const page = await visit(context, await urlOf(from, context, files));
  let checked = 0;

  async function checkQuoteIn(card) {
    expect(await card.getByText("In jobclock's words").count()).toBe(0);
    const [quote] = await card.locator("blockquote").allTextContents();
    if (!quote) return;
    const written = JSON.stringify(quote).slice(1, -1);
    const cited = await card.locator("summary code").allTextContents();
    const source = cited.findIndex((name) => recorded.get(name).includes(written));
    expect(source, `"${quote}" in ${cited}`).not.toBe(-1);
    const exhibit = card.locator("details").nth(source);
    if ((await exhibit.getAttribute("open")) === null) await exhibit.locator("summary").click();
    await exhibit.getByText(from === "file" ? "What jobclock read" : "The record in the log").waitFor();
    expect(await exhibit.locator("pre").textContent()).toContain(written);
    checked++;
  }

  const links = region(page, "Workloads").getByRole("link");
  await links.first().waitFor();
  for (const link of await links.all()) {
    await link.click();
    await region(page, "Verdict").waitFor();
    await checkQuoteIn(region(page, "How it ended"));
    for (const segment of await page.locator(".segment.trouble").all()) {
      await segment.press("Enter");
      await checkQuoteIn(region(page, "Evidence"));
    }
    await page.goBack();
  }
  expect(checked).toBeGreaterThan(15);
});

test("lanes whose names differ only at the end show that end", async (context) => {
  const long = "a-replicated-job-whose-name-is-far-too-long-for-any-margin";
  const lines = linesOf(incident("trainjob-partial-gang")).map((line) => line.replaceAll('"node"', `"${long}"`));
  const page = await visit(context, await pageOf("audit", saved([lines]), "--workload=llm"), PHONE);
  const label = page.getByTitle(`${long}/1`, { exact: true });
  const room = await label.boundingBox();
  const text = await label.locator("bdi").boundingBox();
  expect(text.width).toBeGreaterThan(room.width);
  expect(text.x + text.width).toBeLessThanOrEqual(room.x + room.width);
});

test("a workload leads with its cause and whom to ask, and gives its ending's own words", async (context) => {
  const page = await visit(context, await pageOf("audit", incident("gpus-held-by-tenant"), "--workload=nccl-loopback"));
  const verdict = region(page, "Verdict");
  await verdict.getByRole("listitem").filter({ hasText: "no-room" }).getByText("7m, the cluster's side").waitFor();
  await region(page, "How it ended").getByText("Job was active longer than specified deadline").first().waitFor();
  await verdict.locator(".culprits").getByText("Pod gpus-held-by-tenant/tenant").waitFor();
});

test("dragged to an earlier time, it shows no later count, loss or blame", async (context) => {
  const retried = await visit(context, await pageOf("audit", incident("node-lost")));
  await retried.getByText("2 attempts").waitFor();
  await retried.getByRole("img", { name: /of work lost: node-lost/ }).waitFor();
  await dragCursor(retried, 0.1);
  expect(await region(retried, "Timeline").textContent()).not.toMatch(/attempts|was lost/);
  expect(await retried.locator(".loss, .ending").count()).toBe(0);

  const ranks = [
    { placedAt: 0, doneAt: 7200 },
    { placedAt: 3600, doneAt: 7200 },
  ];
  const gang = await open(context, jobLines({ name: "llama", gang: true, gpus: 8, ranks }));
  await gang.getByText("held the gang up 1h").waitFor();
  await gang.getByText("8.02 GPU-hours idle in all").waitFor();
  await dragCursor(gang, 0.25);
  await gang.getByText(/held the gang up (29|30)m/).waitFor();
  await gang.getByText(/^(3\.9|4\.0)\d GPU-hours idle in all/).waitFor();
  await region(gang, "Evidence")
    .getByText(/blocked for (29|30)m/)
    .waitFor();
});

test("a Job that is known only from Events has no known timeout, and its pods can be selected", async (context) => {
  const events = linesOf(incident("blocked-then-runs")).filter((line) => JSON.parse(line).object.kind === "Event");
  const page = await open(context, events);
  await page.getByText("Whether it has a timeout is not known").waitFor();
  expect(await page.locator(".ending").allTextContents()).not.toContain("✕");
  await button(page.locator(".lanes"), /blocked/)
    .first()
    .click();
  await region(page, "Evidence").getByText("(main/0)").waitFor();
});

test("a paused deadline shows on the burn-down", async (context) => {
  const at = new Date(START_MS + 800_000).toISOString();
  const paused = `original=600 written=1500 waited=900 at=${at}`;
  const lines = jobLines({ name: "train", deadline: 1500, ranks: [{ placedAt: 900, doneAt: 1300 }] }).map((line) =>
    line.replace('"jobclock.dev/gang"', `"jobclock.dev/paused.activeDeadlineSeconds":"${paused}",$&`),
  );
  const page = await open(context, lines);
  await page.locator("text").getByText("deadline paused 15m").waitFor();
  await page.getByText("killed here but for the pause").waitFor();
  const labels = await page.locator(".clock-labels li").all();
  const boxes = (await Promise.all(labels.map((label) => label.boundingBox()))).sort((a, b) => a.y - b.y);
  expect(boxes[0].y + boxes[0].height).toBeLessThanOrEqual(boxes[1].y);
});

test("over days, a short stall can be clicked, and a zoom keeps its dates through a reload", async (context) => {
  const page = await open(context, jobLines({ name: "long", ranks: [{ placedAt: 20, doneAt: 5 * 86_400 }] }));
  await button(ledgerRow(page), /running/).click();
  await button(ledgerRow(page), /blocked 20s/).click();
  await region(page, "Evidence").getByText("blocked for 20s").waitFor();

  const axis = () => page.locator(".axis").textContent();
  await button(ledgerRow(page), /running/).hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -300);
  await page.keyboard.up("Control");
  await page.waitForURL(/zoom=/);
  const wheeled = page.url();
  await page.keyboard.press("+");
  await page.waitForURL((url) => url.href !== wheeled);
  const zoomed = await axis();
  expect(zoomed).toMatch(/^\d\d:\d\d Aug [34]/);
  await page.reload();
  expect(await axis()).toBe(zoomed);
  await page.keyboard.press("]");
  expect(await axis()).not.toBe(zoomed);
});

test("a gang of 1,000 names the rank that held it up, and fits a phone", async (context) => {
  const ranks = Array.from({ length: 1000 }, (_, index) => ({ placedAt: index === 617 ? 900 : 0, doneAt: 2000 }));
  const page = await open(context, jobLines({ name: "llama", gang: true, gpus: 8, ranks }), PHONE);
  await region(page, "Evidence").getByText("main/617").waitFor();
  await page.getByText("held the gang up 15m").first().waitFor();
  expect(await overflowOf(page)).toBe(0);
  await dragCursor(page, 0.2);
});

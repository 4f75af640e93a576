import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { condition, pod, root, UID } from "../../../projections/src/testing/index.ts";
import { controlled } from "../testing/controlled.ts";
import { webhookUrlOf } from "./index.ts";

const SECRET_PATH = "/services/T0/B0/s3cret";

function fileWith(text) {
  const folder = mkdtempSync(join(tmpdir(), "jobclock-notify-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "url"), text);
  return join(folder, "url");
}

/** A Job that stalls at 10 s, and a webhook on loopback that answers with `statuses` in turn, then with 200. */
async function notifying({ statuses = [], words = undefined, ...options } = {}) {
  const posts = [];
  const server = createServer(async (request, response) => {
    posts.push({ path: request.url, ...(await json(request)) });
    const status = statuses.shift() ?? 200;
    if (status > 0) response.writeHead(status, { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const job = root(0, { asks: { grace: "10s" } });
  job.object.metadata.labels = { team: "vision", hidden: "no" };
  const a = pod("a", 0);
  const notifyUrlFile = fileWith(`http://127.0.0.1:${server.address().port}${SECRET_PATH}\n`);
  const world = await controlled([job, a.blocked(0, words)], { notify: true, notifyUrlFile, ...options });
  /** The network takes real time, so the clock moves a second at a time until this holds. */
  const until = (isDone) =>
    vi.waitFor(() => world.at(world.seconds + 1).then(() => expect(isDone()).toBe(true)), {
      interval: 2,
      timeout: 20_000,
    });
  const noted = (count) => until(() => world.trail.filter((did) => did === "notify").length === count);
  return Object.assign(world, { posts, a, until, noted });
}

test("a warning is posted once with its labels and link, and not again after a restart or with its refresh", async () => {
  const world = await notifying({ notifyLabel: ["team"], pageUrl: "https://jobclock.example.com/" });
  await world.noted(1);
  await world.start();
  await world.at(world.seconds + 1000);
  await world.see(world.a.runs(world.seconds));
  await world.noted(2);
  const url = `https://jobclock.example.com/#/workload?cluster=default&uid=${UID}`;
  expect(world.posts).toMatchObject([
    {
      path: SECRET_PATH,
      text: expect.stringMatching(/^WorkloadSchedulingBlocked: Job ml\/train in default\nBlocked for .*team=vision/s),
      jobclock: { reason: "WorkloadSchedulingBlocked", verdict: expect.stringContaining("has not run yet"), url },
    },
  ]);
  expect(world.posts[0].jobclock.labels).toEqual({ team: "vision" });
  expect(world.posts[0].blocks.at(-1).text.text).toBe(`<${url}|Open in jobclock>`);
});

test("a verdict is posted, also where no Event is published", async () => {
  const world = await notifying({ events: false });
  const status = { conditions: [condition("Failed", 5, "DeadlineExceeded")] };
  await world.at(5);
  await world.edit({ spec: { activeDeadlineSeconds: 5 }, status });
  await world.noted(1);
  expect(world.posts).toMatchObject([{ text: expect.stringContaining("That was not fair") }]);
});

test("text from the cluster can mention nobody, and link nowhere", async () => {
  const taint = "{a: <!channel> @here <https://example.com|x>}";
  const world = await notifying({ words: `0/3 nodes are available: 3 node(s) had untolerated taint ${taint}.` });
  const hostile = { metadata: { labels: { team: "<!channel> @here" } } };
  await world.edit(hostile);
  world.options.notifyLabel = ["team"];
  await world.start();
  await world.noted(1);
  const [{ text, blocks }] = world.posts;
  expect(text).toContain("&lt;!channel&gt;");
  expect(JSON.stringify([text, blocks])).not.toMatch(/[<>]|@here|"mrkdwn"/);
});

test("it is tried again after any failure, follows no redirect, and its URL is never logged", async () => {
  const world = await notifying({ statuses: [500, 307, 404] });
  await world.noted(1);
  expect(world.posts.map(({ path }) => path)).toEqual(Array(4).fill(SECRET_PATH));
  expect(new Set(world.posts.map(({ jobclock }) => jobclock.id)).size).toBe(1);
  const logged = JSON.stringify([world.logger.error.mock.calls, world.writer.append.mock.calls]);
  expect(logged).toContain("the webhook answered 404");
  expect(logged).not.toMatch(/s3cret|127\.0\.0\.1/);
});

test("a webhook that never answers holds up no Event", async () => {
  const world = await notifying({ statuses: [0] });
  await world.until(() => world.posts.length === 1);
  await world.see(world.a.runs(world.seconds));
  await world.at(world.seconds + 5);
  expect(world.reasons()).toEqual(["WorkloadSchedulingBlocked", "WorkloadSchedulingResumed"]);
});

test.each(["", "s3cret", "file:///s3cret", "https://me:s3cret@example.com/"])(
  "the URL %j is refused without being quoted",
  async (text) => {
    const { message } = await webhookUrlOf({ notifyUrlFile: fileWith(text) }).catch((error) => error);
    expect(message).toContain("URL");
    expect(message).not.toContain("s3cret");
  },
);

import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { collectChanges } from "../testing/events.ts";
import { incident, job, msAt, serving, tick, timeAt } from "../testing/service.ts";
import { answers } from "./schemas.ts";

const [old, stalled, fresh] = [
  job("old"),
  job("stalled", { created: 10, deadline: 1000 }),
  job("fresh", { namespace: "web", created: 20 }),
];
const fleet = () => [...old.runs(), ...stalled.blocked(), ...fresh.runs(), ...old.completes(30), tick(0, 100)];

test("a list joins open workloads with the history, newest first, and filters both", async () => {
  const { names, folded } = await serving(fleet());
  expect(folded.history.factsOf("old")).toBeDefined();

  expect(await names("")).toEqual(["fresh", "stalled", "old"]);
  expect(await names("namespace=ml")).toEqual(["stalled", "old"]);
  expect(await names("state=open")).toEqual(["fresh", "stalled"]);
  expect(await names("state=blocked")).toEqual(["stalled"]);
  expect(await names("result=succeeded")).toEqual(["old"]);
  expect(await names(`since=${timeAt(10)}&until=${timeAt(20)}`)).toEqual(["stalled"]);
  expect(await names(`name=${encodeURIComponent("' OR 1=1 --")}`)).toEqual([]);
});

test("paging gives each workload once, also when many were created in one second", async () => {
  const jobs = Array.from({ length: 25 }, (_, index) => job(`job-${index}`, { created: index % 2 }));
  const ends = jobs.flatMap((one, index) => (index % 3 ? [] : one.completes(5)));
  const { json, names } = await serving([...jobs.flatMap((one) => one.runs()), ...ends, tick(0, 10)]);
  const paged = [];
  for (let cursor = ""; cursor !== undefined;) {
    const { rows, next } = await json(`/api/workloads?limit=4${cursor}`);
    paged.push(...rows.map(({ name }) => name));
    cursor = next && `&cursor=${next}`;
  }
  expect(new Set(paged).size).toBe(25);
  expect(paged).toEqual(await names(""));
});

test("a finished workload stays in the list when a late record brings it back from the history", async () => {
  const { names, append } = await serving(fleet());
  await append(old.completes(30).map((record) => ({ ...record, type: "DELETED", atMs: msAt(200) })));
  expect(await names("state=ended")).toEqual(["old"]);
});

test("a ledger can be drawn at another instant and under another policy", async () => {
  const { json, get } = await serving(fleet());
  expect((await json("/api/workloads/stalled")).seconds.blocked).toBe(90);
  expect((await json(`/api/workloads/stalled?at=${timeAt(40)}`)).seconds.blocked).toBe(30);

  const { stalls, clocks } = await json("/api/workloads/stalled?grace=1m&chargeGrace=true&timeout=2m");
  expect(Date.parse(stalls[0].surfacedAt)).toBe(msAt(70));
  expect(clocks[0]).toMatchObject({ name: "fair", limitSeconds: 120, chargedSeconds: 60 });
  expect((await get(`/api/workloads/stalled?at=${timeAt(5)}`)).status).toBe(404);
});

test("time that no tick vouches for is not claimed, however late the instant asked for", async () => {
  const { seconds } = await (await serving(fleet())).json(`/api/workloads/fresh?at=${timeAt(1000)}`);
  expect(seconds).toMatchObject({ running: 80, unknown: 900 });
});

test("the records behind every interval of a real incident can be fetched", async () => {
  const { json } = await serving(await incident("blocked-then-runs"));
  const [{ uid }] = (await json("/api/workloads")).rows;
  const { intervals } = await json(`/api/workloads/${uid}`);
  expect(intervals.length).toBeGreaterThan(2);
  for (const [index, { evidence }] of intervals.entries()) {
    const { records, missing } = await json(`/api/workloads/${uid}/records?interval=${index}`);
    expect({ count: records.length, missing }).toEqual({ count: evidence.length, missing: [] });
  }
});

test("answers have the shapes that the OpenAPI document promises", async () => {
  const { json } = await serving([...(await incident("trainjob-partial-gang")), ...(await incident("waves"))]);
  const list = await json("/api/workloads");
  expect(answers.list.parse(list)).toEqual(list);
  answers.status.parse(await json("/api/status"));
  for (const { uid } of list.rows) {
    answers.ledger.parse(await json(`/api/workloads/${uid}`));
    answers.facts.parse(await json(`/api/workloads/${uid}/facts`));
  }
  const { paths } = await json("/openapi.json");
  expect(paths["/api/workloads/{uid}"].get.parameters.map(({ name }) => name)).toContain("chargeGrace");
});

test("a bad query is refused with its cause", async () => {
  const { get } = await serving(fleet());
  for (const [path, cause] of [
    ["/api/workloads?namespce=ml", "namespce"],
    ["/api/workloads?limit=0", "limit"],
    ["/api/workloads?state=asleep", "state"],
    ["/api/workloads?cursor=x", "cursor"],
    ["/api/workloads/old?at=yesterday", "at: write a time"],
    ["/api/workloads/old?grace=soon", "grace"],
    ["/api/workloads/old?timeout=0s", "timeout"],
    ["/api/workloads/old/records", "either interval or evidence"],
  ]) {
    const response = await get(path);
    expect([path, response.status, (await response.json()).error]).toEqual([path, 400, expect.stringContaining(cause)]);
  }
});

test("foreign Host headers, writes, bodies and huge headers are refused", async () => {
  const { url } = await serving(fleet());
  const statusOf = async (options, body) => {
    const [response] = await once(request(`${url}/api/workloads`, options).end(body), "response");
    return response.resume().statusCode;
  };
  expect(await statusOf({ headers: { host: "localhost:8080" } })).toBe(200);
  expect(await statusOf({ headers: { host: "[::1]:8080" } })).toBe(200);
  expect(await statusOf({ headers: { host: "localhost.example" } })).toBe(403);
  expect(await statusOf({ headers: { host: "127.0.0.1.example" } })).toBe(403);
  expect(await statusOf({ method: "POST" })).toBe(405);
  expect(await statusOf({ headers: { "content-length": 1 } }, "x")).toBe(413);
  expect(await statusOf({ headers: { cookie: "x".repeat(40_000) } })).toBe(431);
});

test("the stream tells of a change once a tick vouches for it, and of a stall that time alone surfaces", async () => {
  const { get, append } = await serving(fleet());
  const stream = collectChanges(await get("/api/stream?namespace=ml"));
  await expect.poll(() => stream.changes.length).toBeGreaterThan(0);
  const latest = () => stream.rows().findLast(({ uid }) => uid === "stalled");

  await append(fresh.completes(200), tick(100, 400));
  await expect.poll(() => latest()?.stall?.surfacedAtMs, { timeout: 20_000 }).toBe(msAt(310));
  await append(stalled.runs(401));
  await append(tick(400, 402));
  await expect.poll(() => latest().state, { timeout: 20_000 }).toBe("running");
  expect(stream.rows().map(({ namespace }) => namespace)).not.toContain("web");
});

test("rows are not carried on across time that nobody recorded", async () => {
  const { json, append } = await serving(fleet());
  await append(tick(160, 170));
  const spans = async () => (await json("/api/workloads?name=fresh")).rows[0].spans.map((span) => span.slice(0, 2));
  expect(await spans()).not.toEqual([["running", 150]]);
  const { intervals } = await json("/api/workloads/fresh");
  const drawn = intervals.map(({ state, from, to }) => [state, (Date.parse(to) - Date.parse(from)) / 1000]);
  await expect.poll(spans, { timeout: 20_000 }).toEqual(drawn);
});

test("metrics count each second and each end once, and name no namespace", async () => {
  const { get, append, json } = await serving(fleet());
  await get("/metrics");
  await append(fresh.completes(130), tick(100, 600));
  const status = () => json("/api/status");
  await expect.poll(status, { timeout: 20_000 }).toMatchObject({ surfacedStalls: 1, deadlinesAtRisk: 1 });
  for (const _scrape of [1, 2]) {
    const text = await (await get("/metrics")).text();
    expect(text).toContain('jobclock_workload_seconds_total{cluster="default",state="blocked"} 500\n');
    expect(text).toContain('jobclock_workload_seconds_total{cluster="default",state="running"} 30\n');
    expect(text).toContain('jobclock_ended_workloads_total{cluster="default",result="succeeded"} 1\n');
    expect(text).toContain('jobclock_surfaced_stalls{cluster="default"} 1\n');
    expect(text).toContain('jobclock_deadlines_at_risk{cluster="default"} 1\n');
    expect(text).not.toMatch(/"ml"|"web"/);
  }
});

test("a native deadline is at risk also when another limit will run out before it", async () => {
  const both = job("both", { deadline: 600, annotations: { "jobclock.dev/max-wait": "500s" } });
  const { get, json } = await serving([...both.blocked(), tick(0, 400)]);
  expect(await (await get("/metrics")).text()).toContain('jobclock_deadlines_at_risk{cluster="default"} 1\n');
  expect((await json("/api/workloads")).rows[0]).toMatchObject({
    deadline: { clock: "max-wait", atRisk: false },
    deadlines: [{ clock: "max-wait" }, { clock: "activeDeadlineSeconds", waitedSeconds: 400, atRisk: true }],
  });
});

test("a reader that leaves while its token is being reviewed holds no stream", async () => {
  const [reviews, subscribers] = [[], new Set()];
  const gate = (source) => {
    source.subscribe = (listener) => subscribers.add(listener) && (() => subscribers.delete(listener));
    return () => new Promise((resolve) => reviews.push(() => resolve({})));
  };
  const service = await serving([tick(0, 1)], { gate });
  const socket = connect(Number(new URL(service.url).port), "127.0.0.1");
  socket.write("GET /api/stream HTTP/1.1\r\nHost: localhost\r\n\r\n");
  await expect.poll(() => reviews.length).toBe(1);
  await once(socket.destroy(), "close");
  await service.get("/healthz");
  reviews[0]();
  await service.get("/healthz");
  expect([subscribers.size, reviews.length]).toEqual([0, 1]);
});

import { expect, test } from "vitest";
import { job, serving, tick, timeAt } from "../testing/service.ts";
import { adviceAnswer, reportAnswer } from "./report-schemas.ts";

const done = Array.from({ length: 25 }, (_, at) => job(`sync-${at}`, { created: at, deadline: 21_600, gpus: 1 }));
const fleet = () => [
  ...done.flatMap((one, at) => [...one.runs(), ...one.completes(at + 36)]),
  ...job("stalled", { namespace: "secret", created: 10 }).blocked(),
  tick(0, 100),
];

const onlyMl = () => async () => ({ user: "ann", scope: { cluster: "default", namespaces: ["ml"] } });

test("a report covers open and finished workloads, in any window", async () => {
  const { json } = await serving(fleet());
  const report = reportAnswer.parse(
    await json("/api/report?by=namespace,reason&price=nvidia.com/gpu=4&slo=1m&timeout=10s"),
  );
  expect(report.rows.map(({ key }) => key)).toEqual(["secret,blocked/Unschedulable", "ml,running"]);
  expect(report).toMatchObject({
    total: { money: { held: 1 }, slo: { inTime: 25, late: 1 } },
    whatIf: { successesLost: 25 },
  });
  expect((await json(`/api/report?since=${timeAt(90)}&raw=true`)).total).toMatchObject({
    workloads: 1,
    totalsMs: { blocked: 10_000 },
  });
});

test("advice comes with the runs for a chart", async () => {
  const { json } = await serving(fleet());
  const { series, total } = adviceAnswer.parse(await json("/api/advice?limit=1&runs=true"));
  expect(total).toEqual({ series: 2, atRisk: 0 });
  expect(series).toMatchObject([{ name: "sync", runs: 25, suggestedSeconds: 120, latestRuns: { length: 25 } }]);
});

test("a list can be searched, or narrowed to one row of a report, page by page", async () => {
  const { names, json } = await serving(fleet());
  expect(await names("search=BLOCKED")).toEqual(["stalled"]);
  expect(await names("search=ml/sync-2+succeeded&limit=3")).toEqual(["sync-24", "sync-23", "sync-22"]);
  expect(await names("where=reason=blocked/Unschedulable&where=kind=Job&state=open")).toEqual(["stalled"]);
  expect(await names("where=kind=Jo")).toEqual([]);
  const { next } = await json("/api/workloads?search=sync&limit=23");
  expect(await names(`search=sync&cursor=${next}`)).toEqual(["sync-1", "sync-0"]);
});

test.each([
  "report?timeout=1s",
  "report?namespace=secret&raw=true",
  "report?by=label:x,node&compare=true&since=2026-03-01T12:00:50Z",
  "advice?runs=true",
  "workloads?search=s",
])("/api/%s tells nothing of other namespaces", async (path) => {
  const { get } = await serving(fleet(), { gate: onlyMl });
  const response = await get(`/api/${path}`);
  expect(response.status).toBe(200);
  expect(await response.text()).not.toMatch(/secret|stalled|"workloads":26|"blocked":[1-9]/);
});

test.each([
  "report?by=team",
  "report?price=free",
  "report?compare=true",
  "report?where=day=2026-03-01",
  `advice?since=${timeAt(5)}&until=${timeAt(5)}`,
])("/api/%s is a bad query", async (path) => {
  const { get } = await serving(fleet());
  expect((await get(`/api/${path}`)).status).toBe(400);
});

import { summaryOf } from "@jobclock/projections/summary";
import { expect, test } from "vitest";
import { condition, ledgersOf, msAt, pod, root, tick } from "../../../projections/src/testing/index.ts";
import { HealthBoard } from "../health/index.ts";
import { Metrics } from "./index.ts";

const summaryAt = (seconds, records, more = {}) => ({
  ...summaryOf(ledgersOf([...records, tick(seconds)])[0]),
  ...more,
});
const blocked = (seconds, more) => summaryAt(seconds, [root(0), pod("a", 0).blocked(0)], more);

/** `scrape` gives jobclock's own lines, once the fleet has these open workloads at that second. */
function metered(options) {
  const now = { seconds: 0, open: [] };
  const metrics = new Metrics({ version: "1", health: new HealthBoard(), nowMs: Date.now, ...options });
  metrics.watch({ openRows: () => now.open, clusters: () => [{ name: "default", vouchedToMs: msAt(now.seconds) }] });
  async function scrape(seconds, open = [], ended = []) {
    Object.assign(now, { seconds, open });
    metrics.noteChanges({ rows: ended });
    return (await metrics.metrics()).split("\n").filter((line) => line.startsWith("jobclock_"));
  }
  return scrape;
}

test("by default no name of a tenant's is a label", async () => {
  const lines = await metered()(400, [blocked(400, { labels: { team: "vision" } })]);
  expect(lines).toContain('jobclock_surfaced_stalls{cluster="default"} 1');
  expect(lines.join()).not.toMatch(/vision|"ml"/);
});

test("on request they carry the namespace and labels, as text", async () => {
  const scrape = metered({ by: ["namespace", "label:example.com/team"] });
  expect(await scrape(400, [blocked(400, { labels: { "example.com/team": 'a"\nb' } })])).toContain(
    'jobclock_surfaced_stalls{cluster="default",namespace="ml",label_example_com_team="a\\"\\nb"} 1',
  );
});

test("label sets past the bound share one, and one that is idle for a day makes room", async () => {
  const scrape = metered({ by: ["namespace"], groupsMax: 2 });
  const inEach = (seconds, ...names) => names.map((namespace) => blocked(seconds, { namespace, uid: namespace }));
  const stalls = (lines) =>
    lines.flatMap((line) => /^jobclock_surfaced.*namespace="(.*)"} (\d)/.exec(line)?.slice(1).join(" ") ?? []);
  expect(stalls(await scrape(400, inEach(400, "a", "b", "c", "d")))).toEqual(["(other) 2", "a 1", "b 1"]);
  expect((await scrape(100_000, inEach(100_000, "a", "c"))).join()).not.toContain('namespace="b"');
  expect(stalls(await scrape(100_001, inEach(100_001, "a", "c")))).toEqual(["(other) 0", "a 1", "c 1"]);
});

test("keys that would get one name are refused", () => {
  expect(() => metered({ by: ["label:a.b", "label:a/b"] })).toThrow("both be called label_a_b");
});

test("a wait goes into the histogram once, when its workload ends", async () => {
  const scrape = metered();
  const a = pod("a", 0);
  const story = [
    root(0),
    a.blocked(0),
    a.runs(90),
    root(100, { status: { conditions: [condition("Complete", 100)] } }),
  ];
  await scrape(100, [], [summaryAt(100, story)]);
  expect(await scrape(200)).toEqual(
    expect.arrayContaining([
      'jobclock_wait_seconds_bucket{le="60",cluster="default"} 0',
      'jobclock_wait_seconds_bucket{le="300",cluster="default"} 1',
      'jobclock_wait_seconds_sum{cluster="default"} 90',
    ]),
  );
});

test("time is counted by cause, and a stuck workload once its grace is over", async () => {
  const scrape = metered();
  const stuckFor = (seconds) =>
    blocked(seconds, {
      spans: [["stuck", seconds, "ImagePull", "image", "workload"]],
      stuck: { fromMs: msAt(0), surfacesAtMs: msAt(300) },
    });
  expect(await scrape(100, [stuckFor(100)])).toContain('jobclock_stuck_workloads{cluster="default"} 0');
  const lines = await scrape(300, [stuckFor(300)]);
  expect(lines).toContain('jobclock_stuck_workloads{cluster="default"} 1');
  expect(lines).toContain('jobclock_cause_seconds_total{cluster="default",cause="image",side="workload"} 300');
});

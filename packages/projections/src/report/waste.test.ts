import { expect, test } from "vitest";
import { parseKeys } from "../aggregate/index.ts";
import { ledger, reportOn } from "../testing/fleets.ts";
import { msAt } from "../testing/index.ts";
import { headlinesOf, parsePrices, readableOf, reportToJson, spreadsheetOf } from "./index.ts";

const HOUR = 3600;
const DAY = 24 * HOUR;
const H100 = "NVIDIA-H100-80GB-HBM3";

const json = (ledgers, by, options?) => reportToJson(reportOn(ledgers, { by: parseKeys(by), ...options }));
const byKey = (...report) => Object.fromEntries(json(...report).rows.map((row) => [row.key, row]));

/** 80 GPU-hours: 24 preempted, 16 out of memory, 8 idle and 32 kept. */
const unlucky = (more?) =>
  ledger(
    "train",
    [
      ["blocked", HOUR, { reason: "Unschedulable", cause: "no-room" }],
      ["running", 3 * HOUR, { node: "spot", lostTo: "preempted" }],
      ["running", 2 * HOUR, { node: "small", lostTo: "out-of-memory" }],
      ["stuck", HOUR, { node: "good", reason: "ContainerConfig", cause: "config", side: "workload" }],
      ["running", 4 * HOUR, { node: "good" }],
    ],
    { gpus: 8, model: H100, namespace: "vision", ...more },
  );

test("work that was lost is not goodput, and costs money", () => {
  const report = json([unlucky()], "namespace", { prices: parsePrices(["H100=3"]) });
  expect(report.total).toMatchObject({
    gpuHours: { used: 72, lost: 40, kept: 32, idle: 8 },
    goodput: 0.4,
    lostTo: { preempted: { seconds: 3 * HOUR, gpuHours: 24 }, "out-of-memory": { gpuHours: 16 } },
    money: { held: 240, lost: 120, idle: 24, unpricedGpuHours: 0 },
    ...{ retries: 2, preemptions: 1, failures: 0 },
  });
  expect(report.headlines).toEqual([
    "In all: 40% goodput. Up to 40 H100-hours ($120) were lost, 60% of them to preemption. 8.00 H100-hours ($24) sat idle.",
  ]);
});

test("a fleet with no accelerators has no goodput, and still has its lost work", () => {
  expect(json([unlucky({ gpus: 0 })], "kind").total).toMatchObject({ goodput: null, lostWorkSeconds: 5 * HOUR });
});

test("several keys give a row for each pair, in the order asked for", () => {
  const rows = byKey([unlucky()], "cause,namespace");
  expect(rows["no-room,vision"]).toMatchObject({
    keys: { cause: "no-room", namespace: "vision" },
    seconds: { blocked: HOUR },
  });
  expect(rows["preempted,vision"]).toMatchObject({ gpuHours: { lost: 24 }, preemptions: 1, retries: 1 });
  expect(byKey([unlucky()], "side").workload.gpuHours).toMatchObject({ lost: 16, idle: 8 });
});

test("work that a deadline cut short is on the side that used the deadline up", () => {
  const steps = [
    ["blocked", 80, { reason: "Unschedulable", cause: "no-room" }],
    ["running", 50],
  ];
  const starved = ledger("starved", steps, { limit: 100, findings: [{ code: "deadline-spent-waiting" }] });
  expect(byKey([starved, ledger("slow", [["running", 500]], { limit: 100 })], "side")).toMatchObject({
    cluster: { lostWorkSeconds: 20, deadlineKills: 1, killsSpentWaiting: 1 },
    workload: { lostWorkSeconds: 100, deadlineKills: 1, killsSpentWaiting: 0 },
  });
});

test("a gang whose ranks stop one after the other was preempted once, on the first one's node", () => {
  const gang = ledger("gang", [["running", 105]], { gang: true });
  const lost = (slot, node, at, seconds) => ({
    code: "preempted",
    slot,
    pod: slot,
    node,
    atMs: msAt(at),
    ms: seconds * 1000,
  });
  gang.lostWork = [lost("main/0", "spot", 100, 100), lost("main/1", "steady", 105, 5)];
  expect(byKey([gang], "node")).toMatchObject({ spot: { preemptions: 1, lostWorkSeconds: 105 } });
  expect(json([gang], "kind").total.preemptions).toBe(1);
});

test("a container that restarts in place is a retry", () => {
  const looping = ledger("looping", [["running", 100]]);
  looping.lostWork = [
    { code: "crashed", slot: "main/0", pod: "looping-0", node: "node-1", atMs: msAt(40), ms: 40_000 },
  ];
  expect(byKey([looping], "cause").crashed).toMatchObject({ retries: 1, lostWorkSeconds: 40 });
});

test("the node that lost an attempt gets its time, its loss and its retry", () => {
  const rows = byKey([unlucky()], "node");
  expect(Object.keys(rows)).toEqual(["spot", "small", "(none)", "good"]);
  expect(rows.spot).toMatchObject({ seconds: { running: 3 * HOUR }, gpuHours: { lost: 24 }, retries: 1 });
  expect(rows.good).toMatchObject({ gpuHours: { lost: 0, kept: 32 }, retries: 0 });
});

test("a gang's time on a lost node goes to that node, and not to those of the ranks that it held up", () => {
  const gang = ledger("gang", [["blocked", 300, { reason: "NodeLost" }]], { gang: true });
  const attempt = (slot, node) => ({ slot, node, pod: node, fromMs: msAt(0), placedAtMs: msAt(0), toMs: msAt(300) });
  gang.attempts = [attempt("main/0", "fine"), attempt("main/1", "bad")];
  gang.intervals[0].heldUpBy = "main/1";
  expect(json([gang], "node").rows).toMatchObject([{ key: "bad", seconds: { blocked: 300 } }]);
});

test("LocalQueues of one name stay apart, and a queue that namespaces share stays one", () => {
  const local = { queue: "main", clusterQueue: "gpus", labels: { "kueue.x-k8s.io/queue-name": "main" } };
  const fleet = ["a", "b"].flatMap((namespace) =>
    [local, { queue: "shared" }].map((more) =>
      ledger(namespace + more.queue, [["running", 1]], { namespace, ...more }),
    ),
  );
  expect(Object.keys(byKey(fleet, "queue"))).toEqual(["a/main", "b/main", "shared"]);
  expect(Object.keys(byKey(fleet, "cluster-queue"))).toEqual(["gpus", "shared"]);
});

test("a label is the workload's, else its owner's, else its Namespace's", () => {
  const namespaceLabels = { team: "far" };
  const fleet = [
    { namespaceLabels },
    { namespaceLabels, ownerLabels: { team: "near" } },
    { namespaceLabels, ownerLabels: { team: "near" }, labels: { team: "own" } },
  ].map((more, at) => ledger(`job-${at}`, [["running", 1]], more));
  expect(Object.keys(byKey(fleet, "label:team"))).toEqual(["far", "near", "own"]);
});

test("weeks begin on Monday, and months on the first", () => {
  const long = [ledger("long", [["running", 32 * DAY]])];
  expect(byKey(long, "week")["2026-07-27"].seconds.running).toBe(2 * DAY);
  expect(json(long, "month").rows.map(({ key, seconds }) => [key, seconds.running / DAY])).toEqual([
    ["2026-08", 31],
    ["2026-09", 1],
  ]);
});

test("a suspension is no wait, and does not lead the rows", () => {
  const fleet = [ledger("off", [["suspended", 840]]), ledger("slow", [["queued", 60]])];
  const { rows, total } = json(fleet, "reason");
  expect([rows[0].key, total.waitSeconds.p95, total.seconds.suspended]).toEqual(["queued", 60, 840]);
});

test("a model's price comes before its resource's, and what has none is said", () => {
  const on = (model) => ledger(model, [["running", HOUR]], { gpus: 1, model });
  const fleet = [on("NVIDIA-A100-SXM4-40GB"), on("NVIDIA-A10")];
  const priced = (...prices) => json(fleet, "gpu-model", { prices: parsePrices(prices) });
  expect(priced("nvidia.com/gpu=2,a10=0.5").total.money.held).toBe(2.5);
  expect(priced("A10=€1", "H200=9")).toMatchObject({
    total: { money: { held: 1, unpricedGpuHours: 1 } },
    headlines: [
      expect.anything(),
      expect.stringContaining("No price covers NVIDIA-A100"),
      expect.stringContaining("H200"),
    ],
  });
  expect(json(fleet, "kind").total.money).toBeUndefined();
});

test.each(["gpu", "gpu=-1", "gpu=1e3", "=2", "a=1,A=2", "a=$1,b=€2"])("the price %s is refused", (text) => {
  expect(() => parsePrices([text])).toThrow(/price/);
});

test.each(["", "team", "day,month", "every:0", "label:"])("the keys %j are refused", (text) => {
  expect(() => parseKeys(text)).toThrow(/key/);
});

const lossOn = (day, hours) =>
  ledger(`on-${day}`, [["running", hours * HOUR, { lostTo: "crashed" }]], { at: day * DAY, gpus: 1 });
const september = { by: ["kind"], sinceMs: msAt(31 * DAY), untilMs: msAt(61 * DAY), compare: true };

test("a month is compared with the whole month before, though that is longer", () => {
  const report = reportOn([lossOn(0, 100), lossOn(40, 108)], september);
  expect(reportToJson(report).previous).toMatchObject({
    since: "2026-08-01T00:00:00Z",
    total: { gpuHours: { lost: 100 } },
  });
  expect(headlinesOf(report)[0]).toContain("Up 8% on the month before.");
  const { columns, rows } = readableOf(report).table;
  expect(columns.find(({ title }) => title === "change").cell(rows[0])).toBe("+8%");
  expect(spreadsheetOf(report).rows.map(({ window }) => window)).toEqual(["this", "previous"]);
});

test("no rise is claimed over a window in which recording had only just begun", () => {
  const said = headlinesOf(reportOn([lossOn(30, 1), lossOn(40, 108)], september)).join(" ");
  expect(said).toContain("workloads only from 2026-08-31");
  expect(said).not.toMatch(/Up \d/);
});

test("an SLO counts each workload once, where it began, and leaves out those that cannot be told", () => {
  const fleet = Object.entries({
    quick: [
      ["queued", 600],
      ["running", 2 * DAY],
    ],
    paused: [
      ["suspended", HOUR],
      ["starting", 5],
      ["running", 1],
    ],
    slow: [
      ["blocked", 601],
      ["running", 1],
    ],
    never: [["blocked", HOUR]],
    unseen: [
      ["unknown", HOUR],
      ["running", 1],
    ],
    withdrawn: [["queued", 5]],
  }).map(([name, steps]) => ledger(name, steps));
  const { total, rows } = json(fleet, "day", { sloSeconds: 600 });
  expect(total.slo).toEqual({ share: 0.5, inTime: 2, late: 2, undecided: 2 });
  expect(rows.map(({ slo }) => slo.share)).toEqual([0.5, null, null]);
  expect(json(fleet, "kind", { sloSeconds: 600, sinceMs: msAt(1) }).total.slo.share).toBeNull();
});

test("a what-if names the workloads, and lost successes first", () => {
  const fleet = [
    ledger(
      "starved",
      [
        ["blocked", 90],
        ["running", 90],
      ],
      { limit: 100 },
    ),
    ledger("long", [["running", 500]]),
    ledger("doomed", [["running", 500]], { at: 9, result: "failed" }),
    ledger("short", [["running", 5]]),
  ];
  const { whatIf, total } = json(fleet, "kind", { policy: { timeoutSeconds: 100 } });
  expect(whatIf.workloads.map(({ name, fate }) => `${name} ${fate}`)).toEqual([
    "starved spared",
    "long stoppedSooner",
    "doomed stoppedSooner",
  ]);
  expect(whatIf.summary).toContain("1 in fact succeeded: ml/long, ml/doomed.");
  expect(total.killsPausable).toBe(1);
});

test("an owner's name selects its runs", () => {
  const run = (name, owner) => ledger(name, [["running", 1]], { owner: owner && { kind: "CronJob", name: owner } });
  const fleet = [run("nightly-1", "nightly"), run("nightly-2", "nightly"), run("sync-1", "sync"), run("nightly")];
  expect(json(fleet, "owner", { workload: "cronjob/nightly" }).rows).toMatchObject([
    { key: "CronJob ml/nightly", workloads: 2 },
  ]);
  const counts = ["job/nightly", "ml/SYNC-1", "uid-sync-1", "nightly", "x/nightly"].map(
    (workload) => json(fleet, "kind", { workload }).total.workloads,
  );
  expect(counts).toEqual([1, 1, 1, 1, 0]);
});

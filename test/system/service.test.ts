import { afterAll, beforeAll, expect, test } from "vitest";
import { ApiClient } from "../../packages/kube/src/client.ts";
import { collectChanges } from "../../packages/server/src/testing/events.ts";
import * as support from "./support/index.ts";
import { CHART, helm, installChart } from "./support/service.ts";

const { createAccount, createJob, createNamespace, isPlaced, isUnschedulable, podOf, until } = support;
const LIST_PODS = [{ apiGroups: [""], resources: ["pods"], verbs: ["list"] }];

let plane, chart, service, ada, sre, hog, train;

beforeAll(async () => {
  plane = await support.startControlPlane();
  const { api } = plane;
  for (const namespace of ["ml", "rival"]) await createNamespace(api, namespace);
  await support.createNode(api, "node-1", { gpus: 8 });
  ada = await createAccount(api, "ml", "ada", LIST_PODS, "ml");
  sre = await createAccount(api, "ml", "sre", LIST_PODS);
  chart = await installChart(plane, { grace: "1s" });
  service = await chart.start();

  hog = await createJob(api, "rival", "hog", { gpus: 8 });
  await support.startPod(api, await podOf(api, "rival", "hog", isPlaced));
  train = await createJob(api, "ml", "train", { gpus: 1 });
  await podOf(api, "ml", "train", isUnschedulable);
  await until(async () => (await service.json("/api/status", sre)).surfacedStalls === 1);
});

afterAll(async () => {
  await service?.stop();
  await plane?.stop();
});

const ledgerPath = (job) => `/api/workloads/${job.metadata.uid}`;

test("the chart's rules are enough to record, and to publish Events", async () => {
  await until(async () => {
    const { items } = await plane.api.get("/api/v1/namespaces/ml/events");
    return items.some(({ reason }) => reason === "WorkloadSchedulingBlocked");
  });
  const lines = service.stderr.trimEnd().split("\n").map(JSON.parse);
  expect(lines.filter(({ level }) => level !== "info")).toEqual([]);
});

test("the chart grants no write to a workload without enforcement, and with it only where it is asked for", async () => {
  const enforcing = await installChart(plane, { enforce: { enabled: true, namespaces: ["ml"] } });
  const rehearsing = await installChart(plane, { enforce: { enabled: true, dryRun: true } });
  const may = async ({ kubeconfig }, verb, resource, namespace, group = "batch") => {
    const spec = { resourceAttributes: { verb, group, resource, namespace } };
    const client = await ApiClient.connect({ kubeconfig });
    return (await client.create("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", { spec })).status.allowed;
  };
  await until(() => may(enforcing, "patch", "jobs", "ml"));
  expect(await may(enforcing, "patch", "jobs", "rival")).toBe(false);
  expect(await may(enforcing, "delete", "jobs", "ml")).toBe(false);
  expect(await may(enforcing, "get", "secrets", "ml", "")).toBe(false);
  expect(await may(rehearsing, "patch", "jobs", "ml")).toBe(false);
  expect(await may(chart, "patch", "jobs", "ml")).toBe(false);
});

test("a chart for one namespace records that one with rights there only", async () => {
  const narrow = await (await installChart(plane, { namespaces: ["ml"], events: { enabled: false } })).start();
  const { rows } = await until(async () => {
    const list = await narrow.json("/api/workloads", sre);
    return list.rows.length && list;
  });
  expect(await narrow.stop()).toBe(0);
  expect(rows.map(({ name }) => name)).toEqual(["train"]);
  expect(narrow.stderr).not.toMatch(/"level":"(warn|error)"/);
});

test("a token for one namespace sees nothing of another", async () => {
  expect((await service.get("/api/workloads")).status).toBe(401);
  expect((await service.get("/api/workloads", "not-a-token")).status).toBe(401);
  expect(await (await service.get(ledgerPath(train), sre)).text()).toContain("rival/hog-");

  const [hers, his] = [
    collectChanges(await service.get("/api/stream", ada)),
    collectChanges(await service.get("/api/stream", sre)),
  ];
  await until(() => hers.changes.length && his.changes.length);
  await createJob(plane.api, "rival", "hog-two");
  await until(() => his.rows().some(({ name }) => name === "hog-two"));
  await createJob(plane.api, "ml", "tune");
  await until(() => hers.rows().some(({ name }) => name === "tune"));

  const paths = ["/api/workloads", "/api/status", ledgerPath(train), `${ledgerPath(train)}/facts`];
  const answers = await Promise.all(paths.map((path) => service.json(path, ada)));
  expect(answers[0].rows.map(({ name }) => name).sort()).toEqual(["train", "tune"]);
  expect(Object.values(answers[1].open).reduce((sum, count) => sum + count)).toBe(2);
  expect(answers[2].findings.map(({ code }) => code)).toContain("gpus-held-by");
  const { items: events } = await plane.api.get("/api/v1/namespaces/ml/events");
  expect(JSON.stringify([answers, hers.changes, events])).not.toMatch(/hog|rival/);
  expect((await service.get(ledgerPath(hog), ada)).status).toBe(404);
  expect((await service.get("/metrics", ada)).status).toBe(403);
});

test("promtool accepts the metrics, and they hold every series that the rules and the dashboard ask for", async () => {
  const metrics = await (await fetch(`${service.metricsUrl}/metrics`)).text();
  const checked = await support.run(await support.tool("promtool"), ["check", "metrics"], { input: metrics });
  expect(checked).toMatchObject({ status: 0, stderr: "" });
  expect(metrics).toContain('jobclock_surfaced_stalls{cluster="default"} 1\n');

  const values = { monitoring: { prometheusRule: true, dashboard: true } };
  const asked = new Set((await helm(["template", CHART], { values })).match(/\bjobclock_\w+/g));
  expect(asked.size).toBeGreaterThan(8);
  expect([...asked].filter((name) => !new RegExp(`^${name}[ {]`, "m").test(metrics))).toEqual([]);
  expect((await fetch(`${service.metricsUrl}/api/workloads`)).status).toBe(404);
});

test("the API server accepts the chart in a dry run, under the restricted Pod Security level", async () => {
  const labels = { "pod-security.kubernetes.io/warn": "restricted" };
  await plane.api.create("/api/v1/namespaces", { metadata: { name: "strict", labels } });
  const values = {
    ...{ namespaces: ["ml", "rival"], enforce: { enabled: true }, tls: { secretName: "tls" } },
    monitoring: { dashboard: true },
  };
  for (const chosen of [{}, values, { kafka: { log: "kafka://kafka:9092/jobclock", secretName: "kafka" } }]) {
    const input = await helm(["template", "dry", CHART, "--namespace=strict"], { values: chosen });
    const args = ["create", "--dry-run=server", "--validate=strict", "-f", "-", `--cache-dir=${plane.folder}`];
    const env = { KUBECONFIG: plane.kubeconfig };
    const created = await support.run(await support.tool("kubectl"), args, { input, env });
    expect(created).toMatchObject({ status: 0, stderr: "" });
    expect(created.stdout).toContain("statefulset.apps/dry-jobclock created");
  }
});

test("SIGTERM stops it cleanly with a stream open, and a restart goes on with the same stall", async () => {
  const [before] = (await service.json(ledgerPath(train), ada)).stalls;
  const stream = collectChanges(await service.get("/api/stream", ada));
  expect(await service.stop("SIGTERM")).toBe(0);
  await stream.ended;
  expect(service.stderr).toMatch(/"stopped"}\n$/);

  const restartedAtMs = Date.now();
  service = await chart.start();
  await until(async () => (await service.json("/api/status", ada)).clusters[0].vouchedToMs > restartedAtMs);
  const { stalls, seconds } = await service.json(ledgerPath(train), ada);
  expect(stalls).toMatchObject([{ from: before.from, surfacedAt: before.surfacedAt, to: null }]);
  expect(seconds.unknown ?? 0).toBe(0);
});

import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import * as support from "./support/index.ts";
import { installChart } from "./support/service.ts";

const { createJob, createNamespace, createNode, isPlaced, isUnschedulable, jobPath, podOf, startJobclock, until } =
  support;
const GRACE_MS = 10_000;

let plane, api;

beforeAll(async () => {
  plane = await support.startControlPlane();
  api = plane.api;
});

afterAll(() => plane?.stop());

async function eventsOn(namespace, name) {
  const { items } = await api.get(`/api/v1/namespaces/${namespace}/events`);
  return items.filter(({ involvedObject, source }) => involvedObject.name === name && source?.component === "jobclock");
}

const eventOn = (namespace, name, reason) =>
  until(async () => (await eventsOn(namespace, name)).find((event) => event.reason === reason), reason);

/** A Job with no place until `place` is called. */
async function blockedJob(namespace, name, options = {}) {
  const pool = `${namespace}-${name}`;
  const job = await createJob(api, namespace, name, { ...options, pod: { nodeSelector: { pool } } });
  await podOf(api, namespace, name, isUnschedulable);
  async function place() {
    await createNode(api, pool, { labels: { pool } });
    const pod = await podOf(api, namespace, name, isPlaced);
    await support.startPod(api, pod);
    return pod;
  }
  return { uid: job.metadata.uid, place };
}

/** The service with only the chart's rights to pause, in one namespace. */
async function pausingIn(namespace) {
  await createNamespace(api, namespace);
  const chart = await installChart(plane, { namespaces: [namespace], pause: { enabled: true } });
  return { chart, service: await chart.start() };
}

const jobOf = (namespace, name) => api.get(jobPath(namespace, name));
const limitOf = async (namespace, name) => (await jobOf(namespace, name)).spec.activeDeadlineSeconds;
const raised = (namespace, name) => until(async () => (await limitOf(namespace, name)) > 20, "a raise");

async function waitingJob(namespace, name, annotations = {}) {
  const job = await createJob(api, namespace, name, {
    spec: { activeDeadlineSeconds: 20 },
    annotations,
    pod: { nodeSelector: { pool: namespace } },
  });
  await podOf(api, namespace, name, isUnschedulable);
  return job;
}

/** Waits for its own controller to kill it, and gives the instants that the API server has for its start and its end. */
async function killOf(namespace, name) {
  const { reason, lastTransitionTime } = await support.jobCondition(api, namespace, name, "FailureTarget");
  expect(reason).toBe("DeadlineExceeded");
  const { status } = await jobOf(namespace, name);
  return { startMs: Date.parse(status.startTime), killedAtMs: Date.parse(lastTransitionTime) };
}

// These take longest, so they start first.
describe.concurrent("--pause-deadlines", () => {
  test("a Job with 20 s waits 60 s across kill -9 and then runs for 20 s, while its twin dies waiting", async () => {
    const { chart, service: first } = await pausingIn("ml");
    const job = await waitingJob("ml", "train");
    await waitingJob("ml", "twin", { "jobclock.dev/pause-deadline": "false" });
    await raised("ml", "train");
    await first.stop("SIGKILL");
    const service = await chart.start();

    const twin = await killOf("ml", "twin");
    expect(twin.killedAtMs - twin.startMs).toBeLessThanOrEqual(23_000);
    expect(await limitOf("ml", "twin")).toBe(20);

    await sleep(Date.parse(job.metadata.creationTimestamp) + 60_000 - Date.now());
    await createNode(api, "ml", { labels: { pool: "ml" } });
    const { status } = await support.startPod(api, await podOf(api, "ml", "train", isPlaced));
    const { killedAtMs } = await killOf("ml", "train");
    const ranMs = killedAtMs - Date.parse(status.containerStatuses[0].state.running.startedAt);
    expect(Math.abs(ranMs - 20_000)).toBeLessThanOrEqual(3000);

    const ledger = await until(async () => {
      const drawn = await service.json(`/api/workloads/${job.metadata.uid}`, chart.token);
      return drawn.outcome && drawn;
    });
    const native = ledger.clocks.find(({ name }) => name === "activeDeadlineSeconds");
    expect([ledger.outcome.killedBy, native.limitSeconds]).toEqual(["activeDeadlineSeconds", 20]);
    expect(native.pause.givenBackSeconds).toBeGreaterThanOrEqual(57);
    expect(ledger.verdict).toMatch(/Its 20s deadline was paused for .* It would have been killed at .* That was fair/);
    expect(await (await fetch(`${service.metricsUrl}/metrics`)).text()).toMatch(/step="take-back"\} 1\n/);
    expect(await service.stop()).toBe(0);
    expect(service.stderr).not.toMatch(/"level":"(warn|error)"/);
  });

  test("with the service gone for good, the controller still ends the Job", async () => {
    const { service } = await pausingIn("orphans");
    await waitingJob("orphans", "train");
    await raised("orphans", "train");
    await service.stop("SIGKILL");
    const limitSeconds = await limitOf("orphans", "train");
    const { startMs, killedAtMs } = await killOf("orphans", "train");
    expect(Math.abs(killedAtMs - startMs - limitSeconds * 1000)).toBeLessThanOrEqual(3000);
  });

  test("a Job that is suspended past its deadline survives its resume, and has its own limit again", async () => {
    const { service } = await pausingIn("resumed");
    await waitingJob("resumed", "train");
    await api.patch(jobPath("resumed", "train"), { spec: { suspend: true } });
    await sleep(25_000);
    await createNode(api, "resumed", { labels: { pool: "resumed" } });
    await api.patch(jobPath("resumed", "train"), { spec: { suspend: false } });
    await support.startPod(api, await podOf(api, "resumed", "train", isPlaced));
    await until(async () => (await limitOf("resumed", "train")) <= 23, "the lead to be taken back");
    await service.stop();
    expect((await jobOf("resumed", "train")).status.conditions.map(({ type }) => type)).toEqual(["Suspended"]);
  });
});

describe.concurrent("under the chart's own account", () => {
  test("a stall surfaces once and on time across kill -9, and a gated pod never does", async () => {
    await createNamespace(api, "stalls");
    const chart = await installChart(plane, { namespaces: ["stalls"], grace: `${GRACE_MS / 1000}s` });
    let service = await chart.start();
    await createJob(api, "stalls", "gated", { pod: { schedulingGates: [{ name: "example.test/hold" }] } });
    const { uid, place } = await blockedJob("stalls", "train");

    await sleep(GRACE_MS / 3);
    await service.stop("SIGKILL");
    service = await chart.start();
    const surfaced = await eventOn("stalls", "train", "WorkloadSchedulingBlocked");
    const { stalls, seconds } = await service.json(`/api/workloads/${uid}`, chart.token);
    expect(stalls).toHaveLength(1);
    expect(Date.parse(stalls[0].surfacedAt) - Date.parse(stalls[0].from)).toBe(GRACE_MS);
    expect(Date.parse(surfaced.firstTimestamp)).toBeGreaterThanOrEqual(Date.parse(stalls[0].surfacedAt));
    expect(surfaced.message).toMatch(/nodes (are )?available/);
    expect(seconds.unknown ?? 0).toBe(0);

    await sleep(2000);
    await service.stop("SIGKILL");
    service = await chart.start();
    await place();
    await eventOn("stalls", "train", "WorkloadSchedulingResumed");
    expect((await eventsOn("stalls", "train")).map(({ reason, count }) => [reason, count]).sort()).toEqual([
      ["WorkloadSchedulingBlocked", 1],
      ["WorkloadSchedulingResumed", 1],
    ]);
    expect(await eventsOn("stalls", "gated")).toEqual([]);
    expect(await service.stop()).toBe(0);
  });

  test("a 10 s timeout survives 20 s unschedulable, and stops the Job after 10 s of charged time", async () => {
    await createNamespace(api, "fair");
    const chart = await installChart(plane, { namespaces: ["fair"], enforce: { enabled: true } });
    const service = await chart.start();
    const annotations = { "jobclock.dev/timeout": "10s", "jobclock.dev/max-wait": "1m" };
    const { uid, place } = await blockedJob("fair", "train", { annotations });
    await blockedJob("fair", "hopeless", { annotations: { "jobclock.dev/max-wait": "5s" } });
    await blockedJob("fair", "typo", { annotations: { "jobclock.dev/max-wait": "five" } });

    await sleep(20_000);
    expect((await api.get(jobPath("fair", "train"))).spec.activeDeadlineSeconds).toBeUndefined();
    await support.reapPod(api, await place());
    await support.jobCondition(api, "fair", "train", "Failed");

    const ledger = await until(async () => {
      const drawn = await service.json(`/api/workloads/${uid}`, chart.token);
      return drawn.outcome && drawn;
    });
    const fair = ledger.clocks.find(({ name }) => name === "fair");
    expect(ledger.seconds.blocked).toBeGreaterThanOrEqual(19);
    expect(fair.chargedSeconds).toBeGreaterThanOrEqual(10);
    expect(Date.parse(ledger.endedAt)).toBeGreaterThanOrEqual(Date.parse(fair.expiresAt));
    expect(ledger.outcome).toMatchObject({ result: "failed", killedBy: "fair" });
    expect(ledger.findings.map(({ code }) => code)).toEqual(["stopped-by-jobclock"]);

    await support.jobCondition(api, "fair", "hopeless", "Failed");
    expect((await api.get(jobPath("fair", "typo"))).spec.activeDeadlineSeconds).toBeUndefined();
    expect((await eventsOn("fair", "typo")).map(({ message }) => message).join()).toContain("jobclock.dev/max-wait");
    expect(await service.stop()).toBe(0);
    expect(service.stderr).not.toMatch(/"level":"(warn|error)"/);
  });

  test("wait prints each change, and its status tells the endings apart", async () => {
    await createNamespace(api, "ci");
    const wait = (...args) => startJobclock(["wait", "-n", "ci", ...args], { kubeconfig: plane.kubeconfig });
    const [good, bad] = [await blockedJob("ci", "good"), await blockedJob("ci", "bad", { spec: { backoffLimit: 0 } })];

    const impatient = wait("job/good", "--fail-on-stall", "--grace", "2s");
    expect(await impatient.exited).toBe(4);
    expect(impatient.stdout).toMatch(/^ci\/good: blocked, WorkloadSchedulingBlocked.*\bnodes? /m);
    expect(await wait("job/good", "--timeout", "2s").exited).toBe(3);
    expect(await wait("job/missing").exited).toBe(2);

    const waits = [wait("job/good"), wait("jobs.batch/bad")];
    await Promise.all(waits.map((started) => started.says(/blocked/)));
    const pods = [await good.place(), await bad.place()];
    await Promise.all(waits.map((started) => started.says(/running/)));
    await Promise.all(pods.map((pod, exitCode) => support.finishPod(api, pod, exitCode)));
    expect(await Promise.all(waits.map(({ exited }) => exited))).toEqual([0, 1]);
    expect(waits.map(({ stderr }) => stderr)).toEqual(["", ""]);
    expect(await wait("job/good").exited).toBe(0);
  });
});

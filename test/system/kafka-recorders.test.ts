import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { expectSameButForUnknown, recorderOn } from "./recording/recorder.ts";
import { playStory } from "./recording/story.ts";
import * as support from "./support/index.ts";
import { startKafka } from "./support/kafka.ts";
import { installChart, startService } from "./support/service.ts";

const { createJob, createNamespace, createNode, jobPath, podOf, runJobclock, startControlPlane, until } = support;

let plane, kafka;

beforeAll(async () => {
  [plane, kafka] = await Promise.all([startControlPlane(), startKafka()]);
});

afterAll(() => Promise.all([plane?.stop(), kafka?.stop()]));

test("one of two recorders leads, and kill -9 of it and of the broker, and a frozen leader, change no ledger", async () => {
  const { api } = plane;
  await createNamespace(api, "ml");
  const undisturbed = recorderOn(join(plane.folder, "log"), plane.kubeconfig, ["-n", "ml", "--cluster", "eu"]);
  await undisturbed.start();
  const { location } = kafka.newLog();
  const values = { cluster: "eu", namespaces: ["ml"], grace: "1s", kafka: { log: location, recordOnly: true } };
  const chart = await installChart(plane, values);
  const first = chart.start();
  await first.says(/recording ml/);
  const second = chart.start();
  await second.says(/standing by: .* holds the Lease/);
  const engine = await startService(["serve", "--no-watch", "--log", location]);

  const eventsOf = async (reason) =>
    (await api.get("/api/v1/namespaces/ml/events")).items.filter((event) => event.reason === reason);
  let third;
  await playStory(api, "ml", "train", {
    async blocked() {
      await until(async () => (await eventsOf("WorkloadSchedulingBlocked")).length);
      const seenAtMs = Date.now();
      await until(async () => (await engine.json("/api/status")).clusters[0].vouchedToMs > seenAtMs + 1000);
      await first.stop("SIGKILL");
      await second.says(/recording ml/);
      third = chart.start();
    },
    running: () => kafka.kill(),
    async suspended() {
      await kafka.start();
      await second.says(/answers again/);
    },
    async resumed() {
      second.child.kill("SIGSTOP");
      await third.says(/recording ml/);
      second.child.kill("SIGCONT");
      await second.says(/the Lease is lost/);
    },
  });

  const references = await undisturbed.ledgers("ml");
  const served = await until(async () => {
    const ledger = await engine.json(`/api/workloads/${references[0].uid}`);
    return ledger.outcome && ledger;
  });
  expectSameButForUnknown([served], references);
  expect(served.seconds.unknown ?? 0).toBe(0);
  expectSameButForUnknown(
    JSON.parse((await runJobclock(["replay", "--json", "--log", location])).stdout).workloads,
    references,
  );
  expect((await eventsOf("WorkloadSchedulingBlocked")).map(({ count }) => count)).toEqual([1]);

  // A leader that is stopped hands the Lease back.
  expect(await third.stop(), third.stderr).toBe(0);
  await second.says(/recording ml[\s\S]*recording ml/);
  for (const started of [second, engine]) expect(await started.stop(), started.stderr).toBe(0);
  await undisturbed.stop();
});

test("a deadline stays paused when the leader is killed, and the Job then gets all of it", async () => {
  const { api } = plane;
  await createNamespace(api, "paused");
  const { location } = kafka.newLog();
  const values = { namespaces: ["paused"], pause: { enabled: true }, kafka: { log: location, recordOnly: true } };
  const chart = await installChart(plane, values);
  const first = chart.start();
  await first.says(/recording paused/);
  const second = chart.start();
  await second.says(/standing by/);

  const waiting = { spec: { activeDeadlineSeconds: 10 }, pod: { nodeSelector: { pool: "paused" } } };
  const { metadata } = await createJob(api, "paused", "train", waiting);
  await until(async () => (await api.get(jobPath("paused", "train"))).spec.activeDeadlineSeconds > 10, "a raise");
  await first.stop("SIGKILL");
  await second.says(/recording paused/);
  await sleep(Date.parse(metadata.creationTimestamp) + 30_000 - Date.now());
  await createNode(api, "paused", { labels: { pool: "paused" } });
  const { status } = await support.startPod(api, await podOf(api, "paused", "train", ({ spec }) => spec.nodeName));

  const { reason, lastTransitionTime } = await support.jobCondition(api, "paused", "train", "FailureTarget");
  const ranMs = Date.parse(lastTransitionTime) - Date.parse(status.containerStatuses[0].state.running.startedAt);
  expect(reason).toBe("DeadlineExceeded");
  expect(Math.abs(ranMs - 10_000)).toBeLessThanOrEqual(3000);
  expect(await second.stop(), second.stderr).toBe(0);
});

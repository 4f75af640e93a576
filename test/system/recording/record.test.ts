import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  createAccount,
  createJob,
  createNamespace,
  createNode,
  finishPod,
  grant,
  isPlaced,
  isUnschedulable,
  jobCondition,
  jobPath,
  podOf,
  runJobclock,
  startControlPlane,
  startPod,
  until,
} from "../support/index.ts";
import { startFreezer } from "./freezer.ts";
import { expectSameButForUnknown, recorderOn } from "./recorder.ts";
import { playStory, SECRET } from "./story.ts";

let plane: Awaited<ReturnType<typeof startControlPlane>>;
let api: typeof plane.api;
/** Records all namespaces, and is never disturbed. */
let reference: ReturnType<typeof recorderOn>;
const recorders = [];

function newRecorder(name, kubeconfig, args) {
  recorders.push(recorderOn(join(plane.folder, `log-${name}`), kubeconfig, args));
  return recorders.at(-1);
}

async function recordNewNamespace(namespace, kubeconfig = plane.kubeconfig) {
  await createNamespace(api, namespace);
  const recorder = newRecorder(namespace, kubeconfig, ["-n", namespace]);
  await recorder.start();
  return recorder;
}

async function compareAndStop(recorder, namespace) {
  const [ledgers, references] = await Promise.all([recorder.ledgers(namespace), reference.ledgers(namespace)]);
  await recorder.stop();
  expect(references.length).toBeGreaterThan(0);
  expectSameButForUnknown(ledgers, references);
  return ledgers;
}

const gapsOf = async (recorder) => (await recorder.records()).filter(({ type }) => type === "GAP");

beforeAll(async () => {
  plane = await startControlPlane();
  api = plane.api;
  reference = newRecorder("reference", plane.kubeconfig, []);
  await reference.start();
});

afterAll(async () => {
  await Promise.all(recorders.map((recorder) => recorder.process.stop("SIGKILL")));
  await plane?.stop();
});

describe.concurrent("a recorder on a real control plane", () => {
  test("tells the story of a Job that is blocked, placed, suspended and killed, and keeps no secret", async () => {
    await createNamespace(api, "story");
    await playStory(api, "story", "train");
    const [ledger] = await reference.ledgers("story");
    const states = ledger.intervals.map(({ state }) => state).filter((state) => state !== "starting");
    expect(states).toEqual(["blocked", "running", "suspended", "running"]);
    expect(ledger.outcome).toMatchObject({ result: "failed", reason: "DeadlineExceeded" });
    expect(ledger.stalls[0].message).toMatch(/nodes/);
    expect(JSON.stringify(await reference.records())).not.toContain(SECRET);
  });

  test("goes on after the API server has restarted", async () => {
    const spare = await plane.spareApiServer();
    await spare.start();
    const recorder = await recordNewNamespace("restart", spare.kubeconfig);
    await createNode(api, "bystander", { labels: { pool: "bystander" } });
    await createJob(api, "restart", "bystander", { pod: { nodeSelector: { pool: "bystander" } } });
    await startPod(api, await podOf(api, "restart", "bystander", isPlaced));
    await playStory(api, "restart", "train", {
      blocked: () => sleep(1000).then(spare.kill),
      suspended: () => spare.start().then(recorder.caughtUp),
    });
    const [bystander, ledger] = await compareAndStop(recorder, "restart");
    await spare.kill();
    // A new API server's cache starts at the present, so it cannot tell what came before.
    expect(await gapsOf(recorder)).toContainEqual(expect.objectContaining({ groupKind: "/Pod", namespace: "restart" }));
    expect(ledger.seconds.running).toBeGreaterThanOrEqual(2);
    expect([bystander.name, bystander.seconds.unknown ?? 0]).toEqual(["bystander", 0]);
  });

  test("gives up a frozen connection, vouches for nothing meanwhile, and loses nothing", async ({ onTestFinished }) => {
    const freezer = await startFreezer(plane.port);
    onTestFinished(freezer.close);
    const recorder = await recordNewNamespace("frozen", plane.kubeconfigFor({ address: freezer.address }));
    await playStory(api, "frozen", "train", {
      blocked: freezer.freeze,
      async suspended() {
        await recorder.process.says(/no answer from .* silent/);
        const nowMs = Date.now();
        await sleep(1500);
        expect((await recorder.records()).filter(({ atMs }) => atMs >= nowMs)).toEqual([]);
        freezer.thaw();
      },
    });
    const [ledger] = await compareAndStop(recorder, "frozen");
    expect(ledger.seconds.unknown ?? 0).toBe(0);
  });

  test("finds a kind that is installed later, and follows it to a new version", async () => {
    const recorder = await recordNewNamespace("later");
    const definitions = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
    const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
    const version = (name, served) => ({ name, served, storage: served, schema });
    async function expectRecorded(versionName, name) {
      const jobSet = {
        apiVersion: `jobset.x-k8s.io/${versionName}`,
        kind: "JobSet",
        metadata: { name },
        spec: { suspend: true },
      };
      await until(() => api.create(`/apis/${jobSet.apiVersion}/namespaces/later/jobsets`, jobSet));
      await until(async () => (await recorder.records()).some(({ object }) => object?.metadata.name === name));
    }

    await api.create(definitions, {
      metadata: { name: "jobsets.jobset.x-k8s.io", annotations: { "api-approved.kubernetes.io": "unapproved" } },
      spec: {
        group: "jobset.x-k8s.io",
        scope: "Namespaced",
        names: { kind: "JobSet", plural: "jobsets" },
        versions: [version("v1alpha2", true)],
      },
    });
    await expectRecorded("v1alpha2", "first");
    const versions = [version("v1alpha2", false), version("v1", true)];
    await api.patch(`${definitions}/jobsets.jobset.x-k8s.io`, { spec: { versions } });
    await expectRecorded("v1", "second");

    const ledgers = await recorder.ledgers("later");
    await recorder.stop();
    expect(ledgers.map(({ kind, name, state }) => `${kind} ${name} ${state}`)).toEqual([
      "JobSet first suspended",
      "JobSet second suspended",
    ]);
  });

  test("names each missing RBAC rule once, goes on with the rest, and takes up what is granted later", async () => {
    await createNamespace(api, "rights");
    const rule = (group, ...resources) => ({ apiGroups: [group], resources, verbs: ["list", "watch"] });
    const token = await createAccount(
      api,
      "rights",
      "few",
      [rule("", "pods", "events"), rule("batch", "jobs")],
      "rights",
    );
    const recorder = newRecorder("rights", plane.kubeconfigFor({ user: { token } }), ["-n", "rights"]);
    await recorder.start();
    await playStory(api, "rights", "train");
    await grant(api, "rights", "few", [rule("apps", "statefulsets")], "rights");
    await recorder.process.says(/watching statefulsets in rights again/);

    const [ledger] = await compareAndStop(recorder, "rights");
    expect(ledger.seconds.unknown ?? 0).toBe(0);
    const said = (text) => recorder.process.stderr.split("\n").filter((line) => line.includes(text));
    expect(
      said('a Role with the rule {apiGroups: ["batch"], resources: ["cronjobs"], verbs: ["list", "watch"]}'),
    ).toHaveLength(1);
    expect(said('a ClusterRole with the rule {apiGroups: [""], resources: ["nodes"]')).toHaveLength(1);
  });

  test("audit with no file reads the context's namespace, another, all, or one workload", async () => {
    await createNamespace(api, "once");
    await createJob(api, "once", "stuck", { pod: { nodeSelector: { pool: "none" } } });
    const pod = await podOf(api, "once", "stuck", isUnschedulable);
    const kubeconfig = plane.kubeconfigFor({ namespace: "once" });
    async function audit(...args) {
      const { stdout } = await runJobclock(["audit", "--json", ...args], { kubeconfig });
      return JSON.parse(stdout).workloads.map(({ namespace, name, state }) => `${namespace}/${name} ${state}`);
    }
    expect(await audit()).toEqual(["once/stuck blocked"]);
    expect(await audit("-n", "default", "--context", "test")).toEqual([]);
    expect(await audit("-A")).toContain("once/stuck blocked");

    await createJob(api, "once", "other", { pod: { nodeSelector: { pool: "none" } } });
    expect(await audit("job/stuck", "-n", "once")).toEqual(["once/stuck blocked"]);
    expect(await audit(`pod/${pod.metadata.name}`)).toEqual(["once/stuck blocked"]);
    expect(await runJobclock(["audit", "jobs.batch/typo"], { kubeconfig })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no workload with a Job once/typo"),
    });

    const token = await createAccount(api, "once", "none", []);
    const refused = await runJobclock(["audit", "-n", "once"], {
      kubeconfig: plane.kubeconfigFor({ user: { token } }),
    });
    expect(refused).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining('resources: ["pods"]') });
  });

  test("record says at once that its credentials are wrong", async () => {
    const kubeconfig = plane.kubeconfigFor({ user: { token: "wrong" } });
    const { status, stderr } = await runJobclock(["record", "--log", join(plane.folder, "unused")], { kubeconfig });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/^jobclock: .* 401: .*expired\n$/) });
  });
});

test("kill -9 at 50 seeded moments changes no ledger", async () => {
  const recorder = await recordNewNamespace("killed");
  let isKilling = true;
  async function tellStories(name) {
    for (let count = 0; isKilling; count++) await playStory(api, "killed", `${name}-${count}`);
  }
  const stories = Promise.all([tellStories("a"), sleep(1500).then(() => tellStories("b"))]);

  for (const [index, delayMs] of (await fc.sample(fc.noBias(fc.nat(400)), { seed: 5, numRuns: 50 })).entries()) {
    // Most kills count from the first write, so that a slow machine does not put them all into start-up.
    const bytes = recorder.bytes();
    if (index % 5 > 0) await until(() => recorder.bytes() > bytes, "the recorder to write");
    await sleep(delayMs);
    expect(await recorder.process.stop("SIGKILL"), recorder.process.stderr).toBe("SIGKILL");
    recorder.launch();
  }
  isKilling = false;
  await stories;

  const ledgers = await compareAndStop(recorder, "killed");
  expect(ledgers.map(({ seconds }) => seconds.unknown ?? 0)).toEqual(ledgers.map(() => 0));
  expect(await runJobclock(["log", "verify", "--log", recorder.log])).toMatchObject({ status: 0 });
});

test("a compaction forces a list, which logs a gap and what has vanished", async () => {
  // Without its cache, an API server's watches reach back only as far as etcd does.
  const spare = await plane.spareApiServer(["--watch-cache=false"]);
  await spare.start();
  const recorder = await recordNewNamespace("compacted", spare.kubeconfig);
  await createNode(api, "compacted", { labels: { pool: "compacted" } });
  const pods = {};
  for (const name of ["finishes", "vanishes"]) {
    await createJob(api, "compacted", name, { pod: { nodeSelector: { pool: "compacted" } } });
    pods[name] = await podOf(api, "compacted", name, isPlaced);
    await startPod(api, pods[name]);
  }
  await recorder.caughtUp();
  await recorder.stop();

  await sleep(3000);
  await finishPod(api, pods.finishes);
  await jobCondition(api, "compacted", "finishes", "Complete");
  await api.request("DELETE", jobPath("compacted", "vanishes"));
  await until(async () => !(await api.find(jobPath("compacted", "vanishes"))));
  const { resourceVersion: revision } = (await createNamespace(api, "after-compaction")).metadata;
  const compaction = await fetch(`${plane.etcd}/v3/kv/compaction`, {
    method: "POST",
    body: JSON.stringify({ revision }),
  });
  expect(compaction.status).toBe(200);
  await recorder.start();

  const [ledgers, references] = await Promise.all([recorder.ledgers("compacted"), reference.ledgers("compacted")]);
  expectSameButForUnknown([ledgers[0]], [references[0]]);
  expect(ledgers[0].outcome.result).toBe("succeeded");
  expect(ledgers[1].outcome).toMatchObject({ result: "deleted", reason: "Vanished" });
  expect(await gapsOf(recorder)).toContainEqual(expect.objectContaining({ groupKind: "batch/Job" }));
});

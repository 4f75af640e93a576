import { describe, expect, test, vi } from "vitest";
import { condition, ledgersOf, msAt, pod, root, seen, stamp, UID } from "../../../projections/src/testing/index.ts";
import { controlled } from "../testing/controlled.ts";

const parts = { asks: { timeout: "10s" }, spec: { activeDeadlineSeconds: 3600 } };
const enforcing = (records, options) => controlled(records, { enforce: true, ...options });
const running = (options) => enforcing([root(0, parts), pod("a", 0).runs(0)], { events: false, ...options });
const logged = (method) => method.mock.calls.map(([, text]) => text).join("\n");

test("a Job is warned, then failed after its intent is logged, and called stopped once its pod has gone", async () => {
  const a = pod("a", 0);
  const world = await enforcing([root(0, parts), a.runs(0)]);
  await world.at(10.9);
  expect([world.reasons(), world.patches]).toEqual([["FairTimeoutApproaching"], []]);
  await world.at(12);
  await world.start();
  await world.at(14);
  expect(world.trail).toEqual(["publish", "enforce", "patch"]);
  expect(world.patches).toMatchObject([{ metadata: { uid: UID }, spec: { activeDeadlineSeconds: 1 } }]);

  await world.edit({ status: { conditions: [condition("FailureTarget", 14, "DeadlineExceeded")] } });
  await world.at(30);
  expect(world.reasons()).toHaveLength(1);
  await world.see(a.deleted(30));
  await world.at(32);
  expect(world.reasons().slice(1)).toEqual(["FairTimeoutExceeded", "DeadlineVerdict"]);
  for (const ledger of [world.ledger(), ...ledgersOf([{ ...seen(32, world.root), type: "LISTED" }])]) {
    expect(ledger).toMatchObject({ outcome: { killedBy: "fair" }, clocks: [{}, { limitSeconds: 3600 }] });
  }
});

describe("proof", () => {
  test("this machine's clock decides nothing, ahead from the start or after a step", async () => {
    const world = await enforcing([root(0, { asks: { timeout: "5m" } }), pod("a", 0).runs(0)]);
    world.clock.skewMs = 600_000;
    await world.at(100);
    world.clock.skewMs = 3 * 3_600_000;
    await world.at(300);
    expect(world.patches).toEqual([]);
    await world.at(303);
    expect(world.patches).toHaveLength(1);
  });

  test("ticks from a clock that is ahead stop nothing, and that is said", async () => {
    const world = await enforcing([root(0, { asks: { timeout: "5m" } }), pod("a", 0).runs(0)]);
    world.clock.skewMs = world.tickSkewMs = 600_000;
    await world.at(60);
    expect([world.trail, world.doubts()]).toEqual([[], ["stale-view"]]);
    expect(world.logger.warn).toHaveBeenCalledOnce();
  });

  test("a Job that was placed while the watch of pods was frozen is not stopped for max-wait", async () => {
    const a = pod("a", 0);
    const world = await enforcing([root(0, { asks: { "max-wait": "10s" } }), a.blocked(0)]);
    const [late] = world.hide(a.runs(5));
    await world.at(60);
    expect([world.patches, world.doubts()]).toEqual([[], ["view-behind"]]);
    expect(logged(world.logger.warn)).toMatch(/^standing down: no stop of ml\/train, because Pod a has changed[^\n]*$/);
    await world.feed([late]);
    await world.at(200);
    expect(world.patches).toEqual([]);
  });

  test.each([
    ["a pod has gone", (a) => a.deleted(5)],
    ["a pod has come", () => pod("b", 5).blocked(5)],
    ["it has been given more time", () => root(5, { ...parts, asks: { timeout: "1h" } })],
    ["it has finished", () => root(5, { ...parts, status: { conditions: [condition("SuccessCriteriaMet", 5)] } })],
    ["it has been suspended", () => root(5, { ...parts, spec: { suspend: true } })],
  ])("nothing is stopped if, unseen, %s", async (_, change) => {
    const a = pod("a", 0);
    const world = await enforcing([root(0, parts), a.runs(0)]);
    world.hide(change(a));
    await world.at(30);
    expect([world.patches, world.doubts()]).toEqual([[], ["view-behind"]]);
  });

  test("a watch that is only a moment behind is waited for", async () => {
    const world = await running();
    const late = world.hide(pod("b", 5).runs(5));
    await world.at(12);
    await world.feed(late);
    await world.at(13);
    expect([world.patches.length, world.doubts()]).toEqual([1, []]);
  });

  test("another of the same name is left alone", async () => {
    const world = await running();
    world.root.metadata.uid = "another";
    await world.at(30);
    expect(world.trail).toEqual([]);
  });

  const quotaRefusal = seen(1, {
    ...{ apiVersion: "v1", kind: "Event", metadata: { name: "refusal", namespace: "ml", uid: "uid-event" } },
    involvedObject: { apiVersion: "batch/v1", kind: "Job", namespace: "ml", name: "train", uid: UID },
    ...{ type: "Warning", reason: "FailedCreate", firstTimestamp: stamp(1), lastTimestamp: stamp(1) },
    message: 'Error creating: pods "train-x" is forbidden: exceeded quota: gpus',
  });
  const eventGap = (toSeconds) => ({
    ...{ type: "GAP", cluster: "default", groupKind: "/Event", reason: "events could not be watched" },
    ...{ fromMs: msAt(0), atMs: msAt(toSeconds) },
  });

  test.each([
    ["may not be listed", "events-unseen", (_, plural) => (plural === "events" ? 403 : undefined)],
    ["do not reach the log", "view-behind", () => undefined],
  ])("a wait on a quota is not charged as a start while Events %s", async (_, doubt, refuse) => {
    const world = await enforcing([root(0, { ...parts, status: { startTime: undefined } }), root(0, parts)]);
    const metadata = { name: "earlier", namespace: "ml", uid: "uid-earlier" };
    await world.see(seen(0, { ...quotaRefusal.object, metadata, type: "Normal", reason: "Noticed", message: "" }));
    world.hide(quotaRefusal);
    world.refuse = refuse;
    await world.at(50);
    expect([world.patches, world.doubts()]).toEqual([[], [doubt]]);
  });

  test("a start that fell in a gap in Events is not charged, and nothing is stopped while the gap lasts", async () => {
    const world = await enforcing([root(0, parts), eventGap(40)], { events: false });
    await world.at(20);
    await world.see(pod("a", 20).runs(20));
    await world.at(49);
    expect([world.patches, world.doubts()]).toEqual([[], ["events-unseen"]]);
    await world.at(70);
    expect(world.patches).toHaveLength(1);
  });

  test.each([
    ['gang: "True"', { gang: "True" }],
    ["a misspelt annotation", { gnag: "true" }],
  ])("a waiting gang with %s is not stopped", async (_, asks) => {
    const gang = root(0, { asks: { timeout: "10s", ...asks }, spec: { parallelism: 2 } });
    const world = await enforcing([gang, pod("a", 0).runs(0), pod("b", 0).blocked(0)]);
    await world.at(60);
    expect(world.patches).toEqual([]);
    expect(world.reasons()).toEqual(asks.gang ? [] : ["InvalidAnnotation"]);
  });

  test("only a 404 means gone: a failed read is tried again", async () => {
    const world = await running();
    world.refuse = vi.fn().mockReturnValueOnce(500).mockReturnValueOnce(403);
    await world.at(20);
    expect([world.trail, world.doubts()]).toEqual([["enforce", "patch"], ["read-failed"]]);
  });

  test("a proof that has grown old while the intent was logged is got again", async () => {
    const world = await running();
    world.writer.append.mockImplementationOnce(() => world.clock.pause(3000));
    await world.at(15);
    expect([world.writer.append.mock.calls.length, world.patches]).toEqual([2, [expect.anything()]]);
  });

  test("nothing is stopped if the intent cannot be logged", async () => {
    const world = await running();
    world.writer.append.mockRejectedValue(new Error("the disk is full"));
    await world.at(30);
    expect([world.patches, world.logger.error.mock.calls.length]).toEqual([[], 1]);
  });
});

describe("means", () => {
  const JOBSET = { apiVersion: "jobset.x-k8s.io/v1alpha2", kind: "JobSet" };
  const RAY = { apiVersion: "ray.io/v1", kind: "RayJob" };
  const ARGO = { apiVersion: "argoproj.io/v1alpha1", kind: "Workflow" };
  const asks = { "max-wait": "10s" };

  const child = (type, name, owner, body) =>
    seen(0, {
      ...type,
      metadata: { name, namespace: "ml", uid: `uid-${name}`, creationTimestamp: stamp(0), ownerReferences: [owner] },
      ...body,
    });
  const ownedBy = (type, name = "train") => ({ ...type, name, uid: `uid-${name}`, controller: true });
  const admission = (owner) =>
    child({ apiVersion: "kueue.x-k8s.io/v1beta1", kind: "Workload" }, "admission", owner, {
      status: { conditions: [condition("Admitted", 0)] },
    });
  function rayJob(spec) {
    const cluster = { ...RAY, kind: "RayCluster" };
    return [
      root(0, { ...RAY, asks, spec, status: { jobDeploymentStatus: "Initializing" } }),
      child(cluster, "cluster", ownedBy(RAY)),
      pod("cluster-head", 0, ownedBy(cluster, "cluster")).blocked(0),
    ];
  }
  const workflow = () => [root(0, { ...ARGO, asks, status: { phase: "Running" } }), pod("a", 0, ARGO).blocked(0)];

  test.each([
    ["a workflow", workflow(), "leaves its steps running"],
    [
      "one with a Workload for one pod",
      [...workflow(), admission(ownedBy({ apiVersion: "v1", kind: "Pod" }, "a"))],
      "steps",
    ],
    ["a RayJob that keeps its cluster", rayJob({}), "only if shutdownAfterJobFinishes"],
    [
      "a RayJob on a shared cluster",
      rayJob({ shutdownAfterJobFinishes: true, clusterSelector: { a: "b" } }),
      "Selector",
    ],
  ])("%s only gets an Event", async (_, records, words) => {
    const world = await enforcing(records);
    await world.at(60);
    expect(world.patches).toEqual([]);
    expect(world.messageOf("MaxWaitExceeded")).toMatch(new RegExp(`cannot stop it, because .*${words}`));
    expect(world.trail.filter((did) => did === "withhold")).toHaveLength(1);
  });

  test.each([
    ["a RayJob that KubeRay can suspend", rayJob({ shutdownAfterJobFinishes: true }), "rayjobs", { suspend: true }],
    ["what Kueue admitted", [...rayJob({}), admission(ownedBy(RAY))], "workloads", { active: false }],
  ])("%s is stopped by one write", async (_, records, plural, spec) => {
    const world = await enforcing(records);
    await world.at(60);
    expect(world.patches).toMatchObject([{ plural, spec }]);
  });

  test("a pod with no owner only gets an Event", async () => {
    const { object } = pod("train", 0).blocked(0);
    const annotations = { "jobclock.dev/max-wait": "10s" };
    const world = await enforcing([
      seen(0, { ...object, metadata: { ...object.metadata, ownerReferences: [], annotations } }),
    ]);
    await world.at(20);
    expect([world.patches, world.messageOf("MaxWaitExceeded")]).toEqual([
      [],
      expect.stringContaining("cannot be suspended"),
    ]);
  });

  test("a suspension is no stop while the pods stay", async () => {
    const a = pod("a", 0, JOBSET);
    const world = await enforcing([root(0, { ...JOBSET, asks: { timeout: "10s" } }), a.runs(0)]);
    await world.at(700);
    expect(world.reasons()).toEqual(["FairTimeoutApproaching", "StopIneffective"]);
    expect([world.ledger().findings, logged(world.logger.info)]).toEqual([[], "asked ml/train to stop"]);
    await world.see(a.deleted(700));
    await world.at(702);
    expect(world.messageOf("FairTimeoutExceeded")).toContain("so jobclock suspended it");
    expect(world.counters.stopped.mock.calls).toEqual([["default", "fair"]]);
  });

  test("an operator that does not know the field is not asked again and again", async () => {
    const world = await enforcing([root(0, { ...JOBSET, asks }), pod("a", 0, JOBSET).blocked(0)]);
    world.refuse = (method) => (method === "PATCH" ? 422 : undefined);
    await world.at(200);
    expect(world.trail.filter((did) => did !== "publish")).toEqual(["enforce", "withhold"]);
    expect(world.messageOf("MaxWaitExceeded")).toContain("does not accept a change to spec.suspend");
  });
});

describe("a Namespace's limit", () => {
  const home = (seconds, timeout) =>
    seen(seconds, {
      ...{ apiVersion: "v1", kind: "Namespace" },
      metadata: { name: "ml", uid: "uid-ml", annotations: { "jobclock.dev/timeout": timeout } },
    });
  const inheriting = (options) => enforcing([home(-60, "10s"), root(0), pod("a", 0).runs(0)], options);

  test.each([false, true])("stops a Job if --enforce-inherited is given: %s", async (enforceInherited) => {
    const world = await inheriting({ enforceInherited });
    await world.at(30);
    expect(world.patches).toHaveLength(Number(enforceInherited));
    expect(world.messageOf("FairTimeoutApproaching")?.includes("(from Namespace ml)") ?? false).toBe(enforceInherited);
  });

  test("stops nothing once it has been raised, be that unseen", async () => {
    const world = await inheriting({ enforceInherited: true });
    world.hide(home(5, "1h"));
    await world.at(30);
    expect([world.patches, world.doubts()]).toEqual([[], ["view-behind"]]);
  });
});

describe("bounds", () => {
  test.each([
    ["without --enforce", { enforce: false }],
    ["outside the namespace list", { enforceNamespace: ["other"] }],
    ["after the Lease is lost", { mayAct: () => false }],
  ])("nothing is written %s", async (_, options) => {
    const world = await running(options);
    await world.at(60);
    expect(world.trail).toEqual([]);
  });

  test("--timeout is never enforced", async () => {
    const world = await running({ policy: { timeoutSeconds: 2 } });
    await world.at(10);
    expect(world.trail).toEqual([]);
  });

  test("a dry run says so once, also across a restart, and stops nothing", async () => {
    const world = await running({ enforceDryRun: true, events: true });
    await world.at(15);
    await world.start();
    await world.at(30);
    expect([world.trail, world.reasons()]).toEqual([["withhold", "publish"], ["EnforcementDryRun"]]);
    expect(world.logger.info).toHaveBeenCalledOnce();
  });

  test("the rate limit holds further stops back for a minute, and a refused write does not use it up", async () => {
    const world = await running({ enforceRate: 1 });
    const second = { name: "second", uid: "uid-second" };
    const { object } = root(0, parts);
    await world.see(seen(0, { ...object, metadata: { ...object.metadata, ...second } }), pod("b", 0, second).runs(0));
    world.refuse = (method) => (method === "PATCH" ? 403 : undefined);
    await world.at(12);
    world.refuse = () => undefined;
    await world.at(70);
    expect(world.patches).toHaveLength(1);
    expect(logged(world.logger.warn)).toContain("--enforce-rate is reached");
    await world.at(80);
    expect(world.patches).toHaveLength(2);
  });
});

import { verdictOf } from "@jobclock/projections";
import { describe, expect, test } from "vitest";
import { condition, msAt, pod, root, seen, stamp, UID } from "../../../projections/src/testing/index.ts";
import { controlled } from "../testing/controlled.ts";

const limitOf = (world) => world.root.spec.activeDeadlineSeconds;
const written = (world) => world.patches.map(({ spec }) => spec.activeDeadlineSeconds);

/** A Job that has no place from its first instant. `place` gives it one, now. */
async function waiting({ limit = 20, asks, ...options } = {}) {
  const a = pod("a", 0);
  const records = [root(0, { asks, spec: { activeDeadlineSeconds: limit } }), a.blocked(0)];
  const world = await controlled(records, { pauseDeadlines: true, ...options });
  return Object.assign(world, { a, place: () => world.see(a.runs(world.seconds)) });
}

/** The least time that the deadline had left just before each write. */
const leastMargin = (world, limit) =>
  Math.min(...world.patches.map(({ seconds }, at) => ([limit, ...written(world)][at] ?? 0) - seconds));

test("a 20 s deadline outlasts a wait of 60 s and a restart, and settles on 80 s", async () => {
  const world = await waiting();
  await world.at(30);
  await world.start();
  await world.at(60);
  await world.place();
  await world.at(75);
  expect(written(world)).toEqual([81, expect.any(Number), 80]);
  expect(world.root.metadata.annotations["jobclock.dev/paused.activeDeadlineSeconds"]).toMatch(
    /^original=20 written=80 waited=60 at=/,
  );
  expect(world.trail.slice(0, 2)).toEqual(["pause", "patch"]);

  await world.edit({ status: { conditions: [condition("Complete", 75)] } });
  await world.at(77);
  expect(world.reasons()).toEqual(["DeadlinePaused", "DeadlineVerdict"]);
  expect(verdictOf(world.ledger())).toContain(
    `Its 20s deadline was paused for 1m. It would have been killed at ${stamp(20)}, and it succeeded.`,
  );
  expect(world.counters.movedDeadline.mock.calls.map(([, ...rest]) => rest.join())).toEqual([
    "extend,true",
    "extend,false",
    "take-back,false",
  ]);
});

test.each([20, 600])("a wait of two hours on a limit of %i s takes few writes, each well ahead", async (limit) => {
  const world = await waiting({ limit });
  await world.at(7200);
  expect(world.patches.length).toBeLessThanOrEqual(12);
  expect(leastMargin(world, limit)).toBeGreaterThanOrEqual(18);
  expect(limitOf(world)).toBeGreaterThan(7200 + limit);
  expect(world.reasons()).not.toContain("DeadlineAtRisk");
});

test.each([
  [2, []],
  [40, [3640]],
])("a wait of %i s under a long deadline is settled once it is over, if it is worth a write", async (wait, writes) => {
  const world = await waiting({ limit: 3600 });
  await world.at(wait);
  await world.place();
  await world.at(100);
  expect(written(world)).toEqual(writes);
});

test("a blocked pod's replacement does not end the wait", async () => {
  const world = await waiting();
  await world.at(10);
  await world.see(world.a.deleted(10));
  await world.at(14);
  await world.see(pod("b", 14).blocked(14));
  await world.at(30);
  expect(written(world)).toEqual([81]);
});

test("a suspended Job is kept ahead of its resume, and then has its own limit again", async () => {
  const a = pod("a", 0);
  const world = await controlled([root(0, { spec: { activeDeadlineSeconds: 20 } }), a.runs(0)], {
    pauseDeadlines: true,
  });
  await world.at(5);
  await world.edit({ spec: { suspend: true }, status: { conditions: [condition("Suspended", 5)] } });
  await world.see(a.deleted(5));
  await world.at(300);
  expect(limitOf(world)).toBeGreaterThan(330);
  const status = { startTime: stamp(300), conditions: [condition("Suspended", 300, "JobResumed", "False")] };
  await world.edit({ spec: { suspend: false }, status });
  await world.see(pod("b", 300).runs(300));
  await world.at(305);
  expect([limitOf(world), world.reasons()]).toEqual([20, ["DeadlinePaused"]]);
});

test("a controller that sleeps through the raised deadline is woken once", async () => {
  const world = await waiting();
  await world.at(10);
  await world.place();
  await world.at(120);
  expect(written(world)).toEqual([81, 30, 30]);
});

test("a deadline in milliseconds is raised from its default", async () => {
  const type = { apiVersion: "spark.apache.org/v1", kind: "SparkApplication" };
  const status = { currentState: { currentStateSummary: "DriverRequested", lastTransitionTime: stamp(0) } };
  const driver = pod("train-driver", 0, type).blocked(0);
  driver.object.metadata.labels = { "spark-role": "driver" };
  const world = await controlled([root(0, { ...type, status }), driver], { pauseDeadlines: true });
  await world.at(400);
  expect(world.root.spec.applicationTolerations.applicationTimeoutConfig.driverStartTimeoutMillis).toBeGreaterThan(
    700e3,
  );
  expect(world.ledger().clocks[1]).toMatchObject({ limitSeconds: 300, pause: { givenBackSeconds: 400 } });
});

test("a wait on the workload's own side is paused too, with a warning at once", async () => {
  const world = await controlled([root(0, { spec: { activeDeadlineSeconds: 20 } })], { pauseDeadlines: true });
  await world.see(
    seen(0, {
      ...{ apiVersion: "v1", kind: "Event", metadata: { name: "refusal", namespace: "ml", uid: "uid-event" } },
      involvedObject: { apiVersion: "batch/v1", kind: "Job", namespace: "ml", name: "train", uid: UID },
      ...{ type: "Warning", reason: "FailedCreate", firstTimestamp: stamp(0), lastTimestamp: stamp(0) },
      message:
        'Error creating: pods "train-" is forbidden: error looking up service account ml/trainer: serviceaccount "trainer" not found',
    }),
  );
  await world.at(3);
  expect(written(world)).toEqual([81]);
  expect(world.messageOf("WaitingMayNotHelp")).toMatch(/paused, for at most 24h, but waiting may not help.*trainer/);
});

test.each([
  ["has no deadline of its own", undefined],
  ["has the same deadline", 20],
])("each Job of a JobSet that %s is paused by itself", async (_, activeDeadlineSeconds) => {
  const type = { apiVersion: "jobset.x-k8s.io/v1alpha2", kind: "JobSet" };
  const ownerReferences = [{ ...type, name: "train", uid: UID, controller: true }];
  const parts = ["x", "y"].map((name) => {
    const { object } = root(0, { spec: { activeDeadlineSeconds: 20 } });
    const identity = { name, uid: `uid-job-${name}` };
    const job = seen(0, { ...object, metadata: { ...object.metadata, ...identity, ownerReferences } });
    job.object.metadata.labels = { "jobset.sigs.k8s.io/replicatedjob-name": name };
    return { job, member: pod(`${name}-0`, 0, identity) };
  });
  const records = parts.flatMap(({ job, member }) => [job, member.blocked(0)]);
  const world = await controlled([root(0, { ...type, spec: { activeDeadlineSeconds } }), ...records], {
    pauseDeadlines: true,
  });
  const limits = () =>
    ["jobsets/train", "jobs/x", "jobs/y"].map((key) => world.live.get(key).spec.activeDeadlineSeconds);
  await world.at(2);
  expect(limits()).toEqual([activeDeadlineSeconds && 81, 81, 81]);
  await world.at(60);
  await world.see(...parts.map(({ member }) => member.runs(60)));
  await world.at(65);
  expect(limits()).toEqual([activeDeadlineSeconds && 80, 80, 80]);
  await world.edit({ status: { conditions: [condition("Completed", 65)] } });
  await world.at(67);
  expect(world.reasons()).toEqual(["DeadlinePaused", "DeadlineVerdict"]);
  expect(world.messageOf("DeadlineVerdict").match(/Its 20s deadline was paused for 1m\./g)).toHaveLength(1);
  expect(world.counters.movedDeadline.mock.calls.filter(([, , isFirst]) => isFirst)).toHaveLength(1);
});

test("unknown time is not given back by the next raise, and what is left of the lead takes few writes", async () => {
  const world = await waiting();
  await world.at(10);
  await world.see(world.a.deleted(10));
  await world.at(45);
  await world.feed([{ type: "GAP", cluster: "default", fromMs: msAt(10), atMs: msAt(45), reason: "lost" }]);
  await world.see(pod("b", 45).blocked(45));
  await world.at(200);
  const raises = world.patches.slice(1);
  expect(raises.length).toBeGreaterThan(0);
  expect(raises.length).toBeLessThanOrEqual(5);
  for (const { seconds, spec } of raises) {
    const waited = Math.ceil(seconds) - 35;
    expect(spec.activeDeadlineSeconds).toBeLessThanOrEqual(20 + waited + Math.max(60, waited));
  }
  expect(leastMargin(world, 20)).toBeGreaterThanOrEqual(15);
});

describe("lowering", () => {
  test.each([
    ["of pods", "/Pod"],
    ["of Events", "/Event"],
  ])("does not happen after a gap in the watch %s", async (_, groupKind) => {
    const world = await waiting();
    await world.at(10);
    await world.feed([{ type: "GAP", cluster: "default", fromMs: msAt(5), atMs: msAt(6), reason: "lost", groupKind }]);
    await world.place();
    await world.at(70);
    expect(written(world)).toEqual([81]);
  });

  test("does not happen to a time that has passed, and what has used its time up gets no more", async () => {
    const world = await waiting();
    await world.at(10);
    await world.stop();
    await world.place();
    await world.at(40);
    await world.start();
    await world.at(50);
    await world.see(world.a.deleted(50), pod("b", 50).blocked(50));
    await world.at(80);
    expect(written(world)).toEqual([81]);
  });

  test("does not happen while the watch is behind", async () => {
    const world = await waiting();
    await world.at(10);
    await world.place();
    world.hide(world.a.deleted(10), pod("b", 10).blocked(10));
    await world.at(25);
    expect([written(world), world.doubts()]).toEqual([[81], ["view-behind"]]);
  });

  test("never goes below what someone else has set, which is then paused in its turn", async () => {
    const world = await waiting();
    await world.at(10);
    await world.edit({ spec: { activeDeadlineSeconds: 500 } });
    await world.at(40);
    await world.place();
    await world.at(60);
    expect(written(world)).toEqual([81, 530]);
  });
});

describe("others who write", () => {
  test("the old value that is put back is raised once more, never paid twice, and then left", async () => {
    const world = await waiting({ limit: 100 });
    const putBack = () => world.see(root(world.seconds, { spec: { activeDeadlineSeconds: 100 } }));
    await world.at(30);
    await putBack();
    await world.at(35);
    expect(written(world)).toEqual([185, expect.closeTo(191, -0.5)]);
    await putBack();
    await world.at(90);
    expect(limitOf(world)).toBe(100);
    expect(world.messageOf("DeadlineAtRisk")).toContain(
      "cannot pause it, because something keeps putting the old value",
    );
  });

  test("a deadline that a person has set below the original stays there", async () => {
    const world = await waiting();
    await world.at(5);
    await world.edit({ spec: { activeDeadlineSeconds: 19 } });
    await world.at(18);
    expect(limitOf(world)).toBe(19);
  });

  test("what --enforce has stopped is not given more time, and shows its own limit", async () => {
    const world = await waiting({ enforce: true, asks: { "max-wait": "10s" } });
    await world.at(60);
    expect(written(world)).toEqual([81, 1]);
    expect(world.ledger().clocks.at(-1).limitSeconds).toBe(20);
  });

  test("a leader with an empty log takes the original from the object", async () => {
    const first = await waiting();
    await first.at(10);
    await first.stop();
    const second = await controlled([], { pauseDeadlines: true });
    await second.at(10);
    await second.see({ ...seen(10, first.root), type: "LISTED" }, { ...first.a.blocked(10), type: "LISTED" });
    await second.at(30);
    await second.see(first.a.runs(30));
    await second.at(35);
    expect(written(second)).toEqual([50]);
  });
});

describe("bounds", () => {
  test("--max-pause bounds what it gets, and its owner hears so", async () => {
    const world = await waiting({ maxPause: 100 });
    await world.at(119);
    expect(limitOf(world)).toBe(120);
    expect(world.messageOf("DeadlineAtRisk")).toContain("the 1m40s that --max-pause allows");
  });

  test.each([
    ["it opts out", { asks: { "pause-deadline": "false" } }, "because jobclock.dev/pause-deadline opts it out."],
    ["it is outside the namespace list", { pauseNamespace: ["other"] }, "in 10s."],
    ["it is a dry run", { pauseDryRun: true }, "Without the dry run, jobclock would have paused it."],
  ])("nothing is written if %s", async (_, options, words) => {
    const world = await waiting(options);
    await world.at(19);
    expect(world.patches).toEqual([]);
    expect(world.messageOf("DeadlineAtRisk").endsWith(words)).toBe(true);
    expect(world.reasons().includes("PauseDryRun")).toBe(Boolean(options.pauseDryRun));
  });

  test("opting out later takes the lead back", async () => {
    const world = await waiting();
    await world.at(10);
    await world.edit({ metadata: { annotations: { "jobclock.dev/pause-deadline": "false" } } });
    await world.at(29);
    expect(written(world)).toEqual([81, expect.closeTo(31, -0.5)]);
  });

  test("a kind whose deadline cannot be raised is told why", async () => {
    const type = { apiVersion: "argoproj.io/v1alpha1", kind: "Workflow" };
    const parts = { ...type, spec: { activeDeadlineSeconds: 20 }, status: { phase: "Running", startedAt: stamp(0) } };
    const world = await controlled([root(0, parts), pod("a", 0, type).blocked(0)], { pauseDeadlines: true });
    await world.at(15);
    expect(world.patches).toEqual([]);
    expect(world.messageOf("DeadlineAtRisk")).toContain("because Argo copies it into each pod");
  });

  test("where the write is refused, the owner is still warned of the kill", async () => {
    const world = await waiting();
    world.refuse = (method, plural) => (method === "PATCH" && plural === "jobs" ? 403 : undefined);
    await world.at(15);
    expect(world.messageOf("DeadlineAtRisk")).toContain("has not been able to pause it");
    expect(world.logger.error).toHaveBeenCalledOnce();
  });

  test("--pause-rate holds writes back", async () => {
    const world = await waiting({ pauseRate: 1 });
    await world.at(60);
    expect(world.patches).toHaveLength(1);
    await world.at(65);
    expect(world.patches).toHaveLength(2);
  });
});

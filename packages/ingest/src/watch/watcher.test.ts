import { describe, expect, test } from "vitest";
import { Rig, recording } from "./testing/rig.ts";

const DAY_MS = 86_400_000;

const lagOf = (rig) => rig.clock.nowMs - rig.vouchedToMs;

test("a quiet cluster is vouched for within three seconds, with no gap and no blind spot", async () => {
  const { rig, job } = await recording();
  for (let step = 0; step < 400; step++) {
    await rig.pass(0.3);
    expect(lagOf(rig)).toBeLessThan(3000);
    expect(rig.spots).toEqual([]);
  }
  expect([rig.gaps, rig.said, rig.statesOf(job)]).toEqual([[], [], ["blocked"]]);
});

test("it stops with a tick that covers its last record", async () => {
  const rig = new Rig();
  rig.start({ pace: { drainMs: 3500 } });
  await rig.pass(5);
  rig.addBlockedJob("last");
  await rig.pass(0.1);
  await rig.stop();
  expect(rig.vouchedToMs).toBeGreaterThanOrEqual(rig.records.findLast(({ object }) => object).atMs);
});

test("a quiet watch of Events keeps up with the cluster's version, though it gets no bookmarks", async () => {
  const { rig } = await recording();
  rig.store.version += 1000;
  await rig.pass(15);
  await rig.stop();
  expect(rig.versions["/Event"].split(" ")[1]).toBe(String(rig.store.version));
});

describe("time", () => {
  test.each([600_000, -600_000, 365 * DAY_MS])("a machine that is off by %d ms logs the server's", async (skewMs) => {
    const rig = new Rig();
    rig.clock.skewMs = skewMs;
    const startMs = rig.clock.nowMs;
    rig.addBlockedJob("train");
    rig.start();
    await rig.pass(20);
    expect(rig.records.filter(({ atMs }) => atMs < startMs - 1000 || atMs > rig.clock.nowMs)).toEqual([]);
    expect(lagOf(rig)).toBeLessThan(4000);
  });

  test("a step of the machine's clock, forth and back, changes nothing", async () => {
    const { rig, job } = await recording();
    for (const skewMs of [DAY_MS, 0, -DAY_MS]) {
      rig.clock.skewMs = skewMs;
      await rig.pass(5);
      expect(Math.abs(lagOf(rig))).toBeLessThan(3000);
    }
    expect([rig.gaps, rig.statesOf(job)]).toEqual([[], ["blocked"]]);
  });

  test.each(["its resume state too", "only its ticks"])("a log with the future in %s ticks again", async (where) => {
    const { rig, job, pod } = await recording();
    await rig.stop();
    const futureMs = rig.clock.nowMs + DAY_MS;
    rig.log({ type: "TICK", cluster: "default", fromMs: rig.vouchedToMs, atMs: futureMs });
    if (where !== "only its ticks") {
      for (const key in rig.versions) rig.versions[key] = rig.versions[key].replace(/^\d{13}/, futureMs);
    }
    await rig.pass(20);
    rig.start();
    await rig.pass(5);
    rig.run(pod);
    await rig.pass(5);
    expect(lagOf(rig)).toBeGreaterThanOrEqual(0);
    expect(lagOf(rig)).toBeLessThan(3000);
    expect(rig.statesOf(job)).toEqual(["blocked", "running"]);
    expect(rig.said).toEqual([expect.stringContaining("from a clock that was ahead")]);
  });

  test("a jump of the server's clock is not charged, and is withdrawn when the clock is set back", async () => {
    const { rig, job, pod } = await recording();
    rig.run(pod);
    await rig.pass(5);
    rig.server.aheadMs = DAY_MS;
    await rig.pass(8);
    expect(rig.ledgerOf(job).totalsMs.running).toBeLessThan(20_000);
    rig.server.aheadMs = 0;
    await rig.pass(8);
    expect(lagOf(rig)).toBeGreaterThanOrEqual(0);
    expect(lagOf(rig)).toBeLessThan(4000);
    expect(rig.statesOf(job).at(-1)).toBe("running");
  });
});

describe("a tick vouches only for what was seen", () => {
  test.each([
    ["pods", "/Pod"],
    ["jobs", "batch/Job"],
    ["events", "/Event"],
  ])("a frozen watch of %s stops the ticks, and is a blind spot within 10 s", async (plural, groupKind) => {
    const { rig, job, pod } = await recording();
    const frozenAtMs = rig.clock.nowMs;
    rig.server.freeze(plural);
    await rig.pass(2);
    rig.run(pod);
    await rig.pass(7);
    expect(rig.vouchedToMs).toBeLessThanOrEqual(frozenAtMs);
    expect(rig.spots).toEqual([{ why: "silent", groupKind }]);
    expect(rig.records.at(-1)).toMatchObject({ type: "TICK", blind: { spots: rig.spots } });

    rig.server.thaw(plural);
    await rig.pass(10);
    expect([rig.spots, rig.gaps, rig.statesOf(job)]).toEqual([[], [], ["blocked", "running"]]);
  });

  test.each([0, 1, 2, 3, 4])("a watch of nodes that freezes %i s in is a blind spot within 10 s", async (seconds) => {
    const { rig } = await recording();
    await rig.pass(seconds);
    rig.server.freeze("nodes");
    rig.store.create({ apiVersion: "v1", kind: "Node", metadata: { name: "a" } });
    await rig.pass(10);
    expect(rig.spots).toEqual([{ why: "silent", groupKind: "/Node" }]);
    expect(lagOf(rig)).toBeLessThan(3000);
  });

  test("a deletion that waited in a frozen watch is not dated by its arrival", async () => {
    const { rig, job } = await recording();
    rig.server.freeze("jobs");
    await rig.pass(7);
    const deletedAtMs = rig.clock.nowMs;
    rig.store.delete(job);
    await rig.pass(2.5);
    rig.server.thaw("jobs");
    await rig.pass(10);
    expect(rig.records.filter(({ type }) => type === "DELETED")).toEqual([]);
    expect(rig.gaps).toMatchObject([{ uids: [job.metadata.uid] }]);
    expect(rig.gaps[0].fromMs).toBeLessThanOrEqual(deletedAtMs);
  });

  test("a watch that stays frozen becomes a gap from its last proof, and the other kinds go on", async () => {
    const { rig, job, pod } = await recording();
    const frozenAtMs = rig.clock.nowMs;
    rig.server.freeze("pods");
    rig.run(pod);
    await rig.pass(40);
    expect(lagOf(rig)).toBeLessThan(3000);
    expect(rig.gaps.at(-1)).toMatchObject({ groupKind: "/Pod", atMs: rig.vouchedToMs });
    expect(rig.gaps.at(-1).fromMs).toBeLessThanOrEqual(frozenAtMs);
    expect(rig.statesOf(job)).toEqual(["blocked", "unknown"]);
  });

  test("a kind that had no objects is waited for once a pod names it as its owner", async () => {
    const rig = new Rig();
    rig.start();
    await rig.pass(5);
    rig.server.freeze("jobs");
    const createdAtMs = rig.clock.nowMs;
    rig.addBlockedJob("train");
    await rig.pass(9);
    expect(rig.vouchedToMs).toBeLessThanOrEqual(createdAtMs);
    expect(rig.spots).toMatchObject([{ groupKind: "batch/Job" }]);
  });

  test("without the right to watch Events, the log has a gap of Events, and the rule is named once", async () => {
    const rig = new Rig();
    rig.server.forbidden.add("events").add("nodes");
    const startMs = rig.clock.nowMs;
    rig.start();
    await rig.pass(30);
    expect(new Set(rig.gaps.map(({ groupKind }) => groupKind))).toEqual(new Set(["/Event"]));
    expect(rig.gaps.at(-1).atMs).toBe(rig.vouchedToMs);
    expect(rig.gaps.at(-1).fromMs - startMs).toBeLessThan(100);
    expect(rig.spots.map(({ why, groupKind }) => `${groupKind} ${why}`)).toEqual([
      "/Node forbidden",
      "/Event forbidden",
    ]);
    expect(rig.said.filter((text) => text.includes('resources: ["events"]'))).toHaveLength(1);
  });

  test("while Events are unseen, even a short wait for a pod is not called a start", async () => {
    const rig = new Rig();
    rig.server.forbidden.add("events");
    rig.start();
    await rig.pass(5);
    const job = rig.addJob("train");
    await rig.pass(4);
    rig.addBlockedPod(job);
    await rig.pass(5);
    expect(rig.statesOf(job)).toEqual(["unknown", "blocked"]);
  });

  test.each([
    [401, "unauthorized"],
    [429, "unreachable"],
    [503, "unreachable"],
    [0, "unreachable"],
  ])("while every request gets %d the log says %s, and afterwards nothing is lost", async (code, why) => {
    const { rig, job, pod } = await recording();
    rig.server.failWith = code;
    await rig.pass(7);
    expect(rig.records.at(-1).blind.spots).toEqual([{ why }]);
    rig.run(pod);
    await rig.pass(60);
    expect(lagOf(rig)).toBeGreaterThan(60_000);
    rig.server.failWith = undefined;
    await rig.pass(6);
    expect([rig.spots, rig.gaps, rig.statesOf(job)]).toEqual([[], [], ["blocked", "running"]]);
  });

  test("a full disk is a blind spot, and loses nothing", async () => {
    const { rig, job, pod } = await recording();
    rig.isFull = true;
    rig.run(pod);
    await rig.pass(5);
    expect(rig.spots).toEqual([{ why: "log-refuses" }]);
    rig.isFull = false;
    await rig.pass(10);
    expect([rig.spots, rig.gaps, rig.statesOf(job)]).toEqual([[], [], ["blocked", "running"]]);
  });
});

describe("restarts do not change the account", () => {
  test.each(["resumes", "has to list"])("a Job deleted meanwhile puts no other in doubt, if it %s", async (how) => {
    const { rig, job, pod } = await recording();
    const waiting = rig.addBlockedJob("waiting");
    const deleted = rig.addBlockedJob("deleted");
    rig.run(pod);
    await rig.pass(5);
    await rig.stop();
    await rig.pass(6);
    rig.store.delete(deleted.job);
    rig.store.delete(deleted.pod);
    if (how === "has to list") rig.server.expireVersions();
    await rig.pass(6);
    rig.start();
    await rig.pass(10);

    expect([rig.statesOf(job), rig.statesOf(waiting.job)]).toEqual([["blocked", "running"], ["blocked"]]);
    expect(rig.ledgerOf(deleted.job).outcome).toMatchObject({ result: "deleted", reason: "Vanished" });
    expect(rig.statesOf(deleted.job).at(-1)).toBe("unknown");
  });

  test("a restart of the API server leaves a gap only for the objects that changed", async () => {
    const { rig, job } = await recording();
    const other = rig.addBlockedJob("other");
    await rig.pass(5);
    rig.server.failWith = 0;
    rig.server.dropConnections();
    await rig.pass(20);
    rig.run(other.pod);
    rig.server.expireVersions();
    rig.server.failWith = undefined;
    await rig.pass(15);
    expect(rig.gaps).toMatchObject([{ groupKind: "/Pod", uids: [other.pod.metadata.uid] }]);
    expect(rig.statesOf(job)).toEqual(["blocked"]);
    expect(lagOf(rig)).toBeLessThan(3000);
  });

  test("a Job that came and went unseen, and left only an Event, is not blocked from then on", async () => {
    const rig = new Rig();
    const { timestamp } = rig.store;
    rig.store.create({
      apiVersion: "v1",
      kind: "Event",
      metadata: { name: "gone.1", namespace: "ml" },
      involvedObject: { apiVersion: "batch/v1", kind: "Job", namespace: "ml", name: "gone", uid: "gone" },
      ...{ reason: "FailedCreate", message: "exceeded quota: gpus", firstTimestamp: timestamp },
    });
    await rig.pass(60);
    rig.start();
    await rig.pass(30);
    expect(rig.ledgerOf({ metadata: { uid: "gone" } }).totalsMs.blocked).toBe(0);
  });

  test("after a restore of etcd, versions prove nothing and the gap is for every object", async () => {
    const { rig } = await recording();
    await rig.stop();
    rig.store.version = 2;
    await rig.pass(5);
    rig.start();
    await rig.pass(5);
    expect(rig.gaps.find(({ groupKind }) => groupKind === "/Pod")).not.toHaveProperty("uids");
  });

  test("a change that waited at the server is dated by the server's note of it", async () => {
    const { rig, job } = await recording();
    await rig.stop();
    await rig.pass(10);
    const { timestamp } = rig.store;
    rig.store.patch(job, { spec: { suspend: true } });
    await rig.pass(30);
    rig.start();
    await rig.pass(5);
    expect(rig.ledgerOf(job).intervals.at(-1)).toMatchObject({ state: "suspended", fromMs: Date.parse(timestamp) });
  });

  test("a namespace that is no longer watched is a gap", async () => {
    const { rig, job } = await recording();
    await rig.stop();
    rig.start({ namespaces: ["other"] });
    await rig.pass(10);
    expect(rig.statesOf(job)).toEqual(["blocked", "unknown"]);
  });
});

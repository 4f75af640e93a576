import { setTimeout as sleep } from "node:timers/promises";
import { ledgerOf } from "@jobclock/engine";
import { ApiError } from "@jobclock/kube";
import { emptyCache, FoldedLog } from "@jobclock/store";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { condition, ledgersOf, msAt, pod, root, seen, tick, UID } from "../../../projections/src/testing/index.ts";
import { runActions } from "./index.ts";

vi.mock("./limits.ts", async (actual) => ({ ...(await actual()), ROUND_MS: 0 }));

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["Date", "performance"], now: msAt(0) });
  return () => vi.useRealTimers();
});

/** An API server that holds Events and live objects. `refuse` may give a status for any request. */
function fakeApi(trail) {
  const api = { events: new Map(), live: new Map(), patches: [], refuse: () => undefined };
  const answer = (method, handle) => async (path, body) => {
    const code = api.refuse(method, path);
    if (code !== undefined) throw new ApiError(`answered ${code}`, code, code === 429 ? 20 : undefined);
    return handle(path.split("/").at(-1), body, path);
  };
  api.find = answer("GET", (name) => api.live.get(name));
  api.create = answer("POST", (_, event) => {
    if (api.events.has(event.metadata.name)) throw new ApiError("exists", 409);
    api.events.set(event.metadata.name, event);
  });
  api.patch = answer("PATCH", (name, patch, path) => {
    if (!path.includes("/events/")) {
      trail.push("patch");
      api.patches.push({ path, ...patch });
      return Object.assign(api.live.get(name).spec, patch.spec);
    }
    if (!api.events.has(name)) throw new ApiError("not found", 404);
    return Object.assign(api.events.get(name), patch);
  });
  return api;
}

function service(records, given = {}) {
  const folded = new FoldedLog({}, "", emptyCache());
  const [trail, logger] = [[], { info: vi.fn(), warn: vi.fn(), error: vi.fn() }];
  const api = fakeApi(trail);
  const feed = (records) => folded.feed({ records, writtenAtMs: Date.now() });
  const writer = {
    append: vi.fn((records) => {
      trail.push(records[0].note.did);
      return feed(records);
    }),
  };
  let [abort, running] = [];
  const stop = () => {
    abort?.abort();
    return running;
  };
  onTestFinished(stop);
  const world = {
    ...{ api, logger, trail, writer, folded },
    reasons: () => [...api.events.values()].map(({ reason }) => reason),
    async restart(whileDown = () => undefined) {
      await stop();
      await whileDown();
      abort = new AbortController();
      const { policy = {}, mayAct, ...options } = given;
      const setting = { api, folded, writer, logger, policy, mayAct, cluster: "default", signal: abort.signal };
      running = runActions({ ...setting, options: { events: true, enforceRate: 10, ...options } });
    },
    async see(...records) {
      for (const { object } of records)
        if (object?.kind === "Job") api.live.set(object.metadata.name, structuredClone(object));
      await feed(records);
    },
    /** Moves the clock, ticks, and gives the rounds more turns of the event loop than they need. */
    async at(seconds, tickSeconds = seconds) {
      vi.setSystemTime(msAt(seconds));
      await feed([tick(tickSeconds)]);
      for (let turn = 0; turn < 15; turn++) await sleep(1);
    },
  };
  return world.restart(() => world.see(...records)).then(() => world);
}

describe("Events", () => {
  const stalled = () => [root(0), pod("a", 0).blocked(0)];

  test("a stall is published once on its workload, also across a restart", async () => {
    const world = await service(stalled());
    await world.at(299);
    expect(world.reasons()).toEqual([]);
    await world.at(300);
    await world.restart();
    await world.at(305);
    expect([...world.api.events.values()]).toMatchObject([
      { reason: "WorkloadSchedulingBlocked", count: 1, involvedObject: { kind: "Job", name: "train", uid: UID } },
    ]);
    expect(world.trail).toEqual(["publish"]);
  });

  test("a note that is lost after the write makes no second Event", async () => {
    const world = await service(stalled());
    world.writer.append.mockRejectedValueOnce(new Error("the disk is full"));
    await world.at(300);
    await world.at(302);
    expect([world.reasons().length, world.trail]).toEqual([1, ["publish"]]);
    expect(world.logger.error.mock.calls[0][1]).toContain("the disk is full");
  });

  test("a refresh updates the Event, or makes it again if it has expired", async () => {
    const world = await service(stalled());
    await world.at(300);
    await world.at(1200);
    expect([...world.api.events.values()]).toMatchObject([{ count: 2, message: expect.stringContaining("20m") }]);
    world.api.events.clear();
    await world.at(2100);
    expect([...world.api.events.values()]).toMatchObject([{ count: 3 }]);
  });

  test("the verdict on what was killed and archived while nothing ran is not forgotten", async () => {
    const world = await service([]);
    const status = { conditions: [condition("Failed", 100, "DeadlineExceeded")] };
    await world.restart(async () => {
      await world.see(root(100, { spec: { activeDeadlineSeconds: 100 }, status }));
      expect([...world.folded.fold.retire(), ...world.folded.fold.retire()]).toHaveLength(1);
    });
    await world.at(200);
    expect(world.reasons()).toEqual(["DeadlineVerdict"]);
  });

  test.each([
    [0, 0],
    [429, 0],
    [403, 1],
    [503, 1],
  ])("a lasting status %i is reported %i times, and the Event comes in the end", async (code, reports) => {
    const world = await service(stalled());
    world.api.refuse = () => code;
    await world.at(300);
    expect(world.logger.error).toHaveBeenCalledTimes(code === 403 ? 1 : 0);
    for (const seconds of [330, 365, 400]) await world.at(seconds);
    expect(world.logger.error).toHaveBeenCalledTimes(reports);
    expect(world.trail).toEqual([]);
    world.api.refuse = () => undefined;
    await world.at(430);
    expect(world.reasons()).toEqual(["WorkloadSchedulingBlocked"]);
  });

  test("Retry-After is obeyed", async () => {
    const world = await service(stalled());
    world.api.refuse = vi.fn().mockReturnValueOnce(429);
    await world.at(300);
    await world.at(319);
    expect(world.reasons()).toEqual([]);
    await world.at(320);
    expect(world.reasons()).toHaveLength(1);
  });
});

describe("enforcement", () => {
  const parts = { asks: { timeout: "10s" }, spec: { activeDeadlineSeconds: 3600 } };
  const running = () => [root(0, parts), pod("a", 0).runs(0)];
  const enforcing = (options) => service(running(), { enforce: true, ...options });

  test("the intent is logged before the write, and the audit lays the kill at jobclock's door", async () => {
    const world = await enforcing();
    world.api.live.get("train").metadata.resourceVersion = "41";
    await world.at(9);
    expect(world.trail).toEqual([]);
    await world.at(10);
    await world.restart();
    await world.at(11);
    expect(world.trail).toEqual(["enforce", "patch"]);
    const [{ path, metadata, spec }] = world.api.patches;
    expect({ path, metadata, spec }).toMatchObject({
      path: "/apis/batch/v1/namespaces/ml/jobs/train",
      metadata: { uid: UID, resourceVersion: "41" },
      spec: { activeDeadlineSeconds: 1 },
    });

    const killed = root(11, { ...parts, spec, status: { conditions: [condition("Failed", 11, "DeadlineExceeded")] } });
    Object.assign(killed.object.metadata.annotations, metadata.annotations);
    await world.see(killed);
    await world.at(12);
    expect(world.reasons()).toEqual(["FairTimeoutExceeded", "DeadlineVerdict"]);
    const fromLog = ledgerOf(world.folded.fold.factsOf({ cluster: "default", uid: UID }), msAt(12));
    const [fromDump] = ledgersOf([{ ...killed, type: "LISTED" }]);
    for (const ledger of [fromLog, fromDump]) {
      expect(ledger).toMatchObject({ outcome: { killedBy: "fair" }, clocks: [{}, { limitSeconds: 3600 }] });
    }
  });

  test.each([
    ["without --enforce", { enforce: false }],
    ["outside the namespace list", { enforceNamespace: ["other"] }],
    ["after the Lease is lost", { mayAct: () => false }],
  ])("nothing is written %s", async (_, options) => {
    const world = await enforcing(options);
    await world.at(60);
    expect(world.trail).toEqual([]);
  });

  test("--timeout is never enforced", async () => {
    const world = await enforcing({ policy: { timeoutSeconds: 2 } });
    await world.at(9);
    expect(world.trail).toEqual([]);
  });

  test("a dry run says so once, and stops nothing", async () => {
    const world = await enforcing({ enforceDryRun: true });
    await world.at(10);
    await world.at(30);
    expect([world.trail, world.reasons()]).toEqual([["publish"], ["EnforcementDryRun"]]);
    expect(world.logger.info).toHaveBeenCalledOnce();
  });

  test("nothing is done while the view is stale, also if it goes stale while the intent is logged", async () => {
    const world = await enforcing();
    await world.at(60, 20);
    expect(world.trail).toEqual([]);
    world.writer.append.mockImplementationOnce(async () => void vi.setSystemTime(msAt(90)));
    await world.at(61);
    expect([world.writer.append.mock.calls.length, world.api.patches]).toEqual([1, []]);
    await world.at(91);
    expect(world.api.patches).toHaveLength(1);
  });

  test("nothing is stopped if the intent cannot be logged", async () => {
    const world = await enforcing();
    world.writer.append.mockRejectedValue(new Error("the disk is full"));
    await world.at(10);
    expect([world.api.patches, world.logger.error.mock.calls.length]).toEqual([[], 1]);
  });

  test.each([
    ["is another of the same name", (job) => Object.assign(job.metadata, { uid: "another" })],
    ["has been given more time", (job) => Object.assign(job.metadata.annotations, { "jobclock.dev/timeout": "1h" })],
    ["has just finished", (job) => Object.assign(job.status, { conditions: [condition("SuccessCriteriaMet", 10)] })],
    ["has just been suspended", (job) => Object.assign(job.spec, { suspend: true })],
  ])("a live Job that %s is left alone", async (_, change) => {
    const world = await enforcing();
    change(world.api.live.get("train"));
    await world.at(10);
    expect(world.trail).toEqual([]);
  });

  test("only a 404 means gone: a failed read is tried again", async () => {
    const world = await enforcing();
    world.api.refuse = vi.fn().mockReturnValueOnce(500).mockReturnValueOnce(403);
    for (const seconds of [10, 12, 15]) await world.at(seconds);
    expect(world.trail).toEqual(["enforce", "patch"]);
  });

  test("the rate cap holds further stops back for a minute, and a refused write does not use it up", async () => {
    const world = await enforcing({ enforceRate: 1 });
    const second = { name: "second", uid: "uid-second" };
    const { object } = root(0, parts);
    await world.see(seen(0, { ...object, metadata: { ...object.metadata, ...second } }), pod("b", 0, second).runs(0));
    world.api.refuse = (method) => (method === "PATCH" ? 403 : undefined);
    await world.at(10);
    world.api.refuse = () => undefined;
    for (const seconds of [15, 70]) await world.at(seconds);
    expect(world.api.patches).toHaveLength(1);
    expect(world.logger.warn).toHaveBeenCalled();
    await world.at(76);
    expect(world.api.patches).toHaveLength(2);
  });
});

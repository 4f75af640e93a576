import { Fold, ledgerOf } from "@jobclock/engine";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ledgersOf as ledgersAt, Story } from "../../../engine/src/testing/story.ts";
import { condition, incident, ledgersOf, msAt, pod, root, stamp, tick, UID } from "../testing/index.ts";
import { eventsDue, nextLookMs, notesOf } from "./index.ts";
import { episodesOf } from "./stalls.ts";

const OFF = { enforce: "off", pause: "off" };
const ID = { cluster: "default", uid: UID };

/** Plays a story second by second, publishing what is due. `isLazy` looks only after a record, or when told to. */
function play(records, toSeconds, { mode = "off", isLazy = true } = {}) {
  const fold = new Fold();
  const events = [];
  const regime = { ...OFF, enforce: mode };
  let lookAtMs = 0;
  for (let seconds = 0; seconds <= toSeconds; seconds++) {
    const nowMs = msAt(seconds);
    const news = records.filter(({ atMs }) => atMs === nowMs);
    for (const record of [...news, tick(seconds)]) fold.apply(record);
    if (news.length) lookAtMs = Math.min(lookAtMs, nowMs);
    if (isLazy && nowMs < lookAtMs) continue;
    const ledger = ledgerOf(fold.factsOf(ID), nowMs);
    for (const { note, type, message } of eventsDue(ledger, notesOf(fold.factsOf(ID)), nowMs, regime)) {
      events.push({ seconds, type, message, reason: note.reason, count: note.count });
      fold.apply({ type: "NOTE", ...ID, namespace: "ml", atMs: nowMs, note });
    }
    // A ledger shows what came at its very last instant only from the next one on.
    lookAtMs = news.length ? nowMs + 1 : nextLookMs(ledger, notesOf(fold.factsOf(ID)), nowMs, regime, {});
  }
  return events;
}

const told = (events) => events.map(({ seconds, reason }) => `${seconds} ${reason.replace("WorkloadScheduling", "")}`);

describe("stalls", () => {
  test("one surfaces at the end of its grace with the scheduler's words, and its end is told", () => {
    const a = pod("a", 0);
    expect(play([root(0), a.blocked(0), a.runs(400)], 500)).toMatchObject([
      { seconds: 300, type: "Warning", message: "Blocked for 5m, Unschedulable: 0/3 nodes are available" },
      { seconds: 401, type: "Normal", message: "No longer blocked after 6m40s: it went on to running" },
    ]);
  });

  test("nothing is said of a stall within its grace, or of a gated pod", () => {
    const a = pod("a", 0);
    expect(play([root(0), a.blocked(0), a.runs(299)], 900)).toEqual([]);
    expect(play([root(0), pod("a", 0).gated(0)], 900)).toEqual([]);
  });

  test("a stall that lasts is told again before its Event expires", () => {
    const events = play([root(0), pod("a", 0).blocked(0)], 2200);
    expect(events).toMatchObject([{ seconds: 300 }, { seconds: 1200, count: 2 }, { seconds: 2100, count: 3 }]);
  });

  test("new words are held back for a minute, and then the latest are told", () => {
    const a = pod("a", 0);
    const events = play([root(0), a.blocked(0), a.blocked(310, "no GPU"), a.blocked(320, "no memory")], 500);
    expect(told(events)).toEqual(["300 Blocked", "360 Blocked"]);
    expect(events[1].message).toContain("no memory");
  });

  test("a change is never held back", () => {
    const [a, b] = [pod("a", 0), pod("b", 10)];
    const story = [
      root(0, { asks: { grace: "2s" } }),
      a.blocked(0),
      a.runs(5),
      a.deleted(10),
      b.blocked(10),
      b.runs(15),
    ];
    expect(told(play(story, 30))).toEqual(["2 Blocked", "6 Resumed", "12 Blocked", "16 Resumed"]);
  });

  test("replacing a blocked pod with another is no recovery", () => {
    const a = pod("a", 0);
    const story = [root(0, { asks: { grace: "2s" } }), a.blocked(0), a.deleted(10), pod("b", 11).blocked(11)];
    expect(told(play(story, 30))).toEqual(["2 Blocked"]);
  });

  test("a stall that came and went while nothing was published is told in order, unless it is old", () => {
    const a = pod("a", 0);
    const dueAt = (seconds) => {
      const [ledger] = ledgersOf([root(0), a.blocked(0), a.runs(400), tick(seconds)]);
      return eventsDue(ledger, {}, msAt(seconds), OFF).map(({ type, atMs }) => [type, atMs]);
    };
    expect(dueAt(1000)).toEqual([
      ["Warning", msAt(300)],
      ["Normal", msAt(400)],
    ]);
    expect(dueAt(5000)).toEqual([]);
  });

  test("one that cannot start is told of once its grace is over", () => {
    const { object, ...record } = pod("a", 0).runs(0);
    const waiting = { reason: "ImagePullBackOff", message: 'Back-off pulling image "train:1"' };
    const status = { ...object.status, phase: "Pending", containerStatuses: [{ name: "main", state: { waiting } }] };
    expect(play([root(0), { ...record, object: { ...object, status } }], 400)).toMatchObject([
      {
        seconds: 300,
        reason: "WorkloadStuck",
        message: expect.stringContaining("Stuck for 5m. The image train:1 cannot be pulled. ImagePull"),
      },
    ]);
  });

  test("a gap that the ledger cannot see through does not start the telling again", () => {
    const a = pod("a", 0);
    const gap = { type: "GAP", cluster: "default", fromMs: msAt(10), atMs: msAt(20), reason: "lost" };
    const story = [root(0, { asks: { grace: "2s" } }), a.blocked(0), gap, { ...a.deleted(20), type: "VANISHED" }];
    expect(told(play([...story, pod("b", 20).blocked(20)], 60))).toEqual(["2 Blocked"]);
  });

  test("a stall after a suspension is another, however little of the suspension was seen", () => {
    const stall = (from, to) => ({ fromMs: msAt(from), toMs: msAt(to) });
    const between = (state) => [stall(0, 10), { ...stall(10, 12), state }, { ...stall(12, 20), state: "unknown" }];
    const episodesAround = (state) => episodesOf({ stalls: [stall(0, 10), stall(20, 30)], intervals: between(state) });
    expect([episodesAround("starting").length, episodesAround("suspended").length]).toEqual([1, 2]);
  });

  test("long words are cut", () => {
    const [{ message }] = play([root(0), pod("a", 0).blocked(0, "x".repeat(5000))], 300);
    expect(message).toHaveLength(1024);
  });
});

describe("deadlines", () => {
  const spec = { activeDeadlineSeconds: 100 };

  test("a warning comes once waiting has used half, and the verdict with the kill", () => {
    const status = { conditions: [condition("FailureTarget", 100, "DeadlineExceeded")] };
    const events = play([root(0, { spec }), pod("a", 0).blocked(0), root(100, { spec, status })], 200);
    expect(told(events)).toEqual(["50 DeadlineAtRisk", "100 DeadlineVerdict"]);
    expect(events[0].message).toContain(`will kill it at ${stamp(100)}, in 50s`);
    expect(events[1].message).toContain("not fair");
  });

  test("running puts no deadline at risk", () => {
    expect(play([root(0, { spec }), pod("a", 0).runs(0)], 99)).toEqual([]);
  });

  test("a suspended Job hears that a resume would kill it, and of no kill while it is suspended", () => {
    const a = pod("a", 0);
    const suspended = { spec: { ...spec, suspend: true }, status: { conditions: [condition("Suspended", 10)] } };
    const events = play([root(0, { spec }), a.runs(0), root(10, suspended), a.deleted(10)], 200);
    expect(events.map(({ reason, message }) => [reason, /a resume (.*) would kill/.exec(message)?.[1]])).toEqual([
      ["DeadlineAtRisk", `after ${stamp(100)}`],
      ["DeadlineAtRisk", "now"],
    ]);
  });
});

describe("limits", () => {
  const overrun = [root(0, { asks: { timeout: "10s" } }), pod("a", 0).runs(0)];

  test("the owner is warned once before a stop, and only where one will come", () => {
    expect(told(play(overrun, 60, { mode: "on" }))).toEqual(["9 FairTimeoutApproaching"]);
    expect([play(overrun, 60), play(overrun, 60, { mode: "dry-run" })]).toEqual([[], []]);
  });

  test("an intent that came to nothing is not told as a deed", () => {
    const note = { did: "enforce", topic: "enforce", clock: "fair", action: "deadline", writtenLimitSeconds: 1 };
    const intent = { type: "NOTE", ...ID, namespace: "ml", atMs: msAt(10), note };
    expect(told(play([...overrun, intent], 60, { mode: "on" }))).toEqual(["9 FairTimeoutApproaching"]);
  });

  test("a malformed annotation is named", () => {
    expect(play([root(0, { asks: { timeout: "ten" } })], 60)).toMatchObject([
      { reason: "InvalidAnnotation", message: expect.stringContaining('jobclock.dev/timeout is "ten"') },
    ]);
  });
});

test.each([
  ["statefulset-run-once", "RunOnceCompleted"],
  ["gpus-held-by-tenant", "DeadlineVerdict"],
])("the recording %s ends with %s, and names no other namespace", (name, reason) => {
  const ledger = ledgersOf(incident(name)).find(({ kind }) => kind !== "Pod");
  const events = eventsDue(ledger, {}, ledger.drawnToMs, OFF);
  expect(events.at(-1).note.reason).toBe(reason);
  for (const { name: culprit, namespace } of ledger.findings.flatMap(({ culprits = [] }) => culprits)) {
    if (namespace !== ledger.namespace) expect(JSON.stringify(events)).not.toContain(culprit);
  }
});

test("looking only when told to misses nothing", async () => {
  const attempts = fc.array(fc.tuple(fc.nat(12), fc.nat(12), fc.nat(4)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.property(attempts, fc.nat(8), fc.integer({ min: 1, max: 20 }), (lives, grace, limit) => {
      const asks = { grace: `${grace}s`, timeout: `${limit}s`, "max-wait": `${21 - limit}s` };
      const story = [root(0, { asks, spec: { activeDeadlineSeconds: 60 } })];
      let seconds = 0;
      for (const [index, [blockedFor, runsFor, pause]] of lives.entries()) {
        const attempt = pod(`p${index}`, seconds);
        if (blockedFor) story.push(attempt.blocked(seconds));
        if (runsFor) story.push(attempt.runs(seconds + blockedFor));
        seconds += blockedFor + runsFor;
        if (blockedFor + runsFor) story.push(attempt.deleted(seconds));
        seconds += pause;
      }
      const [lazy, eager] = [true, false].map((isLazy) => play(story, seconds + 25, { mode: "on", isLazy }));
      expect(told(lazy)).toEqual(told(eager));
    }),
    { seed: 6, numRuns: 30 },
  );
});

test("a stall's Event has its cause and no name from another namespace, and lost work is told once", () => {
  const story = new Story();
  const job = story.job(0, "train");
  job
    .pod(0, "train-a", { gpus: 8 })
    .run(0)
    .condition(600, { DisruptionTarget: { reason: "EvictionByEvictionAPI" } })
    .delete(600);
  story.job(600, "sweep", {}, { namespace: "vision" }).pod(600, "sweep-a", { gpus: 8 }).run(600);
  job.pod(600, "train-b", { gpus: 8 }).reject(600);
  const ledger = ledgersAt(story.watch(), 900).find(({ name }) => name === "train");
  const events = eventsDue(ledger, {}, ledger.drawnToMs, OFF);
  expect(events.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Blocked for 5m\. .* short of nvidia.com\/gpu .* 1 workload in other namespaces holds /),
    "Up to 10m of work was lost when it was evicted from node-1.",
  ]);
  expect(JSON.stringify(events)).not.toMatch(/vision|sweep/);
  const notes = Object.fromEntries(events.map(({ note, atMs }) => [note.topic, { ...note, atMs }]));
  expect(eventsDue(ledger, notes, ledger.drawnToMs + 1000, OFF)).toEqual([]);
});

import { expect, test } from "vitest";
import { job, msAt, tick } from "../../../server/src/testing/service.ts";
import { busyDays, DAY, tickAt } from "../testing/days.ts";
import { engineGroup } from "../testing/engines.ts";
import { inflate } from "./shared.ts";

const factsIn = ({ fold, history }, uid) =>
  fold.factsOf({ cluster: "default", uid }) ?? history.factsOf(uid, "default");

test("a late gap reaches a finished workload, and no other partition's engine deletes it", () => {
  const engines = engineGroup(2);
  const train = job("train");
  engines.append([...train.runs(), ...train.completes(30)]);
  engines.append([tick(0, 40)]);
  engines.settle();
  expect(engines.mirror.fold.workloads()).toEqual([]);

  engines.append([{ type: "GAP", cluster: "default", fromMs: msAt(20), atMs: msAt(60), reason: "410" }, tick(40, 60)]);
  engines.commit();
  expect(factsIn(engines.mirror, "train").gaps).toHaveLength(1);
  engines.settle();
  expect(factsIn(engines.newReplica(), "train").gaps).toHaveLength(1);
});

test("a cluster that has stopped does not keep the others' past in memory", () => {
  const engines = engineGroup(1);
  engines.append([{ ...tick(0, 1), cluster: "old" }]);
  for (let hour = 0; hour < 72; hour++) {
    const created = hour * 3600;
    const train = job(`train-${hour}`, { created, gpus: 1 });
    const running = train.runs(created);
    engines.append([
      ...running,
      ...train.completes(created + 30),
      { ...running[1], type: "DELETED", atMs: msAt(created + 40) },
    ]);
    engines.append([tick(created, created + 3600)]);
    engines.settle();
  }
  expect([...engines.states[0].keys()].filter((key) => key.includes("/object/"))).toHaveLength(24);
});

/** Sends a day at a time, and gives the number of finished workloads that a new replica would store after each. */
const storedAfterEach = (engines, days) =>
  days.map((batches) => {
    engines.append(batches.flat());
    engines.settle();
    return [...engines.newReplica().finished.workloads()].length;
  });

test("with --retain, the ledgers topic stops growing, and ticks from next year delete nothing", () => {
  const engines = engineGroup(2, 2 * DAY * 1000);
  const stored = storedAfterEach(engines, [...busyDays(5), [[tickAt(370 * DAY, 370 * DAY + 3600)]]]);
  expect(stored[2]).toBeGreaterThan(160);
  expect(stored[4]).toBe(stored[2]);
  expect(stored[5]).toBeGreaterThanOrEqual(stored[4]);
  const kept = ["marathon", "starved-71", "starved-72"].map((uid) => factsIn(engines.mirror, uid)?.uid);
  expect(kept).toEqual(["marathon", undefined, "starved-72"]);
});

test("a finished workload leaves the ledgers topic once Kafka has deleted all its records", () => {
  const engines = engineGroup(2);
  const [first, second] = busyDays(2);
  storedAfterEach(engines, [first]);
  engines.truncate();
  storedAfterEach(engines, [second]);
  const kept = ["marathon", "starved-3", "starved-30"].map((uid) => factsIn(engines.newReplica(), uid)?.uid);
  expect(kept).toEqual(["marathon", undefined, "starved-30"]);
});

test("with --retain, an engine's state keeps the gaps of a workload that is still open, and no older ones", () => {
  const engines = engineGroup(1, DAY * 1000);
  const sendDay = (day, ...more) => {
    const gap = { type: "GAP", cluster: "default", fromMs: msAt(day * DAY + 60), atMs: msAt(day * DAY + 90) };
    engines.append([...more, { ...gap, reason: "410" }, tick(day * DAY, (day + 1) * DAY)]);
    engines.settle();
    return inflate(engines.states[0].get("default/time")).time.gaps.length;
  };
  expect([0, 1, 2, 3].map((day) => sendDay(day))).toEqual([1, 1, 1, 1]);
  sendDay(4, ...job("marathon", { created: 4 * DAY }).runs(4 * DAY));
  expect([5, 6, 7].map((day) => sendDay(day))).toEqual([2, 3, 4]);
});

test("with --retain, a workload keeps its gaps through the commit in which it leaves memory", () => {
  const engines = engineGroup(1, DAY * 1000);
  const train = job("train");
  const gap = { type: "GAP", cluster: "default", fromMs: msAt(9000), atMs: msAt(9100), reason: "410" };
  const end = 3 * DAY + 510;
  engines.append([...train.runs(5000), gap, tick(0, end)]);
  engines.settle();
  engines.append(train.completes(end));
  for (let second = end; second < end + 90; second += 10) {
    engines.commit();
    engines.append([tick(second, second + 10)]);
  }
  engines.settle();
  expect(engines.mirror.fold.workloads()).toEqual([]);
  expect(inflate(engines.states[0].get("default/time")).time.gaps).toHaveLength(1);
});

import { partitionOfNamespace } from "@jobclock/log/kafka";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { job, msAt, tick } from "../../../server/src/testing/service.ts";
import { Fleet } from "./fleet.ts";
import { ENGINE_UPKEEP_INTERVAL_MS } from "./limits.ts";
import { PartitionEngine } from "./partition-engine.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => void vi.useRealTimers());

/** Engines and their two compacted topics, with no broker. */
function group(count) {
  const topics = { client: { address: { topic: "log" }, warn() {} }, partitions: [...Array(count).keys()] };
  const [fleet, states, ledgers] = [
    new Fleet(count),
    topics.partitions.map(() => new Map()),
    topics.partitions.map(() => []),
  ];
  const engines = topics.partitions.map((partition) => new PartitionEngine(topics, partition, new Map(), fleet));
  const owner = partitionOfNamespace("default", "ml", count);
  const ownerFirst = [owner, ...topics.partitions.filter((partition) => partition !== owner)];
  function commit() {
    for (const partition of ownerFirst) {
      const { state = [], ledgers: shared = [] } = engines[partition].takeCommit() ?? {};
      for (const [key, value] of state) value ? states[partition].set(key, value) : states[partition].delete(key);
      ledgers[partition].push(...shared);
      fleet.take(partition, shared);
    }
  }
  return {
    ...{ fleet, states, commit },
    send(audience, records) {
      const envelope = { cluster: records[0].cluster, audience, writtenAtMs: records.at(-1).atMs };
      for (const engine of audience === "own" ? [engines[owner]] : engines) engine.apply({ envelope, records });
    },
    settle() {
      for (let round = 0; round < 3; round++) {
        vi.advanceTimersByTime(ENGINE_UPKEEP_INTERVAL_MS);
        commit();
      }
    },
    newReplica() {
      const replica = new Fleet(count);
      for (const partition of ownerFirst) replica.take(partition, ledgers[partition]);
      return replica;
    },
  };
}

const factsIn = ({ fold, history }, uid) =>
  fold.factsOf({ cluster: "default", uid }) ?? history.factsOf(uid, "default");

test("a late gap reaches a finished workload, and no other partition's engine deletes it", () => {
  const [engines, train] = [group(2), job("train")];
  engines.send("own", [...train.runs(), ...train.completes(30)]);
  engines.send("all", [tick(0, 40)]);
  engines.settle();
  expect(engines.fleet.fold.workloads()).toEqual([]);

  engines.send("all", [
    { type: "GAP", cluster: "default", fromMs: msAt(20), atMs: msAt(60), reason: "410" },
    tick(40, 60),
  ]);
  engines.commit();
  expect(factsIn(engines.fleet, "train").gaps).toHaveLength(1);
  engines.settle();
  expect(factsIn(engines.newReplica(), "train").gaps).toHaveLength(1);
});

test("a cluster that has stopped does not keep the others' past in memory", () => {
  const engines = group(1);
  engines.send("all", [{ ...tick(0, 1), cluster: "old" }]);
  for (let hour = 0; hour < 72; hour++) {
    const created = hour * 3600;
    const train = job(`train-${hour}`, { created, gpus: 1 });
    const running = train.runs(created);
    engines.send("own", [
      ...running,
      ...train.completes(created + 30),
      { ...running[1], type: "DELETED", atMs: msAt(created + 40) },
    ]);
    engines.send("all", [tick(created, created + 3600)]);
    engines.settle();
  }
  expect([...engines.states[0].keys()].filter((key) => key.includes("/holding/"))).toHaveLength(24);
});

import { onTestFinished, vi } from "vitest";
import { Router } from "../../../log/src/kafka/router.ts";
import { ENGINE_UPKEEP_INTERVAL_MS } from "../kafka/limits.ts";
import { Mirror } from "../kafka/mirror.ts";
import { PartitionEngine } from "../kafka/partition-engine.ts";

/** Engines and their two compacted topics, with no broker. */
export function engineGroup(count, ageMsMax?) {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const partitions = [...Array(count).keys()];
  const topics = { client: { address: { topic: "log" }, warn() {} }, partitions };
  const mirror = new Mirror(count);
  const router = new Router(count);
  const states = partitions.map(() => new Map());
  const ledgers = partitions.map(() => []);
  const start = () =>
    partitions.map((partition) => new PartitionEngine(topics, partition, states[partition], mirror, ageMsMax));
  let engines = start();

  function commit() {
    for (const partition of partitions) {
      const { state = [], ledgers: shared = [] } = engines[partition].takeCommit() ?? {};
      for (const [key, value] of state) value ? states[partition].set(key, value) : states[partition].delete(key);
      ledgers[partition].push(...shared);
      mirror.take(partition, shared);
    }
  }

  return {
    ...{ mirror, states, commit },
    /** As when Kafka's retention has deleted all that was written so far. */
    truncate() {
      for (const engine of engines) engine.noteStartOfLog(engine.cursor.offset);
    },
    restart() {
      engines = start();
    },
    append(records) {
      const { cluster, atMs: writtenAtMs } = records.at(-1);
      const { own, neighbours, all } = router.route(cluster, records);
      for (const [partition, engine] of engines.entries()) {
        for (const [audience, sent = []] of Object.entries({ own: own.get(partition), neighbours, all })) {
          const step = { envelope: { cluster, audience, writtenAtMs }, records: structuredClone(sent) };
          if (sent.length > 0) engine.apply(step, engine.cursor.offset++);
        }
      }
    },
    settle() {
      for (let round = 0; round < 4; round++) {
        vi.advanceTimersByTime(ENGINE_UPKEEP_INTERVAL_MS);
        commit();
      }
    },
    newReplica() {
      const replica = new Mirror(count);
      for (const partition of partitions) replica.take(partition, ledgers[partition]);
      return replica;
    },
  };
}

import { afterAll, beforeAll, expect } from "vitest";
import { readTable } from "../../packages/log/src/kafka/compacted.ts";
import { KafkaLog, openEngineTopics } from "../../packages/log/src/kafka/index.ts";
import { Replica } from "../../packages/store/src/kafka/index.ts";
import { inflate } from "../../packages/store/src/kafka/shared.ts";
import { ledgersInMirror, namesIn, storeContract } from "../../packages/store/src/testing/contract.ts";
import { until } from "./support/index.ts";
import { startKafka } from "./support/kafka.ts";

let kafka;
beforeAll(async () => {
  kafka = await startKafka();
});
afterAll(() => kafka?.stop());

storeContract(async () => {
  const log = new KafkaLog(kafka.newLog(2).location, { env: {}, warn: expect.fail });
  const topics = await openEngineTopics(log);
  let mirror;

  /** The sizes of the partitions' saved states, and whether each reaches the end of the log. */
  const savedStates = () =>
    log.inSession(async (session) => {
      const ends = await session.offsets(log.client.address.topic, topics.partitions, "end");
      const states = [];
      for (const partition of topics.partitions) {
        const table = new Map();
        await readTable(session, { topic: topics.state, partition }, table);
        const offset = table.has("place") && inflate(table.get("place")).offset;
        states.push({ size: table.size, isAtEnd: offset === ends.get(partition) });
      }
      return states;
    });

  return {
    async run(batches) {
      const writer = await log.openWriter({ cluster: "default" });
      for (const records of batches) await writer.append(records);
      await writer.close();
      const replica = new Replica(topics, { logger: { info() {} }, onRecords() {} });
      const stop = new AbortController();
      const running = replica.run(() => {}, stop.signal);
      mirror = replica.mirror;
      const isFolded = async () =>
        mirror.fold.vouchedToMs("default") === batches.at(-1).at(-1).atMs &&
        (await savedStates()).every(({ isAtEnd }) => isAtEnd);
      await Promise.race([running, until(isFolded, "the engines to save all that was logged", 120_000)]);
      stop.abort();
      await running;
    },
    ledgers: (atMs) => ledgersInMirror(mirror, atMs),
    inMemory: () => namesIn(mirror.fold),
    parts: async () => (await savedStates()).reduce((sum, { size }) => sum + size, 0),
  };
});

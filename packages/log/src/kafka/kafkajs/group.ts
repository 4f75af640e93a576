import type { Member } from "../broker.ts";
import { FETCH_WAIT_MS_MAX, HEARTBEAT_INTERVAL_MS, SESSION_MS_MAX } from "../limits.ts";
import type { Client } from "./client.ts";
import { translated } from "./failure.ts";

export async function join(
  { kafka }: Client,
  groupId: string,
  topic: string,
  onAssigned: (partitions: number[]) => void,
): Promise<Member> {
  const consumer = kafka.consumer({
    groupId,
    allowAutoTopicCreation: false,
    sessionTimeout: SESSION_MS_MAX,
    rebalanceTimeout: SESSION_MS_MAX,
    heartbeatInterval: HEARTBEAT_INTERVAL_MS,
    maxWaitTimeInMs: FETCH_WAIT_MS_MAX,
    retry: { retries: 2, restartOnFailure: async () => false },
  });
  consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
    consumer.pause([{ topic }]);
    onAssigned(payload.memberAssignment[topic] ?? []);
  });
  const lost = translated(
    new Promise<never>((_, reject) => consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error))),
  );
  // It can crash before the caller has the promise.
  lost.catch(() => undefined);
  await consumer.connect();
  await consumer.subscribe({ topics: [topic] });
  await consumer.run({ autoCommit: false, eachBatch: async () => undefined });
  return {
    lost,
    commitOffsets: (offsets) =>
      translated(
        consumer.commitOffsets([...offsets].map(([partition, offset]) => ({ topic, partition, offset: `${offset}` }))),
      ),
    leave: () => translated(consumer.disconnect()),
  };
}

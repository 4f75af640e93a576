import type kafkajs from "kafkajs";
import type { Transaction } from "../broker.ts";
import type { Client } from "./client.ts";
import { translated } from "./failure.ts";
import { ALL_REPLICAS } from "./partitions.ts";

/** A broker answers that the last transaction is still ending, for some milliseconds after it was committed. */
const RETRY = { retries: 8, initialRetryTime: 20, maxRetryTime: 1_000 };

const transactionOf = (open: kafkajs.Transaction): Transaction => ({
  async send(topic, partition, all) {
    const messages = all.map((message) => ({ ...message, partition }));
    const [stored] = await translated(open.send({ topic, messages, acks: ALL_REPLICAS }));
    return Number(stored?.baseOffset) + messages.length;
  },
  commit: () => translated(open.commit()),
});

export async function fence({ kafka }: Client, transactionalId: string): Promise<() => Promise<Transaction>> {
  const producer = kafka.producer({ transactionalId, idempotent: true, allowAutoTopicCreation: false, retry: RETRY });
  await producer.connect();
  // kafkajs takes the ID over only when its first transaction begins.
  const unused = [await producer.transaction()];
  return async () => transactionOf(unused.pop() ?? (await translated(producer.transaction())));
}

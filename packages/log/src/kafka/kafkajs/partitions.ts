// Reads and writes at a partition's leader. kafkajs's own consumer needs a group, and its producer keeps no order after a failure.
import type { Cluster, KafkaMessage, Broker as Leader } from "kafkajs";
import { BrokerError, type Fetched, type Message, type Offsets, type StoredMessage } from "../broker.ts";
import { FETCH_BYTES_MAX } from "../limits.ts";
import type { Client } from "./client.ts";
import { causeOf } from "./failure.ts";

interface FetchedPartition {
  partition: number;
  logStartOffset: string;
  lastStableOffset: string;
  abortedTransactions: { producerId: string; firstOffset: string }[];
  messages: (KafkaMessage & { isControlRecord: boolean; batchContext: { producerId: string } })[];
}

const READ_COMMITTED = 1;
export const ALL_REPLICAS = -1;

const storedOf = ({ offset, key, value, headers = {} }: KafkaMessage): StoredMessage => ({
  offset: Number(offset),
  key: String(key),
  value,
  headers: Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, String(text)])),
});

/** Leaves out the markers that end transactions, and the messages of those that were aborted. */
function committedIn({ messages, abortedTransactions }: FetchedPartition, from: number): KafkaMessage[] {
  const aborted = new Set<string>();
  const upcoming = abortedTransactions.toSorted((a, b) => Number(a.firstOffset) - Number(b.firstOffset));
  return messages.filter(({ offset, isControlRecord, batchContext: { producerId } }) => {
    while (Number(upcoming[0]?.firstOffset) <= Number(offset)) aborted.add(upcoming.shift()?.producerId ?? "");
    if (isControlRecord) aborted.delete(producerId);
    return !isControlRecord && !aborted.has(producerId) && Number(offset) >= from;
  });
}

/** kafkajs passes over a partition that it does not know, as when a broker has only just heard of a topic. */
async function clusterFor(client: Client, topic: string, partitions: number[]): Promise<Cluster> {
  const cluster = await client.cluster(topic);
  const known = new Set(cluster.findTopicPartitionMetadata(topic).map(({ partitionId }) => partitionId));
  if (partitions.every((partition) => known.has(partition))) return cluster;
  throw new BrokerError(`the topic ${topic} lacks partitions`, true);
}

async function askLeaders<Answer>(
  client: Client,
  topic: string,
  partitions: number[],
  ask: (leader: Leader, led: number[]) => Promise<Answer[]>,
): Promise<Answer[]> {
  const cluster = await clusterFor(client, topic, partitions);
  const leaders = Object.entries(cluster.findLeaderForPartitions(topic, partitions));
  const answers = leaders.map(async ([nodeId, led]) => ask(await cluster.findBroker({ nodeId }), led));
  return (await Promise.all(answers)).flat();
}

export async function offsets(
  client: Client,
  topic: string,
  partitions: number[],
  at: "start" | "end" | number,
): Promise<Offsets> {
  const where = typeof at === "number" ? { fromTimestamp: at } : { fromBeginning: at === "start" };
  const asked = { topic, partitions: partitions.map((partition) => ({ partition })), ...where };
  const [answer] = await (await clusterFor(client, topic, partitions)).fetchTopicsOffset([asked]);
  return new Map(answer?.partitions.map(({ partition, offset }) => [partition, Number(offset)]));
}

export function fetch(client: Client, topic: string, from: Offsets, waitMs: number): Promise<Fetched[] | undefined> {
  const offsetOf = (partition: number) => from.get(partition) ?? 0;
  async function fetchFrom(leader: Leader, led: number[]): Promise<Fetched[]> {
    const partitions = led.map((partition) => ({
      partition,
      fetchOffset: String(offsetOf(partition)),
      maxBytes: FETCH_BYTES_MAX,
    }));
    const request = { isolationLevel: READ_COMMITTED, maxWaitTime: waitMs, topics: [{ topic, partitions }] };
    const { responses } = await leader.fetch(request);
    return (responses[0]?.partitions ?? []).map((answer: FetchedPartition) => ({
      partition: answer.partition,
      messages: committedIn(answer, offsetOf(answer.partition)).map(storedOf),
      next: Math.max(offsetOf(answer.partition), Number(answer.messages.at(-1)?.offset ?? -1) + 1),
      start: Number(answer.logStartOffset),
      end: Number(answer.lastStableOffset),
    }));
  }
  return askLeaders(client, topic, [...from.keys()], fetchFrom).catch((error) => {
    if (causeOf(error).type !== "OFFSET_OUT_OF_RANGE") throw error;
    return undefined;
  });
}

export async function send(client: Client, topic: string, messages: Map<number, Message[]>): Promise<Offsets> {
  const messagesOf = (partition: number) => messages.get(partition) ?? [];
  async function sendTo(leader: Leader, led: number[]) {
    const partitions = led.map((partition) => ({ partition, messages: messagesOf(partition) }));
    const { topics } = await leader.produce({ acks: ALL_REPLICAS, topicData: [{ topic, partitions }] });
    return topics[0].partitions as { partition: number; baseOffset: string }[];
  }
  const stored = await askLeaders(client, topic, [...messages.keys()], sendTo);
  return new Map(
    stored.map(({ partition, baseOffset }) => [partition, Number(baseOffset) + messagesOf(partition).length]),
  );
}

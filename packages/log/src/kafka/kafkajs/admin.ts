import kafkajs, { type Admin } from "kafkajs";
import type { Topic } from "../broker.ts";
import type { Client } from "./client.ts";
import { translated } from "./failure.ts";

export function withAdmin<Result>({ kafka }: Client, use: (admin: Admin) => Promise<Result>): Promise<Result> {
  const admin = kafka.admin();
  async function connected(): Promise<Result> {
    await admin.connect();
    const result = await use(admin);
    await admin.disconnect();
    return result;
  }
  return translated(connected());
}

export async function create(admin: Admin, topic: string, shape: Topic & { replicas: number }): Promise<void> {
  const configEntries = Object.entries(shape.configs).map(([name, value]) => ({ name, value }));
  const topics = [{ topic, numPartitions: shape.partitions, replicationFactor: shape.replicas, configEntries }];
  await admin.createTopics({ topics, waitForLeaders: false, timeout: 30_000 });
}

export async function describe(admin: Admin, topic: string): Promise<Topic> {
  const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: topic }];
  const entries = (await admin.describeConfigs({ resources, includeSynonyms: false })).resources[0]?.configEntries;
  const { topics } = await admin.fetchTopicMetadata({ topics: [topic] });
  return {
    partitions: topics[0]?.partitions.length ?? 0,
    configs: Object.fromEntries((entries ?? []).map(({ configName, configValue }) => [configName, configValue])),
  };
}

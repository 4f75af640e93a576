import { ENGINE_BUILD } from "@jobclock/engine";
import type { ClientOptions } from "./broker.ts";
import type { KafkaLog } from "./kafka-log.ts";
import { ensureCompanion } from "./topics.ts";

/** Where the engines of a log keep what they derive. Partition N of each topic belongs to partition N of the log. */
export interface EngineTopics {
  client: ClientOptions;
  partitions: number[];
  group: string;
  state: string;
  ledgers: string;
}

/** The names hold the engine's build, so that another release folds the log afresh while this one still answers. */
export async function openEngineTopics(log: KafkaLog): Promise<EngineTopics> {
  const { client } = log;
  const { id, partitions } = await log.check({ mayCreate: true });
  const group = `${client.address.topic}.${ENGINE_BUILD.slice(0, 8)}-${id.slice(0, 4)}`;
  const state = `${group}.state`;
  const ledgers = `${group}.ledgers`;
  await log.inSession(async (session) => {
    for (const topic of [state, ledgers]) await ensureCompanion(session, topic, partitions.length);
  });
  return { client, partitions, group, state, ledgers };
}

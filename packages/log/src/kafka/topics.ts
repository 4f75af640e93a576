import { randomUUID } from "node:crypto";
import { UserError } from "@jobclock/engine";
import type { Address } from "./address.ts";
import type { Broker } from "./broker.ts";
import { readTable } from "./compacted.ts";
import {
  COMPACTED_SEGMENT_BYTES_MAX,
  COMPACTED_SEGMENT_MS_MAX,
  PARTITIONS_DEFAULT,
  REPLICAS_MAX,
  TOPIC_MESSAGE_BYTES_MIN,
} from "./limits.ts";
import type { Session } from "./session.ts";

/** Fixed when a log is first written. */
export interface Layout {
  id: string;
  partitions: number[];
}

type Policy = "delete" | "compact";

const LAYOUT_PREFIX = "layout ";
const CONFIGS = {
  delete: { "retention.ms": "-1", "retention.bytes": "-1" },
  compact: { "segment.ms": String(COMPACTED_SEGMENT_MS_MAX), "segment.bytes": String(COMPACTED_SEGMENT_BYTES_MAX) },
};

export const recordersTopicOf = (topic: string): string => `${topic}.recorders`;

async function create(broker: Broker, topic: string, policy: Policy, partitions: number): Promise<void> {
  const replicas = Math.min(REPLICAS_MAX, await broker.brokerCount());
  const configs = {
    ...CONFIGS[policy],
    "cleanup.policy": policy,
    "compression.type": "producer",
    // The broker's own time, so that a writer's wrong clock neither has its messages refused nor moves retention.
    "message.timestamp.type": "LogAppendTime",
    "min.insync.replicas": String(Math.max(1, replicas - 1)),
  };
  await broker.create(topic, { partitions, replicas, configs });
}

/** Returns its number of partitions. */
async function inspect(broker: Broker, topic: string, policy: Policy): Promise<number> {
  const { partitions, configs } = await broker.describe(topic);
  const demand = (name: string, isRight: (value: string) => boolean, consequence: string) => {
    const value = configs[name];
    if (value && !isRight(value)) throw new UserError(`the topic ${topic} has ${name}=${value}, ${consequence}`);
  };
  const loss = policy === "delete" ? "compact the log away" : "delete what is still needed";
  demand("cleanup.policy", (value) => value === policy, `which would ${loss}: set it to ${policy}`);
  demand(
    "compression.type",
    (value) => ["producer", "uncompressed", "gzip"].includes(value),
    "which jobclock cannot read: set it to producer",
  );
  demand(
    "max.message.bytes",
    (value) => Number(value) >= TOPIC_MESSAGE_BYTES_MIN,
    `which is too small: set it to ${TOPIC_MESSAGE_BYTES_MIN} or more`,
  );
  return partitions;
}

/** Creates a compacted topic that goes with the log partition by partition, or checks the one that is there. */
export async function ensureCompanion(session: Session, topic: string, partitions: number): Promise<void> {
  const found = await session.run(async (broker) => {
    if (!(await broker.topics()).includes(topic)) await create(broker, topic, "compact", partitions);
    return inspect(broker, topic, "compact");
  });
  if (found < partitions) throw new UserError(`the topic ${topic} has ${found} partitions, and needs ${partitions}`);
}

/** Two writers may both find a log new. Each layout has a key of its own, and the first one counts. */
async function readLayout(session: Session, topic: string): Promise<{ id: string; partitions: number } | undefined> {
  const table = new Map<string, Buffer>();
  await readTable(session, { topic: recordersTopicOf(topic), partition: 0 }, table);
  const first = [...table].find(([key]) => key.startsWith(LAYOUT_PREFIX));
  return first && JSON.parse(first[1].toString());
}

/** Refuses a log that cannot be trusted to keep its records, or to keep each namespace's in order. */
export async function openTopics(session: Session, address: Address, mayCreate: boolean): Promise<Layout> {
  const { topic, location } = address;
  const recorders = recordersTopicOf(topic);
  const exists = (name: string) => session.run(async (broker) => (await broker.topics()).includes(name));
  let layout = (await exists(recorders)) ? await readLayout(session, topic) : undefined;
  if (!layout && !mayCreate) throw new UserError(`there is no log at ${location}`);
  if (!(await exists(topic))) {
    if (layout) throw new UserError(`the topic ${topic} is gone: to start a new log, delete the topics ${topic}.* too`);
    await session.run((broker) => create(broker, topic, "delete", address.partitions ?? PARTITIONS_DEFAULT));
  }
  const partitions = await session.run((broker) => inspect(broker, topic, "delete"));
  if (partitions !== (layout?.partitions ?? partitions)) {
    throw new UserError(
      `the topic ${topic} was written with ${layout?.partitions} partitions and now has ${partitions}, which would split namespaces between engines: use a new topic`,
    );
  }
  if (partitions !== (address.partitions ?? partitions)) {
    throw new UserError(`the topic ${topic} has ${partitions} partitions, not ${address.partitions}`);
  }
  await ensureCompanion(session, recorders, partitions);
  while (!layout) {
    const id = randomUUID();
    const message = { key: LAYOUT_PREFIX + id, value: JSON.stringify({ id, partitions }) };
    await session.send(recorders, new Map([[0, [message]]]));
    layout = await readLayout(session, topic);
  }
  return { id: layout.id, partitions: Array.from({ length: partitions }, (_, partition) => partition) };
}

import type { Broker, ClientOptions } from "../broker.ts";
import { create, describe, withAdmin } from "./admin.ts";
import { Client } from "./client.ts";
import { translated } from "./failure.ts";
import { join } from "./group.ts";
import { fetch, offsets, send } from "./partitions.ts";
import { fence } from "./transactions.ts";

/** Connects when it is first used. */
export function newBroker(options: ClientOptions): Broker {
  const client = new Client(options);
  return {
    greet: () => withAdmin(client, async () => undefined),
    brokerCount: () => withAdmin(client, async (admin) => (await admin.describeCluster()).brokers.length),
    topics: () => withAdmin(client, (admin) => admin.listTopics()),
    describe: (topic) => withAdmin(client, (admin) => describe(admin, topic)),
    create: (topic, shape) => withAdmin(client, (admin) => create(admin, topic, shape)),
    offsets: (...request) => translated(offsets(client, ...request)),
    fetch: (...request) => translated(fetch(client, ...request)),
    send: (...request) => translated(send(client, ...request)),
    fence: (transactionalId) => translated(fence(client, transactionalId)),
    join: (...request) => translated(join(client, ...request)),
    drop: () => client.drop(),
  };
}

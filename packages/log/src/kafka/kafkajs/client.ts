import { connect as connectPlain, isIP, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import kafkajs, { type Cluster, type Kafka } from "kafkajs";
import type { ClientOptions } from "../broker.ts";
import { CONNECT_MS_MAX } from "../limits.ts";
import { securityOf } from "../security.ts";
import { saslFor } from "./sasl.ts";

/** kafkajs with its sockets. After a failure it keeps stale leaders and half-open connections, so it is dropped whole. */
export class Client {
  readonly kafka: Kafka;
  readonly #sockets = new Set<Socket>();
  #cluster: Cluster | undefined;
  #isDropped = false;

  constructor({ address, env }: ClientOptions) {
    // kafkajs tries the brokers in order, and the first may be the one that is down.
    const first = Math.floor(Math.random() * address.brokers.length);
    const { ssl, sasl } = securityOf(env);
    this.kafka = new kafkajs.Kafka({
      ssl,
      sasl: sasl && saslFor(sasl),
      clientId: "jobclock",
      brokers: [...address.brokers.slice(first), ...address.brokers.slice(0, first)],
      connectionTimeout: CONNECT_MS_MAX,
      logLevel: kafkajs.logLevel.NOTHING,
      retry: { retries: address.brokers.length - 1, initialRetryTime: 50 },
      socketFactory: ({ host, port, onConnect }) => {
        if (this.#isDropped) throw new Error("the connection was closed");
        const socket = ssl
          ? connectTls({ ...ssl, host, port, servername: isIP(host) ? undefined : host }, onConnect)
          : connectPlain({ host, port }, onConnect);
        this.#sockets.add(socket);
        return socket
          .setNoDelay()
          .setKeepAlive(true, CONNECT_MS_MAX)
          .once("close", () => this.#sockets.delete(socket));
      },
    });
  }

  /** kafkajs's map of brokers and leaders, which reads partitions without joining a group. */
  async cluster(topic: string): Promise<Cluster> {
    // An assigner is the one public place that is handed it.
    this.#cluster ??= await new Promise<Cluster>((resolve) => {
      const take: kafkajs.PartitionAssigner = (given) => {
        resolve(given.cluster);
        return kafkajs.PartitionAssigners.roundRobin(given);
      };
      this.kafka.consumer({ groupId: "unused", allowAutoTopicCreation: false, partitionAssigners: [take] });
    });
    await this.#cluster.connect();
    await this.#cluster.addTargetTopic(topic);
    return this.#cluster;
  }

  /** Fails the requests under way. kafkajs's own `disconnect` would wait for them. */
  drop(): void {
    this.#isDropped = true;
    for (const socket of this.#sockets) socket.destroy(new Error("the connection was closed"));
  }
}

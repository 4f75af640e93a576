// All that jobclock asks of a Kafka client. Only `kafkajs/` knows which one it is.
import type { Address } from "./address.ts";
import type { Environment } from "./environment.ts";

export interface ClientOptions {
  address: Address;
  env: Environment;
  warn(message: string): void;
}

export interface Message {
  key: string;
  /** Null deletes the key from a compacted topic. */
  value: Buffer | string | null;
  headers?: Record<string, string> | undefined;
}

export interface StoredMessage {
  offset: number;
  key: string;
  /** A view, which keeps its whole fetch in memory. */
  value: Buffer | null;
  headers: Record<string, string>;
}

/** An offset for each of some partitions. */
export type Offsets = Map<number, number>;

export interface Fetched {
  partition: number;
  /** Those of transactions only if they were committed. */
  messages: StoredMessage[];
  /** Where the next fetch starts. */
  next: number;
  /** Retention has deleted all before this. */
  start: number;
  end: number;
}

export interface Topic {
  partitions: number;
  configs: Record<string, string>;
}

export interface Transaction {
  /** Resolves with the offset after these messages. */
  send(topic: string, partition: number, messages: Message[]): Promise<number>;
  commit(): Promise<void>;
}

export interface Member {
  /** Rejects when the membership is lost. */
  lost: Promise<never>;
  commitOffsets(offsets: Offsets): Promise<void>;
  leave(): Promise<void>;
}

/** One attempt at working with the brokers. After a failure it is never repaired: drop it, and make a new one. */
export interface Broker {
  /** Resolves if a broker answers and takes the credentials. */
  greet(): Promise<void>;
  brokerCount(): Promise<number>;
  topics(): Promise<string[]>;
  describe(topic: string): Promise<Topic>;
  create(topic: string, shape: Topic & { replicas: number }): Promise<void>;
  /** Each partition's first offset, its end, or its first offset from a time on. The last is -1 if there is none. */
  offsets(topic: string, partitions: number[], at: "start" | "end" | number): Promise<Offsets>;
  /** Undefined if one of the offsets is outside what its partition has. */
  fetch(topic: string, from: Offsets, waitMs: number): Promise<Fetched[] | undefined>;
  /** Resolves with the offsets after these messages, once every replica in sync has them. */
  send(topic: string, messages: Map<number, Message[]>): Promise<Offsets>;
  /** Fences whoever had this ID, and undoes what that had not committed. Gives the way to begin a transaction. */
  fence(transactionalId: string): Promise<() => Promise<Transaction>>;
  /** A member is told its partitions of the topic at each rebalance, and is sent no messages. */
  join(group: string, topic: string, onAssigned: (partitions: number[]) => void): Promise<Member>;
  /** Fails the requests under way, and all later ones. */
  drop(): void;
}

/** What any method of a `Broker` rejects with when the fault is Kafka's or the network's. Its message is one line. */
export class BrokerError extends Error {
  /** False for what no wait will mend. */
  readonly mayPass: boolean;

  constructor(message: string, mayPass: boolean) {
    super(message);
    this.mayPass = mayPass;
  }
}

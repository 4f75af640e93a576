import type { Message, Transaction } from "./broker.ts";
import { messagesToEnd } from "./compacted.ts";
import type { EngineTopics } from "./engine-topics.ts";
import { type Entry, EntryCodec, requestsOf } from "./entries.ts";
import type { LedgerFeed } from "./ledger-feed.ts";
import { explain, mayPass, Session } from "./session.ts";

/**
 * The right to write one partition's state and ledgers. Its transactional ID is the partition's, so Kafka fences the
 * owner before, and undoes what that had not committed.
 */
export class PartitionStore {
  readonly #topics: EngineTopics;
  readonly #partition: number;
  readonly #feed: LedgerFeed;
  readonly #signal: AbortSignal;
  readonly #session: Session;
  readonly #codec = new EntryCodec();
  #begin: (() => Promise<Transaction>) | undefined;

  constructor(topics: EngineTopics, partition: number, feed: LedgerFeed, signal: AbortSignal) {
    this.#topics = topics;
    this.#partition = partition;
    this.#feed = feed;
    this.#signal = signal;
    this.#session = new Session(topics.client, Number.POSITIVE_INFINITY, signal);
  }

  /** Takes the partition over. Resolves with its state, once the feed has all of its ledgers. */
  async take(): Promise<Map<string, Buffer>> {
    const { group, state, ledgers } = this.#topics;
    const partition = this.#partition;
    this.#begin = await this.#session.run((broker) => broker.fence(`${group}.${partition}`));
    const table = new Map<string, Buffer>();
    for await (const { messages } of messagesToEnd(this.#session, state, new Map([[partition, 0]]))) {
      for (const message of messages) {
        const [key, value] = this.#codec.decode(message) ?? [];
        if (key !== undefined && value) table.set(key, value);
        else if (key !== undefined) table.delete(key);
      }
    }
    const ends = await this.#session.offsets(ledgers, [partition], "end");
    await this.#feed.reached(partition, ends.get(partition) ?? 0, this.#signal);
    return table;
  }

  /**
   * Stores both or neither, and waits until the feed has the ledgers. False if it may have failed, as when another
   * engine has taken over: it cannot be used after that, so abort this and start from what is stored.
   */
  async commit(state: Entry[], ledgers: Entry[]): Promise<boolean> {
    let ledgersEnd: number;
    try {
      const transaction = await this.#begin?.();
      if (!transaction) throw new Error("a partition was written before it was taken");
      await this.#send(
        transaction,
        this.#topics.state,
        state.flatMap((entry) => this.#codec.encode(entry)),
      );
      const messages = ledgers.flatMap((entry) => this.#feed.codec.encode(entry));
      ledgersEnd = await this.#send(transaction, this.#topics.ledgers, messages);
      await transaction.commit();
    } catch (error) {
      if (mayPass(error)) return false;
      throw explain(error, this.#topics.client.address.location);
    }
    await this.#feed.reached(this.#partition, ledgersEnd, this.#signal);
    return true;
  }

  /** Returns the offset after the last message. */
  async #send(transaction: Transaction, topic: string, all: Message[]): Promise<number> {
    let end = 0;
    for (const messages of requestsOf(all)) end = await transaction.send(topic, this.#partition, messages);
    return end;
  }
}

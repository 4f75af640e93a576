import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Batch, Log, LogWriter, Position, ReadOptions, WriterOptions } from "../log.ts";
import { parseAddress } from "./address.ts";
import type { ClientOptions } from "./broker.ts";
import { FIRST_CONTACT_MS_MAX, OUTAGE_MS_MAX } from "./limits.ts";
import { placesIn } from "./position.ts";
import { readBatches } from "./reader.ts";
import { Session } from "./session.ts";
import { type Layout, openTopics } from "./topics.ts";
import { KafkaWriter } from "./writer.ts";

export interface KafkaLogOptions extends Omit<ClientOptions, "address"> {
  /** The folder in which each log has its cache. With none, every reader starts from the first record. */
  cacheRoot?: string | undefined;
}

/** A log in a Kafka topic, which many clusters can share. Touches nothing until it is read or written. */
export class KafkaLog implements Log {
  readonly location: string;
  readonly cacheDirectory: string | undefined;
  readonly client: ClientOptions;
  #layout: Layout | undefined;

  constructor(location: string, { env, warn, cacheRoot }: KafkaLogOptions) {
    this.client = { address: parseAddress(location), env, warn };
    this.location = this.client.address.location;
    const { topic } = this.client.address;
    const digest = createHash("sha256").update(this.location).digest("hex").slice(0, 12);
    this.cacheDirectory = cacheRoot && join(cacheRoot, `${topic}-${digest}`);
  }

  async *read(options: ReadOptions = {}): AsyncIterable<Batch> {
    yield* readBatches(this.client, this.#layout ?? (await this.check()), options);
  }

  async has(position: Position): Promise<boolean> {
    const layout = this.#layout ?? (await this.check());
    const ends = await this.inSession((session) =>
      session.offsets(this.client.address.topic, layout.partitions, "end"),
    );
    return placesIn(layout, position)?.every(({ offset }, partition) => offset <= (ends.get(partition) ?? 0)) ?? false;
  }

  /** With where each partition starts, so that no cache keeps what the topic's retention has deleted. */
  async origin(): Promise<string> {
    const { id, partitions } = this.#layout ?? (await this.check());
    const starts = await this.inSession((session) => session.offsets(this.client.address.topic, partitions, "start"));
    return `${id} ${partitions.map((partition) => starts.get(partition))}`;
  }

  /** With a cluster, the writer is that cluster's recorder, and supersedes the one before it. */
  async openWriter(options: WriterOptions = {}): Promise<LogWriter> {
    return KafkaWriter.open(this.client, await this.check({ mayCreate: true }), options);
  }

  /** Refuses topics that cannot hold the log. */
  async check({ mayCreate = false } = {}): Promise<Layout> {
    this.#layout = await this.inSession(async (session) => {
      if (!this.#layout) session.patienceMs = FIRST_CONTACT_MS_MAX;
      await session.run((broker) => broker.greet());
      session.patienceMs = OUTAGE_MS_MAX;
      return openTopics(session, this.client.address, mayCreate);
    });
    return this.#layout;
  }

  async inSession<Result>(use: (session: Session) => Promise<Result>): Promise<Result> {
    const session = new Session(this.client);
    try {
      return await use(session);
    } finally {
      session.close();
    }
  }

  /** Readers and writers close their own connections. */
  async close(): Promise<void> {}
}

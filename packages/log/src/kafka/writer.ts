import { randomUUID } from "node:crypto";
import { isSameJson, type LogRecord } from "@jobclock/engine";
import type { Batch, LogWriter, Resume, ResumeVersions, WriterOptions } from "../log.ts";
import { receivedDuring } from "../payload.ts";
import { BatchClock } from "../written-at.ts";
import type { ClientOptions, Message, Offsets } from "./broker.ts";
import { Claim } from "./claim.ts";
import { Cursor } from "./cursor.ts";
import { CLOSE_MS_MAX } from "./limits.ts";
import { type Audience, type Pack, pack, toMessage } from "./message.ts";
import { positionOf } from "./position.ts";
import { Router } from "./router.ts";
import { Session } from "./session.ts";
import type { Layout } from "./topics.ts";

/** A pack, and the partitions that get it. */
type Parcel = Pack & { audience: Audience; partitions: number[] };

/**
 * Sends one request at a time and tries it until it succeeds, which keeps the order. A retry can repeat a message,
 * which readers drop.
 */
export class KafkaWriter implements LogWriter {
  readonly #id = randomUUID().slice(0, 13);
  readonly #topic: string;
  readonly #layout: Layout;
  readonly #session: Session;
  readonly #router: Router;
  readonly #cursors: Cursor[];
  readonly #claim: Claim | undefined;
  readonly #clock: BatchClock;
  #queue: Promise<unknown> = Promise.resolve();
  #sequence = 0;
  #isClosed = false;

  static async open(client: ClientOptions, layout: Layout, options: WriterOptions): Promise<KafkaWriter> {
    const writer = new KafkaWriter(client, layout, options.cluster);
    try {
      await writer.#begin(options.epoch ?? 1);
      return writer;
    } catch (error) {
      await writer.close();
      throw error;
    }
  }

  private constructor(client: ClientOptions, layout: Layout, cluster: string | undefined) {
    const { topic } = client.address;
    this.#topic = topic;
    this.#layout = layout;
    this.#clock = new BatchClock(cluster !== undefined);
    this.#session = new Session(client);
    this.#router = new Router(layout.partitions.length);
    this.#cursors = layout.partitions.map((partition) => new Cursor(topic, partition, undefined, client.warn));
    this.#claim = cluster === undefined ? undefined : new Claim(this.#session, topic, layout, cluster, this.#id);
  }

  get epoch(): number {
    return this.#claim?.epoch ?? 0;
  }

  resumeVersions(cluster: string): ResumeVersions {
    return cluster === this.#claim?.cluster ? this.#claim.versions : {};
  }

  append(records: LogRecord[], resume?: Resume): Promise<Batch[]> {
    if (this.#isClosed) return Promise.reject(new Error("the log's writer is closed"));
    const done = this.#queue.then(() => this.#store(records, resume));
    this.#queue = done;
    done.catch(() => {
      this.#router.forget();
      if (this.#queue === done) this.#queue = Promise.resolve();
    });
    return done;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const timer = setTimeout(() => this.#session.close(), CLOSE_MS_MAX);
    await Promise.allSettled([this.#queue]);
    clearTimeout(timer);
    this.#session.close();
  }

  async #begin(epochMin: number): Promise<void> {
    const { partitions } = this.#layout;
    if (!this.#claim) return this.#moveTo(await this.#session.offsets(this.#topic, partitions, "end"));
    await this.#claim.take(epochMin);
    // From this empty message on, readers of a partition ignore the recorders before. No record says the time yet.
    await this.#send(this.#claim.cluster, await this.#parcels([], "all", partitions), 0);
    // A recorder waits out any outage. Its watches stall meanwhile, which bounds its memory.
    this.#session.patienceMs = Number.POSITIVE_INFINITY;
  }

  /** In three steps, so that a tick is never stored without what it vouches for, nor are versions. */
  async #store(records: LogRecord[], resume: Resume | undefined): Promise<Batch[]> {
    const batches: Batch[] = [];
    const writtenAtMs = this.#clock.writtenAtMs(records);
    for (const [cluster, ofCluster] of Map.groupBy(records, (record) => record.cluster)) {
      const { own, all, neighbours } = this.#router.route(cluster, ofCluster);
      const toAll = (shared: LogRecord[], audience: Audience) =>
        shared.length > 0 ? this.#parcels(shared, audience, this.#layout.partitions) : [];
      const packed = await Promise.all([
        ...[...own].map(([partition, ofPartition]) => this.#parcels(ofPartition, "own", [partition])),
        toAll(neighbours, "neighbours"),
        toAll(all, "all"),
      ]);
      // Each round has one message for each partition at most, since Kafka's size limit is on their sum.
      const ofOwn = packed.slice(0, -2);
      const shared = packed.slice(-2).flat();
      for (let round = 0; ofOwn.some((parcels) => parcels[round]); round++) {
        batches.push(
          ...(await this.#send(
            cluster,
            ofOwn.flatMap((parcels) => parcels[round] ?? []),
            writtenAtMs,
          )),
        );
      }
      for (const parcel of shared) batches.push(...(await this.#send(cluster, [parcel], writtenAtMs)));
    }
    await this.#claim?.confirm();
    if (resume && resume.cluster === this.#claim?.cluster && !isSameJson(resume.versions, this.#claim.versions)) {
      await this.#claim.save(resume.versions);
    }
    return batches;
  }

  async #parcels(records: LogRecord[], audience: Audience, partitions: number[]): Promise<Parcel[]> {
    return (await pack(records)).map((packed) => ({ ...packed, audience, partitions }));
  }

  /** Readers merge partitions by `writtenAtMs`. */
  async #send(cluster: string, parcels: Parcel[], writtenAtMs: number): Promise<Batch[]> {
    const epoch = cluster === this.#claim?.cluster ? this.epoch : 0;
    const numbered = parcels.map((parcel) => {
      const { records, audience, value } = parcel;
      const sequence = this.#sequence;
      this.#sequence += Math.max(1, records.length);
      const envelope = { cluster, audience, writer: this.#id, epoch, sequence, writtenAtMs };
      return {
        ...parcel,
        sequence,
        message: toMessage({ ...envelope, ...receivedDuring(records, writtenAtMs) }, value),
      };
    });
    const messages = numbered.flatMap(({ partitions, message }) =>
      partitions.map((at) => [at, [message]] as [number, Message[]]),
    );
    const offsets = await this.#session.send(this.#topic, new Map(messages));
    return numbered.flatMap(({ records, audience, partitions, sequence }) => {
      this.#moveTo(new Map(partitions.map((partition) => [partition, offsets.get(partition) ?? 0])));
      const position = positionOf(this.#layout, this.#cursors);
      return audience === "neighbours" ? [] : { records, epoch, sequence, writtenAtMs, era: 0, position };
    });
  }

  #moveTo(offsets: Offsets): void {
    for (const cursor of this.#cursors) cursor.offset = offsets.get(cursor.partition) ?? cursor.offset;
  }
}

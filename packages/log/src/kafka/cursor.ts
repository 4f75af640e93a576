import { type GapRecord, type LogRecord, UserError } from "@jobclock/engine";
import { decodePayload } from "../payload.ts";
import type { StoredMessage } from "./broker.ts";
import { type Envelope, envelopeOf } from "./message.ts";

/** All that a reader has to remember to go on in a partition. */
export interface Place {
  offset: number;
  /** By cluster, the highest epoch so far. */
  epochs: [cluster: string, epoch: number][];
  /** Present once retention has removed unread messages: the clusters for which that was marked as a gap. */
  marked?: string[];
}

/** What one message comes to. */
export interface Step {
  envelope: Envelope;
  records: LogRecord[];
}

/** A reader's way through one partition. It leaves out repeats, and what a superseded recorder went on writing. */
export class Cursor {
  readonly partition: number;
  offset: number;
  /** Up to when the reader has a cluster's records. A gap that retention left starts there. */
  knownToMs: (cluster: string) => number | undefined = () => undefined;
  readonly #epochs: Map<string, number>;
  /** By cluster. A repeat is harmless, so this need not outlive the reader. */
  readonly #last = new Map<string, Envelope>();
  readonly #topic: string;
  readonly #warn: (message: string) => void;
  #marked: Set<string> | undefined;
  /** A position is made for each batch, and all but the offset seldom changes. */
  #restAsJson: string | undefined;
  #hasWarned = false;

  constructor(topic: string, partition: number, place: Place | undefined, warn: (message: string) => void) {
    this.#topic = topic;
    this.partition = partition;
    this.offset = place?.offset ?? 0;
    this.#epochs = new Map(place?.epochs);
    this.#marked = place?.marked && new Set(place.marked);
    this.#warn = warn;
  }

  /** Its `Place`, as JSON. */
  toString(): string {
    this.#restAsJson ??= JSON.stringify({ epochs: [...this.#epochs], marked: this.#marked && [...this.#marked] });
    return `{"offset":${this.offset},${this.#restAsJson.slice(1)}`;
  }

  /** Moves into the offsets that the partition has now. */
  fitInto(start: number, end: number): void {
    if (this.offset > end) {
      throw new UserError(`${this.#where()} was read up to ${this.offset} and now ends at ${end}: Kafka has lost data`);
    }
    if (this.offset >= start) return;
    this.offset = start;
    this.#marked = new Set();
    this.#restAsJson = undefined;
  }

  envelopeOf(message: StoredMessage): Envelope | undefined {
    try {
      return envelopeOf(message);
    } catch (error) {
      throw this.#unreadable(message, error);
    }
  }

  /** Moves past a message. Only one that `isWanted` is unpacked, but any can bring a gap to light. */
  async step(message: StoredMessage, isWanted: (envelope: Envelope) => boolean): Promise<Step | undefined> {
    const envelope = this.envelopeOf(message);
    if (!envelope && !this.#hasWarned) {
      this.#hasWarned = true;
      this.#warn(`${this.#where()} has messages that are not jobclock's, from offset ${message.offset}: skipped`);
    }
    const step = envelope && this.#admits(envelope) ? { envelope, records: this.#gapBefore(envelope) } : undefined;
    if (step && isWanted(step.envelope)) {
      const payload = await decodePayload(message.value ?? Buffer.alloc(0)).catch((error) => {
        throw this.#unreadable(message, error);
      });
      step.records = step.records.concat(payload.records);
    }
    this.offset = message.offset + 1;
    return step?.records.length ? step : undefined;
  }

  #admits(envelope: Envelope): boolean {
    const { cluster, epoch, writer, sequence } = envelope;
    const highest = this.#epochs.get(cluster) ?? 0;
    if (epoch !== 0 && epoch < highest) return false;
    if (epoch > highest) {
      this.#epochs.set(cluster, epoch);
      this.#restAsJson = undefined;
    }
    const last = this.#last.get(cluster);
    if (last?.writer === writer && sequence <= last.sequence) return false;
    this.#last.set(cluster, envelope);
    return true;
  }

  #gapBefore({ cluster, fromMs, toMs }: Envelope): LogRecord[] {
    if (!this.#marked || this.#marked.has(cluster)) return [];
    this.#marked.add(cluster);
    this.#restAsJson = undefined;
    const reason = "Kafka's retention has removed the records of this time";
    // Records without a receive time have a period that starts at 0.
    return [
      { type: "GAP", cluster, fromMs: this.knownToMs(cluster) ?? 0, atMs: fromMs || toMs, reason } satisfies GapRecord,
    ];
  }

  #unreadable({ offset }: StoredMessage, error: unknown): UserError {
    return new UserError(`${this.#where()}: cannot read the message at ${offset}: ${(error as Error).message}`);
  }

  #where(): string {
    return `partition ${this.partition} of the topic ${this.#topic}`;
  }
}

import { randomUUID } from "node:crypto";
import type { Message, StoredMessage } from "./broker.ts";
import { MESSAGE_BYTES_MAX } from "./limits.ts";

/** A key of a compacted topic, and its value of any size. No value means that it is deleted. */
export type Entry = [key: string, value: Buffer | undefined];

const PIECE = "\0";

/**
 * Stores a value that is larger than a message as pieces under keys of their own. The first piece goes last, under the
 * entry's key, and says how many there are. One codec must see all of a key's messages, to delete pieces left over.
 */
export class EntryCodec {
  /** Pieces whose first has not come yet. */
  readonly #waiting = new Map<string, { version: string; value: Buffer }>();
  readonly #counts = new Map<string, number>();

  encode([key, value]: Entry): Message[] {
    const count = Math.max(1, Math.ceil((value?.length ?? 0) / MESSAGE_BYTES_MAX));
    const headers = count > 1 ? { count: String(count), version: randomUUID() } : undefined;
    const messages: Message[] = [];
    for (let index = Math.max(count, this.#counts.get(key) ?? 1) - 1; index >= 0; index--) {
      const piece = index < count && value?.subarray(index * MESSAGE_BYTES_MAX, (index + 1) * MESSAGE_BYTES_MAX);
      messages.push({ key: index > 0 ? key + PIECE + index : key, value: piece || null, headers });
    }
    this.#count(key, count);
    return messages;
  }

  /** Undefined until a value is whole. Compaction can take pieces from an old value, but then a newer one follows. */
  decode({ key, value, headers }: StoredMessage): Entry | undefined {
    const { version = "" } = headers;
    const count = Number(headers.count ?? 1);
    if (key.includes(PIECE)) {
      if (value) this.#waiting.set(key, { version, value });
      else this.#waiting.delete(key);
      return undefined;
    }
    this.#count(key, count);
    const pieces = value ? [value] : [];
    for (let index = 1; index < count; index++) {
      const piece = this.#waiting.get(key + PIECE + index);
      if (piece?.version !== version) return undefined;
      pieces.push(piece.value);
      this.#waiting.delete(key + PIECE + index);
    }
    // Always a copy, since a view would keep its whole fetch in memory.
    return [key, value ? Buffer.concat(pieces) : undefined];
  }

  #count(key: string, count: number): void {
    if (count > 1) this.#counts.set(key, count);
    else this.#counts.delete(key);
  }
}

/** Kafka's size limit is on all that one request brings to a partition. */
export function* requestsOf(messages: Message[]): Generator<Message[]> {
  const FRAME_BYTES = 100;
  let request: Message[] = [];
  let bytes = 0;
  for (const message of messages) {
    const size = Buffer.byteLength(message.key) + (message.value?.length ?? 0) + FRAME_BYTES;
    if (request.length > 0 && bytes + size > MESSAGE_BYTES_MAX) {
      yield request;
      request = [];
      bytes = 0;
    }
    request.push(message);
    bytes += size;
  }
  if (request.length > 0) yield request;
}

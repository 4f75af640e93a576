import { BATCHES_AHEAD_MAX, CHUNK_BYTES } from "../limits.ts";
import { type Chunks, joined, type Source } from "../sources/source.ts";

/** The bytes that are still needed, followed by more. The same bytes again at the end of the input. */
export type Fill = (held: Buffer, isInUse: boolean) => Promise<Buffer>;

/** A fill at least doubles what is held, since a framer starts its unfinished value afresh. */
function fillFromChunks(chunks: Chunks): Fill {
  const iterator = chunks[Symbol.asyncIterator]();
  return async (held) => {
    const pieces = held.length ? [held] : [];
    for (let wanted = Math.max(1, held.length); wanted > 0;) {
      const { done, value } = await iterator.next();
      if (done) break;
      pieces.push(value);
      wanted -= value.length;
    }
    return joined(pieces);
  };
}

/**
 * Reads a large file straight into a ring of buffers that threads share. A fresh buffer for each chunk would cost more in
 * page faults and copies than the reading does. The ring is longer than the batches that can be waiting.
 */
function fillFromFile(readAt: NonNullable<Source["readAt"]>): Fill {
  const ring: Buffer[] = [];
  let turn = 0;
  let position = 0;
  return async (held, isInUse) => {
    if (isInUse) turn = (turn + 1) % (BATCHES_AHEAD_MAX + 2);
    ring[turn] ??= Buffer.from(new SharedArrayBuffer(CHUNK_BYTES));
    const isLarge = 2 * held.length > CHUNK_BYTES;
    const buffer = isLarge ? Buffer.allocUnsafeSlow(2 * held.length) : (ring[turn] as Buffer);
    held.copy(buffer);
    const length = readAt(buffer.subarray(held.length), position);
    position += length;
    // Lets the answers of other threads in.
    await new Promise(setImmediate);
    return buffer.subarray(0, held.length + length);
  };
}

export const fillFrom = ({ chunks, readAt }: Pick<Source, "chunks" | "readAt">): Fill =>
  readAt ? fillFromFile(readAt) : fillFromChunks(chunks);

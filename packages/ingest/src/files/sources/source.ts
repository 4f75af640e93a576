import { Damage, type Problem } from "../damage.ts";

export type Chunks = AsyncIterable<Buffer>;

export interface Source {
  /** As shown to the user: `bundle.zip:pods/default.json`. */
  name: string;
  chunks: Chunks;
  /** The user named it. What is only found in a folder or an archive may be anything. */
  isNamed: boolean;
  /** Set while the bytes are those of a regular file, which can be read at any place. */
  path?: string;
  /** Set as well if that file is large. Gives the number of bytes read. */
  readAt?(buffer: Buffer, position: number): number;
}

/** What the layers of one file on disk share. */
export interface Unpacking {
  report(name: string, problem: Problem): void;
  /** For damage before any of the content has been seen. */
  reportUnread(source: Source, problem: Problem): void;
  countRead(bytes: number): void;
  /** Throws once the file has expanded past the limit. */
  countExpanded(bytes: number): void;
}

/** The first bytes, at least `length` of them if there are as many, and the whole stream again. */
export async function peek(chunks: Chunks, length: number): Promise<[Buffer, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const pieces: Buffer[] = [];
  for (let held = 0; held < length;) {
    const { done, value } = await iterator.next();
    if (done) break;
    pieces.push(value);
    held += value.length;
  }
  const head = joined(pieces);
  let isHeadDue = head.length > 0;
  const again: AsyncIterator<Buffer> = {
    next: async () => {
      if (!isHeadDue) return iterator.next();
      isHeadDue = false;
      return { value: head };
    },
  };
  return [head, { [Symbol.asyncIterator]: () => again }];
}

export const joined = (pieces: Buffer[]): Buffer =>
  pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);

/** All of a stream, for what cannot be read piece by piece. */
export async function whole(chunks: Chunks, bytesMax: number, tooLarge: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > bytesMax) throw new Damage(tooLarge);
    pieces.push(chunk);
  }
  return Buffer.concat(pieces);
}

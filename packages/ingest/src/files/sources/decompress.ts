import type { Gunzip, ZstdDecompress } from "node:zlib";
import { CUT_SHORT, Damage } from "../damage.ts";
import { CHUNK_BYTES } from "../limits.ts";
import { type Chunks, joined, type Source, type Unpacking } from "./source.ts";

const OUTPUT = { chunkSize: 256 * 1024 };

/**
 * Writes small pieces, so that no step expands to much. A stream pipeline would lose the output just before a cut.
 * Returns how many bytes followed what the stream took for its end.
 */
async function* expand(
  { name, chunks }: Source,
  unpacking: Unpacking,
  pieceBytes: number,
  stream: Gunzip | ZstdDecompress,
): AsyncGenerator<Buffer, number> {
  const { finished } = await import("node:stream/promises");
  let outputs: Buffer[] = [];
  let heldBytes = 0;
  let givenBytes = 0;
  stream.on("data", (output: Buffer) => {
    outputs.push(output);
    heldBytes += output.length;
  });
  const isWhole = finished(stream).then(
    () => true,
    () => false,
  );
  const write = (piece: Buffer) =>
    new Promise<void>((resolve, reject) => {
      stream.once("error", reject).write(piece, () => {
        stream.off("error", reject);
        resolve();
      });
    });
  function* release(): Iterable<Buffer> {
    unpacking.countExpanded(heldBytes);
    const ready = outputs;
    const bytes = heldBytes;
    outputs = [];
    heldBytes = 0;
    // One small piece can expand to 32 MiB, which is handed on in chunks.
    const perChunk = Math.ceil((ready.length * CHUNK_BYTES) / bytes);
    while (ready.length) yield joined(ready.splice(0, perChunk));
  }
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += pieceBytes) {
      await write(chunk.subarray(at, at + pieceBytes));
      if (heldBytes >= CHUNK_BYTES) yield* release();
    }
    givenBytes += chunk.length;
    yield* release();
  }
  stream.end();
  if (!(await isWhole)) unpacking.report(name, CUT_SHORT);
  yield* release();
  return (await isWhole) ? givenBytes - stream.bytesWritten : 0;
}

/** Zeros may follow, as padding. zlib refuses anything else. */
export async function* gunzip(source: Source, unpacking: Unpacking): Chunks {
  const { createGunzip } = await import("node:zlib");
  yield* expand(source, unpacking, 32 * 1024, createGunzip(OUTPUT));
}

export async function* unzstd(source: Source, unpacking: Unpacking): Chunks {
  const { createZstdDecompress } = await import("node:zlib");
  // Node stops in silence at a frame whose start is damaged.
  const unread = yield* expand(source, unpacking, 2 * 1024, createZstdDecompress(OUTPUT));
  if (unread > 0) throw new Damage(`its last ${unread} bytes are not zstd`);
}

export const fromUtf16 = (encoding: "utf-16le" | "utf-16be") =>
  async function* ({ chunks }: Source): Chunks {
    const decoder = new TextDecoder(encoding);
    for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  };

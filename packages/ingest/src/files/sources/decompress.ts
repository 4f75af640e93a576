import { CUT_SHORT } from "../damage.ts";
import { CHUNK_BYTES } from "../limits.ts";
import { type Chunks, joined, type Source, type Unpacking } from "./source.ts";

/** Gives it input, or the end, and resolves when all output of that has been handed over. */
type Push = (piece: Buffer | undefined) => Promise<void> | void;

/** Pushes small pieces, so that no step expands to much. A stream pipeline would lose the output just before a cut. */
async function* expand(
  { name, chunks }: Source,
  unpacking: Unpacking,
  pieceBytes: number,
  start: (onOutput: (output: Buffer) => void) => Push,
): Chunks {
  let outputs: Buffer[] = [];
  let heldBytes = 0;
  const push = start((output) => {
    outputs.push(output);
    heldBytes += output.length;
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
      await push(chunk.subarray(at, at + pieceBytes));
      if (heldBytes >= CHUNK_BYTES) yield* release();
    }
    yield* release();
  }
  try {
    await push(undefined);
  } catch {
    unpacking.report(name, CUT_SHORT);
  }
  yield* release();
}

export async function* gunzip(source: Source, unpacking: Unpacking): Chunks {
  const { createGunzip } = await import("node:zlib");
  const { finished } = await import("node:stream/promises");
  yield* expand(source, unpacking, 32 * 1024, (onOutput) => {
    const stream = createGunzip({ chunkSize: 256 * 1024 }).on("data", onOutput);
    const ended = finished(stream);
    ended.catch(() => {});
    return (piece) => {
      if (piece)
        return new Promise((resolve, reject) => {
          stream.once("error", reject).write(piece, () => {
            stream.off("error", reject);
            resolve();
          });
        });
      stream.end();
      return ended;
    };
  });
}

export async function* unzstd(source: Source, unpacking: Unpacking): Chunks {
  const { Decompress } = await import("fzstd");
  yield* expand(source, unpacking, 2 * 1024, (onOutput) => {
    const stream = new Decompress((output) => onOutput(Buffer.from(output)));
    return (piece) => stream.push(piece ?? new Uint8Array(), !piece);
  });
}

export const fromUtf16 = (encoding: "utf-16le" | "utf-16be") =>
  async function* ({ chunks }: Source): Chunks {
    const decoder = new TextDecoder(encoding);
    for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  };

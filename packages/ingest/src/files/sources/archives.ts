import { Readable } from "node:stream";
import { extract } from "tar-stream";
import { fromBufferPromise, openPromise, type ZipFile } from "yauzl";
import { Damage } from "../damage.ts";
import { HELD_ZIP_BYTES_MAX, MIB } from "../limits.ts";
import { type Chunks, type Source, type Unpacking, whole } from "./source.ts";

export async function* tarEntries({ name, chunks }: Source): AsyncIterable<Source> {
  const archive = extract();
  const input = Readable.from(chunks, { highWaterMark: 1 }).on("error", (error) => archive.destroy(error));
  input.pipe(archive as unknown as NodeJS.WritableStream);
  try {
    for await (const entry of archive) {
      const iterator = entry[Symbol.asyncIterator]() as AsyncIterator<Buffer>;
      const content = { [Symbol.asyncIterator]: () => ({ next: () => iterator.next() }) };
      if (entry.header.type === "file") yield { name: `${name}:${entry.header.name}`, chunks: content, isNamed: false };
      // The next entry lies behind whatever the reader has left of this one.
      while (!(await iterator.next()).done);
    }
  } finally {
    input.destroy();
  }
}

async function openZip({ path, chunks }: Source): Promise<ZipFile> {
  if (path) return openPromise(path);
  const tooLarge = `a zip in a pipe or an archive is limited to ${HELD_ZIP_BYTES_MAX / MIB} MiB; save it as a file`;
  return fromBufferPromise(await whole(chunks, HELD_ZIP_BYTES_MAX, tooLarge));
}

export async function* zipEntries(source: Source, unpacking: Unpacking): AsyncIterable<Source> {
  const zip = await openZip(source);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith("/")) continue;
    let stream: Readable | undefined;
    async function* content(): Chunks {
      if (entry.isEncrypted()) throw new Damage("it is encrypted; unpack the archive first");
      stream = await zip.openReadStreamPromise(entry);
      for await (const chunk of stream) {
        unpacking.countExpanded(chunk.length);
        yield chunk;
      }
    }
    try {
      yield { name: `${source.name}:${entry.fileName}`, chunks: content(), isNamed: false };
    } finally {
      stream?.destroy();
    }
    if (source.path) unpacking.countRead(entry.compressedSize);
  }
}

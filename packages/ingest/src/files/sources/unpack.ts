import { closeSync, openSync, readSync } from "node:fs";
import { open } from "node:fs/promises";
import { UserError } from "@jobclock/engine";
import { Damage } from "../damage.ts";
import {
  BATCHES_AHEAD_MAX,
  CHUNK_BYTES,
  EXPANSION_ALLOWANCE_BYTES,
  EXPANSION_RATIO_MAX,
  LAYERS_MAX,
} from "../limits.ts";
import { fromUtf16, gunzip, unzstd } from "./decompress.ts";
import { type Chunks, peek, type Source, type Unpacking } from "./source.ts";
import { type Found, reasonOf, STDIN } from "./walk.ts";

interface Layer {
  magic: string;
  offset?: number;
  decode?: (source: Source, unpacking: Unpacking) => Chunks;
  entries?: "tarEntries" | "zipEntries";
}

const LAYERS: Layer[] = [
  { magic: "\x1f\x8b", decode: gunzip },
  { magic: "\x28\xb5\x2f\xfd", decode: unzstd },
  // The skippable frame with which pzstd begins.
  { magic: "\x50\x2a\x4d\x18", decode: unzstd },
  { magic: "\xff\xfe", decode: fromUtf16("utf-16le") },
  { magic: "\xfe\xff", decode: fromUtf16("utf-16be") },
  { magic: "PK\x03\x04", entries: "zipEntries" },
  { magic: "ustar\0", offset: 257, entries: "tarEntries" },
  { magic: "ustar  \0", offset: 257, entries: "tarEntries" },
];
const MAGIC_BYTES = 265;

/** Gives whatever a library or the system throws the one type that the readers report. */
function asDamage(error: unknown, what: string): Error {
  const isOurs = error instanceof Damage || error instanceof UserError;
  return isOurs ? error : new Damage(`${what}: ${reasonOf(error)}`);
}

function guarded(chunks: Chunks): Chunks {
  const iterator = chunks[Symbol.asyncIterator]();
  const next = () => iterator.next().catch((error) => Promise.reject(asDamage(error, "cannot be read")));
  return { [Symbol.asyncIterator]: () => ({ next }) };
}

async function* unpack(source: Source, unpacking: Unpacking, depth: number): AsyncIterable<Source> {
  try {
    const [head, chunks] = await peek(guarded(source.chunks), MAGIC_BYTES);
    const whole = { ...source, chunks };
    const layer = LAYERS.find(
      ({ magic, offset = 0 }) => head.toString("latin1", offset, offset + magic.length) === magic,
    );
    if (!layer) yield whole;
    else if (depth === LAYERS_MAX) throw new Damage(`archives are nested deeper than the limit of ${LAYERS_MAX}`);
    else if (layer.decode) {
      yield* unpack(
        { ...source, path: undefined, readAt: undefined, chunks: layer.decode(whole, unpacking) },
        unpacking,
        depth + 1,
      );
    } else if (layer.entries) {
      const archives = await import("./archives.ts");
      for await (const entry of archives[layer.entries](whole, unpacking)) yield* unpack(entry, unpacking, depth + 1);
    }
  } catch (error) {
    const damage = asDamage(error, "the archive is damaged");
    if (!(damage instanceof Damage)) throw damage;
    unpacking.reportUnread(source, { message: damage.message });
  }
}

async function* fileChunks({ path, bytes }: Found): Chunks {
  const file = await open(path);
  // Reading ahead could block for ever on a pipe. A small file needs no large buffer.
  const size = Math.min(CHUNK_BYTES, Math.max(bytes ?? 0, 64 * 1024));
  try {
    for (;;) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(size), 0, size);
      if (!bytesRead) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

/** The plain texts in a file: itself, or what lies under its compression and in its archives. Nothing is unpacked to disk. */
export async function* sourcesIn(
  found: Found,
  { countRead, ...reporting }: Omit<Unpacking, "countExpanded">,
): AsyncIterable<Source> {
  const name = found.path === STDIN ? "standard input" : found.path;
  let [readBytes, expandedBytes] = [0, 0];
  function countExpanded(bytes: number): void {
    expandedBytes += bytes;
    if (expandedBytes <= EXPANSION_ALLOWANCE_BYTES + EXPANSION_RATIO_MAX * (found.bytes ?? readBytes)) return;
    throw new UserError(`${name}: expands past the limit of ${EXPANSION_RATIO_MAX} times its size; unpack it first`);
  }
  async function* counted(): Chunks {
    for await (const chunk of found.path === STDIN ? process.stdin : fileChunks(found)) {
      readBytes += chunk.length;
      countRead(chunk.length);
      yield chunk;
    }
  }
  const chunks = counted();
  const path = found.bytes === undefined ? undefined : found.path;
  let descriptor: number | undefined;
  function readAt(buffer: Buffer, position: number): number {
    try {
      descriptor ??= openSync(found.path, "r");
      const length = readSync(descriptor, buffer, 0, buffer.length, position);
      countRead(length);
      return length;
    } catch (error) {
      throw asDamage(error, "cannot be read");
    }
  }
  const isLarge = (found.bytes ?? 0) > BATCHES_AHEAD_MAX * CHUNK_BYTES;
  try {
    yield* unpack(
      { name, chunks, isNamed: found.isNamed, path, readAt: isLarge ? readAt : undefined },
      { ...reporting, countRead, countExpanded },
      0,
    );
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
    await chunks[Symbol.asyncIterator]().return?.();
  }
}

import { open, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UserError } from "@jobclock/engine";

export interface Segment {
  number: number;
  /** Holds what retention carried forward from all segments up to this number, and replaces them. */
  carried: boolean;
  path: string;
}

const SEGMENT_NAME = /^(\d{10})\.(log|carried)$/;

export function segmentAt(directory: string, number: number, carried = false): Segment {
  const name = `${String(number).padStart(10, "0")}.${carried ? "carried" : "log"}`;
  return { number, carried, path: join(directory, name) };
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** The segments of the log, oldest first, and those that retention has replaced but not yet deleted. */
export async function listSegments(directory: string): Promise<{ segments: Segment[]; replaced: Segment[] }> {
  const names = await readdir(directory).catch((error) => {
    if (errorCode(error) === "ENOENT") return [];
    throw new UserError(`cannot read the log ${directory}: ${error.message}`);
  });
  const all = names
    .flatMap((name) => {
      const match = SEGMENT_NAME.exec(name);
      return match ? [segmentAt(directory, Number(match[1]), match[2] === "carried")] : [];
    })
    .sort((a, b) => a.number - b.number || Number(a.carried) - Number(b.carried));
  const start = Math.max(
    all.findLastIndex((segment) => segment.carried),
    0,
  );
  return { segments: all.slice(start), replaced: all.slice(0, start) };
}

export async function readBytes(path: string, offset = 0, bytesMax = Number.POSITIVE_INFINITY): Promise<Buffer> {
  const file = await open(path);
  try {
    const buffer = Buffer.allocUnsafe(Math.min(Math.max((await file.stat()).size - offset, 0), bytesMax));
    let filled = 0;
    while (filled < buffer.length) {
      const { bytesRead } = await file.read(buffer, filled, buffer.length - filled, offset + filled);
      if (bytesRead === 0) break;
      filled += bytesRead;
    }
    return buffer.subarray(0, filled);
  } finally {
    await file.close();
  }
}

/** A new file's name is durable only once its folder is synced. */
export async function syncDirectory(directory: string): Promise<void> {
  const handle = await open(directory);
  await handle.sync().finally(() => handle.close());
}

/** After a crash, `path` holds either all of this or what it held before. */
export async function replaceFile(path: string, parts: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<void> {
  const draft = `${path}.draft`;
  const file = await open(draft, "w", 0o600);
  try {
    for await (const part of parts) await file.appendFile(part);
    await file.sync();
    await rename(draft, path);
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
  await syncDirectory(dirname(path));
}

import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { Readable } from "node:stream";
import { sumOf, UserError } from "@jobclock/engine";
import { pack } from "tar-stream";
import { NEWEST_FILE, noteNewest } from "./holes.ts";
import { type Located, scan } from "./scan.ts";
import { errorCode, listSegments, readBytes, replaceFile, type Segment, syncDirectory } from "./segments.ts";
import { checkedFrames, wholeSegments } from "./walk.ts";

interface Copy {
  segment: Segment;
  bytes: Buffer;
}

/** Without a batch that is still being written. */
function wholeBatchesOf(segment: Segment, bytes: Buffer, isLast: boolean): Buffer {
  const last = [...scan(segment, bytes, 0, isLast)].at(-1);
  return bytes.subarray(0, last ? last.offset + last.frame.bytes.length : 0);
}

/**
 * The segments, oldest first, each checked. Undefined ends an attempt that retention overtook: what it has carried
 * comes next, and replaces those before it, in the copy as in the log.
 */
async function* attempt(directory: string, copied: Set<string>): AsyncGenerator<Copy | undefined> {
  const segments = await wholeSegments(directory);
  let previous: Located | undefined;
  for (const segment of segments) {
    const bytes = await readBytes(segment.path).catch((error) => {
      if (errorCode(error) !== "ENOENT") throw error;
    });
    if (!bytes) return yield undefined;
    for (const located of checkedFrames(segment, bytes, segments, previous)) previous = located;
    if (!copied.has(segment.path))
      yield { segment, bytes: wholeBatchesOf(segment, bytes, segment === segments.at(-1)) };
    copied.add(segment.path);
  }
}

async function* copiesOf(directory: string): AsyncGenerator<Copy> {
  const copied = new Set<string>();
  for (let isOvertaken = true; isOvertaken;) {
    isOvertaken = false;
    for await (const copy of attempt(directory, copied)) {
      if (copy) yield copy;
      else isOvertaken = true;
    }
  }
}

/** Copies the log as it was at some moment during the call. The folder appears only once it is whole. */
export async function backUpToFolder(directory: string, target: string): Promise<{ bytes: number }> {
  const found = await readdir(target).catch(() => []);
  if (found.length > 0) throw new UserError(`${target} is not empty: a backup needs a folder of its own`);
  const draft = `${resolve(target)}.${process.pid}.partial`;
  try {
    await mkdir(draft, { recursive: true, mode: 0o700 });
    const sizes = new Map<string, number>();
    for await (const { segment, bytes } of copiesOf(directory)) {
      const path = join(draft, basename(segment.path));
      await replaceFile(path, [bytes]);
      sizes.set(path, bytes.length);
    }
    const { segments, replaced } = await listSegments(draft);
    for (const { path } of replaced) await rm(path);
    await noteNewest(draft, segments.at(-1) as Segment);
    await rename(draft, target);
    await syncDirectory(dirname(draft));
    return { bytes: sumOf(segments, ({ path }) => sizes.get(path) ?? 0) };
  } catch (error) {
    await rm(draft, { recursive: true, force: true }).catch(() => undefined);
    throw errorCode(error) ? new UserError(`cannot back up to ${target}: ${(error as Error).message}`) : error;
  }
}

/** The same copy as a tar archive of the folder `log`. The stream fails if the log is damaged. */
export function backUpToTar(directory: string): Readable {
  const archive = pack();
  const add = (name: string, bytes: Buffer) =>
    new Promise<void>((done, fail) => {
      archive.entry({ name: `log/${name}`, mode: 0o600 }, bytes, (error) => (error ? fail(error) : done()));
    });
  async function fill(): Promise<void> {
    // First, so that an archive which was cut short shows it.
    const newest = (await wholeSegments(directory)).at(-1) as Segment;
    archive.entry({ name: "log", type: "directory", mode: 0o700 });
    await add(NEWEST_FILE, Buffer.from(`${newest.number}\n`));
    for await (const { segment, bytes } of copiesOf(directory)) await add(basename(segment.path), bytes);
    archive.finalize();
  }
  fill().catch((error) => archive.destroy(error));
  return Readable.from(archive);
}

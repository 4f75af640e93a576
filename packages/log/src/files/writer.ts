import { type FileHandle, mkdir, open, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type LogRecord, UserError } from "@jobclock/engine";
import { encodeFrame, type Frame, HAS_RESUME } from "../frame.ts";
import { BATCH_RECORDS_MAX, SEGMENT_AGE_MS_MAX } from "../limits.ts";
import { tryLock } from "../lock.ts";
import type { Batch, LogWriter, Resume, ResumeVersions, WriterOptions } from "../log.ts";
import { decodePayload, encodePayload, receivedDuring } from "../payload.ts";
import { BatchClock } from "../written-at.ts";
import { notedNewest, noteNewest } from "./holes.ts";
import { positionOf } from "./position.ts";
import { scan } from "./scan.ts";
import { listSegments, readBytes, type Segment, segmentAt, syncDirectory } from "./segments.ts";
import { demandNewest } from "./walk.ts";

export function lockForWriting(directory: string): () => void {
  const unlock = tryLock(join(directory, "lock"));
  if (!unlock) throw new UserError(`another jobclock is writing to ${directory}: a log has one writer at a time`);
  return unlock;
}

/** The segment that is being appended to. */
interface Tail {
  segment: Segment;
  file: FileHandle;
  syncedBytes: number;
  startedAtMs: number | undefined;
}

async function openTail(segment: Segment, frames: Frame[]): Promise<Tail> {
  const file = await open(segment.path, "a", 0o600);
  const syncedBytes = frames.reduce((sum, frame) => sum + frame.bytes.length, 0);
  await file.truncate(syncedBytes);
  // The last writer may have died between writing and syncing, and its resume versions are about to be trusted.
  await file.sync();
  await syncDirectory(dirname(segment.path));
  return { segment, file, syncedBytes, startedAtMs: frames[0]?.writtenAtMs };
}

/** Trims a torn write, and finds where the last writer stopped. */
async function recover(directory: string): Promise<{ tail: Tail; frames: Frame[] }> {
  const { segments, replaced } = await listSegments(directory);
  demandNewest(directory, segments, await notedNewest(directory));
  for (const { path } of replaced) await rm(path);
  const last = segments.at(-1);
  const framesOf = async (segment: Segment) =>
    [...scan(segment, await readBytes(segment.path), 0, segment === last)].map(({ frame }) => frame);

  const active = last && !last.carried ? last : segmentAt(directory, (last?.number ?? 0) + 1);
  const activeFrames = active === last ? await framesOf(active) : [];
  let frames = activeFrames;
  for (const segment of segments.toReversed()) if (frames.length === 0) frames = await framesOf(segment);
  return { tail: await openTail(active, activeFrames), frames };
}

export class FileWriter implements LogWriter {
  readonly epoch: number;
  #tail: Tail;
  #sequence: number;
  readonly #clock: BatchClock;
  #resume: Map<string, ResumeVersions>;
  #queue: Promise<unknown> = Promise.resolve();
  /** A failed write may have left bytes after the last acknowledged batch. */
  #mustTrim = false;
  #closing: Promise<void> | undefined;
  readonly #directory: string;
  readonly #segmentBytesMax: number;
  readonly #unlock: () => void;

  static async open(directory: string, segmentBytesMax: number, options: WriterOptions): Promise<FileWriter> {
    if (await mkdir(directory, { recursive: true, mode: 0o700 })) await syncDirectory(dirname(directory));
    const unlock = lockForWriting(directory);
    try {
      const { tail, frames } = await recover(directory);
      const withResume = frames.findLast((frame) => frame.flags & HAS_RESUME);
      const resume = withResume && (await decodePayload(withResume.payload)).resume;
      return new FileWriter({ tail, last: frames.at(-1), resume: resume ?? {}, segmentBytesMax, options, unlock });
    } catch (error) {
      unlock();
      throw error;
    }
  }

  private constructor(found: {
    tail: Tail;
    last: Frame | undefined;
    resume: Record<string, ResumeVersions>;
    segmentBytesMax: number;
    options: WriterOptions;
    unlock: () => void;
  }) {
    const { tail, last } = found;
    this.epoch = Math.max((last?.epoch ?? 0) + 1, found.options.epoch ?? 1);
    this.#tail = tail;
    this.#sequence = last ? last.sequence + last.count : 0;
    this.#clock = new BatchClock(found.options.cluster !== undefined);
    this.#resume = new Map(Object.entries(found.resume));
    this.#directory = dirname(tail.segment.path);
    this.#segmentBytesMax = found.segmentBytesMax;
    this.#unlock = found.unlock;
  }

  resumeVersions(cluster: string): ResumeVersions {
    return { ...this.#resume.get(cluster) };
  }

  append(records: LogRecord[], resume?: Resume): Promise<Batch[]> {
    if (this.#closing) return Promise.reject(new Error(`the log ${this.#directory} is closed`));
    const snapshot = structuredClone(resume);
    const appended = this.#queue.then(() => this.#write(records, snapshot));
    // Appends that are queued behind a failure fail with it: their resume versions would skip what was lost.
    this.#queue = appended;
    appended.catch(() => {
      if (this.#queue === appended) this.#queue = Promise.resolve();
    });
    return appended;
  }

  close(): Promise<void> {
    this.#closing ??= Promise.allSettled([this.#queue])
      .then(() => this.#tail.file.close())
      .finally(this.#unlock);
    return this.#closing;
  }

  async #write(records: LogRecord[], resume: Resume | undefined): Promise<Batch[]> {
    if (records.length === 0 && !resume) return [];
    try {
      const writtenAtMs = this.#clock.writtenAtMs(records);
      await this.#prepareTail(writtenAtMs);
      const resumeAfter = resume ? new Map(this.#resume).set(resume.cluster, resume.versions) : this.#resume;
      const { batches, bytes } = await this.#encode(records, resumeAfter, writtenAtMs);

      this.#mustTrim = true;
      await this.#tail.file.appendFile(bytes);
      await this.#tail.file.datasync();
      this.#mustTrim = false;

      this.#tail.syncedBytes += bytes.length;
      this.#tail.startedAtMs ??= writtenAtMs;
      this.#sequence += records.length;
      this.#resume = resumeAfter;
      return batches;
    } catch (error) {
      // If this fails too, the next append tries again.
      await this.#trim().catch(() => undefined);
      throw new UserError(`cannot write to the log ${this.#directory}: ${(error as Error).message}`);
    }
  }

  async #trim(): Promise<void> {
    if (!this.#mustTrim) return;
    await this.#tail.file.truncate(this.#tail.syncedBytes);
    await this.#tail.file.sync();
    this.#mustTrim = false;
  }

  async #prepareTail(nowMs: number): Promise<void> {
    await this.#trim();
    const { segment, file, syncedBytes, startedAtMs = nowMs } = this.#tail;
    // Also when the time has jumped back: retention takes no batch to be much later than its segment's first.
    if (syncedBytes < this.#segmentBytesMax && Math.abs(nowMs - startedAtMs) < SEGMENT_AGE_MS_MAX) return;
    this.#tail = await openTail(segmentAt(this.#directory, segment.number + 1), []);
    await file.close();
    await noteNewest(this.#directory, this.#tail.segment);
  }

  async #encode(all: LogRecord[], resumeAfter: Map<string, ResumeVersions>, writtenAtMs: number) {
    const batches: Batch[] = [];
    const frames: Buffer[] = [];
    let offset = this.#tail.syncedBytes;
    for (let start = 0; start === 0 || start < all.length; start += BATCH_RECORDS_MAX) {
      const records = all.slice(start, start + BATCH_RECORDS_MAX);
      const versions = start + records.length === all.length ? resumeAfter : this.#resume;
      // Each segment starts with the versions, so that a writer needs to read only the last one.
      const resume = versions !== this.#resume || offset === 0 ? Object.fromEntries(versions) : undefined;
      const stamp = { epoch: this.epoch, sequence: this.#sequence + start, writtenAtMs };
      const received = receivedDuring(records, writtenAtMs);
      const header = { ...stamp, flags: resume ? HAS_RESUME : 0, count: records.length, received };
      const frame = encodeFrame(header, await encodePayload({ records, resume }));
      const { segment } = this.#tail;
      batches.push({ ...stamp, records, era: segment.number, position: positionOf(segment, offset, frame) });
      frames.push(frame);
      offset += frame.length;
    }
    return { batches, bytes: Buffer.concat(frames) };
  }
}

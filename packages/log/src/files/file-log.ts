import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { UserError } from "@jobclock/engine";
import { SEGMENT_BYTES_MAX } from "../limits.ts";
import type {
  Batch,
  Expired,
  Log,
  LogWriter,
  PackedBatch,
  Position,
  ReadOptions,
  Retention,
  WriterOptions,
} from "../log.ts";
import { locate, positionOf } from "./position.ts";
import { readBatches, readFrames } from "./reader.ts";
import { findExpired } from "./retention.ts";
import { existingSegments } from "./walk.ts";
import { FileWriter } from "./writer.ts";

/** A log in a folder. Touches nothing until it is read or written. */
export class FileLog implements Log {
  readonly location: string;
  readonly cacheDirectory: string;
  readonly #segmentBytesMax: number;

  constructor(directory: string, { segmentBytesMax = SEGMENT_BYTES_MAX } = {}) {
    this.location = directory;
    this.cacheDirectory = join(directory, "cache");
    this.#segmentBytesMax = segmentBytesMax;
  }

  read(options: ReadOptions = {}): AsyncIterable<Batch> {
    return readBatches(this.location, options);
  }

  async *readPacked(): AsyncIterable<PackedBatch> {
    for await (const { segment, offset, frame } of readFrames(this.location))
      yield { payload: frame.payload, count: frame.count, position: positionOf(segment, offset, frame.bytes) };
  }

  async has(position: Position): Promise<boolean> {
    return (await locate(await existingSegments(this.location), position)) !== undefined;
  }

  /** The oldest segment, which retention replaces, and the damaged files that each repair has set aside. */
  async origin(): Promise<string> {
    const [oldest] = await existingSegments(this.location);
    const setAside = (await readdir(this.location)).filter((name) => name.endsWith(".damaged"));
    return [basename(oldest?.path ?? ""), ...setAside.sort()].join(" ");
  }

  async openWriter(options: WriterOptions = {}): Promise<LogWriter> {
    try {
      return await FileWriter.open(this.location, this.#segmentBytesMax, options);
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError(`cannot write to the log ${this.location}: ${(error as Error).message}`);
    }
  }

  expired(retention: Retention, nowMs: number | undefined): Promise<Expired | undefined> {
    return findExpired(this.location, retention, nowMs);
  }

  /** Readers and writers close their own files. */
  async close(): Promise<void> {}
}

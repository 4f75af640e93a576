import { rm, stat } from "node:fs/promises";
import type { LogRecord } from "@jobclock/engine";
import { CARRIES_ON, encodeFrame, type FrameHeader, HEADER_BYTES, parseFrame, STANDS_IN } from "../frame.ts";
import { SEGMENT_AGE_MS_MAX } from "../limits.ts";
import type { Expired, Retention } from "../log.ts";
import { encodePayload, receivedDuring } from "../payload.ts";
import { SEGMENTS_KEPT_MIN } from "./holes.ts";
import { batchesOf, readFrames } from "./reader.ts";
import { readBytes, replaceFile, type Segment, segmentAt } from "./segments.ts";
import { existingSegments } from "./walk.ts";

async function firstHeader(segment: Segment): Promise<FrameHeader | undefined> {
  const parsed = parseFrame(await readBytes(segment.path, 0, HEADER_BYTES));
  return parsed.is === "short" ? parsed.header : undefined;
}

type Age = "old" | "young" | "unknown";

/** A writer's clock can have been wrong either way, so a segment is as young as any of its dates allows. */
function ageOf(first: FrameHeader | undefined, next: FrameHeader, nowMs: number | undefined, ageMsMax: number): Age {
  if (!first || nowMs === undefined) return "young";
  if (first.writtenAtMs > nowMs + SEGMENT_AGE_MS_MAX) return "unknown";
  const spanMs = next.writtenAtMs - first.writtenAtMs;
  const lastAtMs = first.writtenAtMs + (spanMs >= 0 ? Math.min(spanMs, SEGMENT_AGE_MS_MAX) : SEGMENT_AGE_MS_MAX);
  return nowMs - lastAtMs > ageMsMax ? "old" : "young";
}

/** The last segment that has to go, and the header that follows it. One of unknown age goes when a later one does. */
async function findCut(segments: Segment[], retention: Retention, nowMs: number | undefined) {
  const { ageMsMax = Number.POSITIVE_INFINITY, bytesMax = Number.POSITIVE_INFINITY } = retention;
  const sizes = await Promise.all(segments.map(async ({ path }) => (await stat(path)).size));
  let bytes = sizes.reduce((sum, size) => sum + size, 0);
  let cut: { last: Segment; next: FrameHeader } | undefined;
  for (const [index, segment] of segments.slice(0, -SEGMENTS_KEPT_MIN).entries()) {
    if (segment.carried) continue;
    const next = await firstHeader(segments[index + 1] as Segment);
    if (!next) break;
    const age = bytes > bytesMax ? "old" : ageOf(await firstHeader(segment), next, nowMs, ageMsMax);
    if (age === "young") break;
    bytes -= sizes[index] ?? 0;
    if (age === "old") cut = { last: segment, next };
  }
  return cut;
}

export async function findExpired(
  directory: string,
  retention: Retention,
  nowMs: number | undefined,
): Promise<Expired | undefined> {
  const segments = await existingSegments(directory);
  const cut = await findCut(segments, retention, nowMs);
  if (!cut) return undefined;
  const { last, next } = cut;

  async function* expiredFrames() {
    for await (const located of readFrames(directory)) {
      if (located.segment.number > last.number) return;
      yield located;
    }
  }

  async function standIn(records: LogRecord[], flags: number): Promise<Buffer> {
    // Dated before all that stays, so that being carried does not make a workload young again.
    const writtenAtMs = next.writtenAtMs - 1;
    const header = { ...next, flags, count: records.length, writtenAtMs };
    return encodeFrame({ ...header, received: receivedDuring(records, writtenAtMs) }, await encodePayload({ records }));
  }

  /** They end with an empty batch, so that a file which was cut between two batches shows it. */
  async function* standIns(carried: AsyncIterable<LogRecord[]>) {
    for await (const records of carried) if (records.length > 0) yield standIn(records, STANDS_IN | CARRIES_ON);
    yield standIn([], STANDS_IN);
  }

  return {
    beforeMs: next.writtenAtMs,
    beforeEra: last.number + 1,
    read: () => batchesOf(expiredFrames()),
    async replaceWith(carried) {
      await replaceFile(segmentAt(directory, last.number, true).path, standIns(carried));
      for (const { number, path } of segments) if (number <= last.number) await rm(path);
    },
  };
}

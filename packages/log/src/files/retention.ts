import { rm, stat } from "node:fs/promises";
import type { LogRecord } from "@jobclock/engine";
import { encodeFrame, type FrameHeader, HEADER_BYTES, parseFrame, STANDS_IN } from "../frame.ts";
import type { Expired, Retention } from "../log.ts";
import { encodePayload, receivedDuring } from "../payload.ts";
import { batchesOf, existingSegments, readFrames } from "./reader.ts";
import { readBytes, replaceFile, type Segment, segmentAt } from "./segments.ts";

async function firstHeader(segment: Segment): Promise<FrameHeader | undefined> {
  const parsed = parseFrame(await readBytes(segment.path, 0, HEADER_BYTES));
  return parsed.is === "short" ? parsed.header : undefined;
}

/** The last segment that has to go, and the header that follows it. The two newest always stay, for followers. */
async function findCut(segments: Segment[], retention: Retention, nowMs: number) {
  const { ageMsMax = Number.POSITIVE_INFINITY, bytesMax = Number.POSITIVE_INFINITY } = retention;
  const sizes = await Promise.all(segments.map(async ({ path }) => (await stat(path)).size));
  let bytes = sizes.reduce((sum, size) => sum + size, 0);
  let cut: { last: Segment; next: FrameHeader } | undefined;
  for (const [index, segment] of segments.slice(0, -2).entries()) {
    if (segment.carried) continue;
    const following = segments[index + 1];
    const next = following && (await firstHeader(following));
    if (!next || (bytes <= bytesMax && nowMs - next.writtenAtMs <= ageMsMax)) break;
    bytes -= sizes[index] ?? 0;
    cut = { last: segment, next };
  }
  return cut;
}

export async function findExpired(
  directory: string,
  retention: Retention,
  nowMs: number,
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

  async function* standIns(carried: AsyncIterable<LogRecord[]>) {
    // Dated before all that stays, so that being carried does not make a workload young again.
    const writtenAtMs = next.writtenAtMs - 1;
    for await (const records of carried) {
      if (records.length === 0) continue;
      const received = receivedDuring(records, writtenAtMs);
      const header = { ...next, flags: STANDS_IN, count: records.length, writtenAtMs, received };
      yield encodeFrame(header, await encodePayload({ records }));
    }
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

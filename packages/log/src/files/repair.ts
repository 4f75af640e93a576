import { stat } from "node:fs/promises";
import { DEFAULT_CLUSTER, type GapRecord, type Period } from "@jobclock/engine";
import { encodeFrame, type Frame, type FrameHeader, isTorn, MAGIC, parseFrame, STANDS_IN } from "../frame.ts";
import { decodePayload, encodePayload } from "../payload.ts";
import { FileLog } from "./file-log.ts";
import { holeAtStartOf, joins, missingNewest, notedNewest } from "./holes.ts";
import { newerFormat } from "./scan.ts";
import { readBytes, replaceFile, type Segment, segmentAt } from "./segments.ts";
import { existingSegments } from "./walk.ts";
import { lockForWriting } from "./writer.ts";

export interface Hole {
  segment: Segment;
  offset: number;
  /** Zero where whole batches or segments are missing. */
  bytes: number;
  /** Undefined where nothing tells, as at either end of the log. */
  records: number | undefined;
  period: Period;
}

interface Found extends Pick<Hole, "segment" | "offset" | "bytes"> {
  before: FrameHeader | undefined;
  /** The lost batch's header, when that is whole and no other batch was lost with it. */
  own?: FrameHeader | undefined;
  after?: FrameHeader;
}

function nextWholeFrame(bytes: Buffer, from: number): number {
  for (let at = bytes.indexOf(MAGIC, from); at >= 0; at = bytes.indexOf(MAGIC, at + 1))
    if (["whole", "newer"].includes(parseFrame(bytes.subarray(at)).is)) return at;
  return bytes.length;
}

const headerOf = ({ bytes: _bytes, payload: _payload, ...header }: Frame): FrameHeader => header;

async function survey(segments: Segment[], lostNewest: Segment | undefined): Promise<Found[]> {
  const found: Found[] = [];
  let before: FrameHeader | undefined;
  for (const segment of segments) {
    const bytes = await readBytes(segment.path);
    if (segment.path === lostNewest?.path || holeAtStartOf(segment, bytes, segments))
      found.push({ segment, offset: 0, bytes: 0, before });
    for (let offset = 0; offset < bytes.length;) {
      const parsed = parseFrame(bytes.subarray(offset));
      if (parsed.is === "newer") throw newerFormat(segment, parsed.version);
      if (parsed.is === "whole") {
        const after = headerOf(parsed.frame);
        const open = found.filter((hole) => !hole.after);
        if (open.length === 0 && (before || !segments[0]?.carried) && !joins(before, after))
          found.push({ segment, offset, bytes: 0, before, after });
        for (const hole of open) hole.after = after;
        before = after;
        offset += parsed.frame.bytes.length;
      } else if (segment === segments.at(-1) && isTorn(bytes.subarray(offset))) break;
      else {
        const end = nextWholeFrame(bytes, offset + 1);
        found.push({ segment, offset, bytes: end - offset, before, own: parsed.header });
        offset = end;
      }
    }
  }
  return found;
}

/** Errs on the wide side: time wrongly called unknown is better than a wrong answer. */
async function describe({ segment, offset, bytes, before, own, after }: Found): Promise<Hole> {
  const isCounted = before && after && !(before.flags & STANDS_IN);
  const records = isCounted ? Math.max(after.sequence - before.sequence - before.count, 0) : undefined;
  const isAlone = own && after && own.sequence + own.count === after.sequence && (!before || joins(before, own));
  if (isAlone) return { segment, offset, bytes, records: own.count, period: own.received };
  const lastWriteMs = Math.ceil((await stat(segment.path)).mtimeMs);
  const fromMs = Math.min(before?.received.fromMs ?? 0, own?.received.fromMs ?? Number.POSITIVE_INFINITY);
  const toMs = Math.max(after?.received.toMs ?? lastWriteMs, own?.received.toMs ?? 0, fromMs);
  return { segment, offset, bytes, records, period: { fromMs, toMs } };
}

async function clustersIn(segments: Segment[]): Promise<string[]> {
  const clusters = new Set<string>();
  for (const { path } of segments) {
    const bytes = await readBytes(path);
    for (let at = nextWholeFrame(bytes, 0); at < bytes.length; at = nextWholeFrame(bytes, at + 1)) {
      const parsed = parseFrame(bytes.subarray(at));
      if (parsed.is !== "whole") continue;
      for (const { cluster } of (await decodePayload(parsed.frame.payload)).records) clusters.add(cluster);
    }
  }
  return clusters.size > 0 ? [...clusters] : [DEFAULT_CLUSTER];
}

async function standIn({ before, own, after }: Found, period: Period, clusters: string[]): Promise<Buffer> {
  const reason = "the log was damaged";
  const records = clusters.map(
    (cluster): GapRecord => ({ type: "GAP", cluster, fromMs: period.fromMs, atMs: period.toMs, reason }),
  );
  const like = own ?? before ?? after;
  const header: FrameHeader = {
    flags: STANDS_IN,
    epoch: like?.epoch ?? 1,
    sequence: before ? before.sequence + before.count : (own?.sequence ?? 0),
    count: records.length,
    writtenAtMs: like?.writtenAtMs ?? period.toMs,
    received: period,
  };
  return encodeFrame(header, await encodePayload({ records }));
}

async function mend(directory: string): Promise<{ holes: Hole[]; clusters: string[] }> {
  await existingSegments(directory);
  const unlock = lockForWriting(directory);
  try {
    const missing = missingNewest(await existingSegments(directory), await notedNewest(directory));
    const lostNewest = missing === undefined ? undefined : segmentAt(directory, missing);
    if (lostNewest) await replaceFile(lostNewest.path, []);
    const segments = await existingSegments(directory);
    const found = await survey(segments, lostNewest);
    if (found.length === 0) return { holes: [], clusters: [] };
    const clusters = await clustersIn(segments);
    const holes: Hole[] = [];
    for (const segment of new Set(found.map((hole) => hole.segment))) {
      const bytes = await readBytes(segment.path);
      const parts: Buffer[] = [];
      let copiedTo = 0;
      for (const damage of found.filter((hole) => hole.segment === segment)) {
        const hole = await describe(damage);
        holes.push(hole);
        parts.push(bytes.subarray(copiedTo, hole.offset), await standIn(damage, hole.period, clusters));
        copiedTo = hole.offset + hole.bytes;
      }
      await replaceFile(`${segment.path}.${Date.now()}.damaged`, [bytes]);
      await replaceFile(segment.path, [...parts, bytes.subarray(copiedTo)]);
    }
    return { holes, clusters };
  } finally {
    unlock();
  }
}

/** Keeps every whole batch, and puts a gap for each cluster in the place of each hole. Damaged files are set aside. */
export async function repairLog(directory: string): Promise<Hole[]> {
  const { holes, clusters } = await mend(directory);
  if (holes.length === 0) return holes;
  // The recorder has to list again, or it would never learn what the lost records said of objects that still exist.
  const writer = await new FileLog(directory).openWriter();
  try {
    for (const cluster of clusters) await writer.append([], { cluster, versions: {} });
  } finally {
    await writer.close();
  }
  return holes;
}

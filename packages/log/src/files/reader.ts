import { setTimeout as sleep } from "node:timers/promises";
import { type Period, UserError } from "@jobclock/engine";
import { FOLLOW_POLL_MS } from "../limits.ts";
import type { Batch, Position, ReadOptions } from "../log.ts";
import { inflatePayload, parsePayload } from "../payload.ts";
import { locate, positionOf } from "./position.ts";
import { DamageError, type Located, scan } from "./scan.ts";
import { errorCode, readBytes } from "./segments.ts";
import { checkedFrames, joined, wholeSegments } from "./walk.ts";

const rewritten = (directory: string): UserError =>
  new UserError(`retention or repair changed the log ${directory} while it was being read: try again`);

/** The frames after `after`, up to the end that the log has now. */
export async function* readFrames(directory: string, after?: Position): AsyncGenerator<Located> {
  const segments = await wholeSegments(directory);
  const start = after === undefined ? undefined : await locate(segments, after);
  if (after !== undefined && !start) throw rewritten(directory);

  let previous: Located | undefined;
  for (const segment of segments.slice(start ? segments.indexOf(start.segment) : 0)) {
    const offset = segment === start?.segment ? start.offset : 0;
    const bytes = await readBytes(segment.path, offset).catch((error) => {
      throw errorCode(error) === "ENOENT" ? rewritten(directory) : error;
    });
    const isResumed = segment === start?.segment;
    const frames = isResumed
      ? joined(scan(segment, bytes, offset, segment === segments.at(-1)), "anywhere")
      : checkedFrames(segment, bytes, segments, previous);
    for (const located of frames) {
      // The batch that `after` names is scanned again only to check that the next one joins it.
      if (previous || !start) yield located;
      previous = located;
    }
  }
}

/** Starts to decompress. Parsing waits for the call, since records that wait are costly to the garbage collector. */
function prepare({ segment, offset, frame }: Located): () => Promise<Batch> {
  const inflating = inflatePayload(frame.payload);
  // Its failure is raised in its turn, or not at all if the caller leaves first.
  inflating.catch(() => undefined);
  return async () => {
    const { records } = parsePayload(await inflating);
    const { epoch, sequence, writtenAtMs } = frame;
    return {
      records,
      epoch,
      sequence,
      writtenAtMs,
      era: segment.number,
      position: positionOf(segment, offset, frame.bytes),
    };
  };
}

/** Decompresses the next batch in the thread pool while the caller works on this one. */
export async function* batchesOf(frames: AsyncIterable<Located>, during?: Period): AsyncGenerator<Batch> {
  let ahead: (() => Promise<Batch>) | undefined;
  try {
    for await (const located of frames) {
      const { received } = located.frame;
      if (during && (received.toMs < during.fromMs || received.fromMs > during.toMs)) continue;
      const due = ahead;
      ahead = prepare(located);
      if (due) yield due();
    }
  } catch (error) {
    if (ahead && error instanceof DamageError) yield ahead();
    throw error;
  }
  if (ahead) yield ahead();
}

export async function* readBatches(directory: string, { after, follow, during }: ReadOptions): AsyncGenerator<Batch> {
  let position = after;
  do {
    for await (const batch of batchesOf(readFrames(directory, position), during)) {
      if (follow?.aborted) return;
      position = batch.position;
      yield batch;
    }
    if (follow) await sleep(FOLLOW_POLL_MS);
  } while (follow && !follow.aborted);
}

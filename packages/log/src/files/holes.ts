import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CARRIES_ON, type FrameHeader, parseFrame, STANDS_IN } from "../frame.ts";
import { errorCode, replaceFile, type Segment } from "./segments.ts";

/** Retention leaves this many segments, for followers. */
export const SEGMENTS_KEPT_MIN = 2;

export const NEWEST_FILE = "newest";

const standsIn = ({ flags }: FrameHeader): boolean => (flags & STANDS_IN) !== 0;

/** Whether no record is missing between two batches. `before` is undefined at the start of the log. */
export function joins(before: FrameHeader | undefined, after: FrameHeader): boolean {
  if (!before) return standsIn(after) || after.sequence === 0;
  if (before.flags & CARRIES_ON) return standsIn(after);
  // What stands in for other batches does not say how many records those had.
  return standsIn(before) || before.sequence + before.count === after.sequence;
}

/** Why a segment cannot be what was written at its place, whatever its batches' numbers say. */
export function holeAtStartOf(segment: Segment, bytes: Buffer, segments: Segment[]): string | undefined {
  if (segment.carried) return undefined;
  if (bytes.length === 0 && segment !== segments.at(-1)) return "the segment is empty";
  const expected = (segments[segments.indexOf(segment) - 1]?.number ?? 0) + 1;
  if (segment.number === expected) return undefined;
  const first = parseFrame(bytes);
  const wasRepaired = first.is === "whole" && standsIn(first.frame);
  return wasRepaired ? undefined : `records are missing before this batch, from segment ${expected} on`;
}

/** Nothing else would show that the last segments are gone. Written once the segment exists. */
export const noteNewest = (directory: string, { number }: Segment): Promise<void> =>
  replaceFile(join(directory, NEWEST_FILE), [Buffer.from(`${number}\n`)]);

/** To be read before the segments are listed. 0 in a log whose writer did not note it. */
export async function notedNewest(directory: string): Promise<number> {
  const text = await readFile(join(directory, NEWEST_FILE), "utf8").catch((error) => {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return "";
    throw error;
  });
  return Number(text) || 0;
}

/** The number of the newest segment, if that is missing. */
export function missingNewest(segments: Segment[], noted: number): number | undefined {
  const [first] = segments;
  const newest = Math.max(noted, first?.carried ? first.number + SEGMENTS_KEPT_MIN : 0);
  return segments.length > 0 && (segments.at(-1)?.number ?? 0) < newest ? newest : undefined;
}

import { UserError } from "@jobclock/engine";
import { holeAtStartOf, joins, missingNewest, notedNewest } from "./holes.ts";
import { DamageError, type Located, scan } from "./scan.ts";
import { listSegments, type Segment, segmentAt } from "./segments.ts";

export async function existingSegments(directory: string): Promise<Segment[]> {
  const { segments } = await listSegments(directory);
  if (segments.length > 0) return segments;
  throw new UserError(`there is no log in ${directory}: "jobclock record" or "jobclock import" makes one`);
}

export function demandNewest(directory: string, segments: Segment[], noted: number): void {
  const missing = missingNewest(segments, noted);
  if (missing !== undefined) throw new DamageError(segmentAt(directory, missing), 0, "the segment is missing");
}

/** Refuses a log whose end is missing. */
export async function wholeSegments(directory: string): Promise<Segment[]> {
  const noted = await notedNewest(directory);
  const segments = await existingSegments(directory);
  demandNewest(directory, segments, noted);
  return segments;
}

/** The frames of a whole segment, each of which must join the one before. `previous` is the last of earlier ones. */
export function* checkedFrames(
  segment: Segment,
  bytes: Buffer,
  segments: Segment[],
  previous: Located | undefined,
): Generator<Located> {
  const hole = holeAtStartOf(segment, bytes, segments);
  if (hole) throw new DamageError(segment, 0, hole);
  // Retention may have found nothing to carry, and then the numbers start anywhere.
  const isAfterRetention = !previous && segments[0]?.carried;
  const frames = scan(segment, bytes, 0, segment === segments.at(-1));
  yield* joined(frames, previous ?? (isAfterRetention ? "anywhere" : undefined));
}

export function* joined(frames: Iterable<Located>, after: Located | "anywhere" | undefined): Generator<Located> {
  let previous = after;
  for (const located of frames) {
    if (previous !== "anywhere" && !joins(previous?.frame, located.frame))
      throw new DamageError(located.segment, located.offset, "records are missing before this batch");
    yield located;
    previous = located;
  }
}

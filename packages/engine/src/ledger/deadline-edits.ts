import { formatFields, PAUSED_ANNOTATION_PREFIX, parseFields } from "../model/annotations.ts";
import type { OwnerFacts, WorkloadFacts } from "../model/facts.ts";
import type { DeadlineEdits } from "../model/ledger.ts";
import { LIMIT_SECONDS_MAX } from "../model/limits.ts";
import type { PauseNote } from "../model/record.ts";
import { formatInstant, instant, wholeSecond } from "../model/time.ts";

export type DatedPauseNote = PauseNote & { atMs: number };

/** One deadline, as one version of the object had it. */
export interface LimitSighting {
  limitSeconds: number;
  startMs?: number;
  seenAtMs?: number;
}

const instantText = (ms: number | undefined) => (ms === undefined ? undefined : formatInstant(wholeSecond(ms)));

/** It goes in the same write as the deadline, so the two cannot disagree unless someone else has changed one. */
export function pausedAnnotationOf(note: DatedPauseNote): Record<string, string> {
  const text = formatFields({
    original: note.originalLimitSeconds,
    written: note.writtenLimitSeconds,
    waited: note.waitedSeconds,
    at: instantText(note.atMs),
    edited: note.editedLimitSeconds,
    since: instantText(note.editedAtMs),
    undone: note.undone,
  });
  return { [PAUSED_ANNOTATION_PREFIX + note.clock]: text };
}

function positiveIn(text: string | undefined): number | undefined {
  const number = Number(text);
  return number > 0 && number <= LIMIT_SECONDS_MAX ? number : undefined;
}

function annotatedOn({ head, createdAtMs = 0 }: OwnerFacts, clock: string): DeadlineEdits | undefined {
  const fields = parseFields(head?.annotations?.[PAUSED_ANNOTATION_PREFIX + clock] ?? "");
  const originalLimitSeconds = positiveIn(fields.original);
  const writtenLimitSeconds = positiveIn(fields.written);
  const writtenAtMs = instant(fields.at);
  // A copy of a paused object has its annotations too.
  if (!originalLimitSeconds || !writtenLimitSeconds || !writtenAtMs || writtenAtMs < createdAtMs) return undefined;
  return {
    originalLimitSeconds,
    writtenLimitSeconds,
    writtenAtMs,
    waitedSeconds: positiveIn(fields.waited),
    editedLimitSeconds: positiveIn(fields.edited),
    editedAtMs: instant(fields.since),
    undone: positiveIn(fields.undone),
  };
}

/** For an object that was replaced whole. A note comes before its write, which may have failed. */
function notedIn({ notes }: WorkloadFacts, topic: string, sightings: LimitSighting[]): DeadlineEdits | undefined {
  const note = notes.find((note): note is DatedPauseNote => note.topic === topic && note.did === "pause");
  if (!note) return undefined;
  const { did: _did, topic: _topic, clock: _clock, atMs: writtenAtMs, ...edits } = note;
  const hasLanded = sightings.some(({ limitSeconds }) => limitSeconds === note.writtenLimitSeconds);
  const limitSeconds = edits.editedLimitSeconds ?? edits.originalLimitSeconds;
  return { ...edits, writtenAtMs, writtenLimitSeconds: hasLanded ? edits.writtenLimitSeconds : limitSeconds };
}

/** Takes in what someone else has done to the deadline since jobclock wrote it. */
function withLaterEdit(edits: DeadlineEdits, sightings: LimitSighting[]): DeadlineEdits {
  const limitSeconds = sightings.at(-1)?.limitSeconds ?? edits.writtenLimitSeconds;
  if (limitSeconds === edits.writtenLimitSeconds) return edits;
  const undone = limitSeconds < edits.writtenLimitSeconds ? (edits.undone ?? 0) + 1 : edits.undone;
  if (limitSeconds === edits.editedLimitSeconds) return { ...edits, undone };
  if (limitSeconds === edits.originalLimitSeconds) {
    return { ...edits, undone, editedLimitSeconds: undefined, editedAtMs: undefined };
  }
  const edit = sightings[sightings.findLastIndex((seen) => seen.limitSeconds !== limitSeconds) + 1];
  return { ...edits, undone, editedLimitSeconds: limitSeconds, editedAtMs: edit?.seenAtMs };
}

/** A note belongs to the workload, so its topic says which part it is about, if any. */
export const pauseTopicOf = (clock: string, partUid?: string): PauseNote["topic"] =>
  `pause/${clock}${partUid ? `/${partUid}` : ""}`;

/** Who set one of an object's deadlines to what. Undefined if jobclock has never written to it. */
export function editsOf(facts: WorkloadFacts, object: OwnerFacts, clock: string, sightings: LimitSighting[]) {
  const topic = pauseTopicOf(clock, object.uid === facts.uid ? undefined : object.uid);
  const written = annotatedOn(object, clock) ?? notedIn(facts, topic, sightings);
  return written && withLaterEdit(written, sightings);
}

import type { DatedNote, PublishedNote, WithheldNote, WorkloadFacts } from "@jobclock/engine";
import { MESSAGE_LENGTH_MAX, REFRESH_MS, REPEAT_INTERVAL_MS_MIN } from "./limits.ts";

/** The latest note of each topic about one workload. */
export type Notes = Record<string, DatedNote | undefined>;

export const notesOf = ({ notes }: WorkloadFacts): Notes => Object.fromEntries(notes.map((note) => [note.topic, note]));

type Published = PublishedNote & { atMs: number };

/** Something to say about a workload, whether or not it has been said. */
export interface Notice extends Pick<PublishedNote, "topic" | "reason" | "episode" | "words"> {
  type: "Normal" | "Warning";
  message: string;
  /** When it happened. Absent for something that lasts, which is said again from time to time. */
  atMs?: number;
}

/** A Kubernetes Event to publish now, and the note to log once that is done. */
export interface DueEvent extends Pick<Notice, "type" | "message"> {
  atMs: number;
  note: PublishedNote;
}

export function publishedOn(notes: Notes, topic: string): Published | undefined {
  const note = notes[topic];
  return note?.did === "publish" ? note : undefined;
}

export function withheldOn(notes: Notes, topic: WithheldNote["topic"]): (WithheldNote & { atMs: number }) | undefined {
  const note = notes[topic];
  return note?.did === "withhold" ? note : undefined;
}

const clip = (text: string): string =>
  text.length > MESSAGE_LENGTH_MAX ? `${text.slice(0, MESSAGE_LENGTH_MAX - 1)}…` : text;

function earlierOf({ topic, reason, episode }: Notice, notes: Notes): Published | undefined {
  const last = publishedOn(notes, topic);
  return last?.reason === reason && last.episode === episode ? last : undefined;
}

/** From when a notice is to be published: a change at once, and a repeat only after an interval, if at all. */
export function dueAtMs(notice: Notice, notes: Notes): number {
  const earlier = earlierOf(notice, notes);
  if (!earlier) return -Infinity;
  if (notice.atMs !== undefined) return Infinity;
  const isReworded = earlier.words !== (notice.words && clip(notice.words));
  return earlier.atMs + (isReworded ? REPEAT_INTERVAL_MS_MIN : REFRESH_MS);
}

export function eventOf(notice: Notice, notes: Notes, nowMs: number): DueEvent {
  const { topic, reason, episode, words, type, message, atMs = nowMs } = notice;
  const earlier = earlierOf(notice, notes);
  const count = earlier && (earlier.count ?? 1) + 1;
  const note: PublishedNote = { did: "publish", topic, reason, episode, words: words && clip(words), count };
  return { type, message: clip(message), atMs, note };
}

import type { Problem } from "../damage.ts";
import { FRAMES_PER_BATCH_MAX, RECORD_BYTES_MAX } from "../limits.ts";
import type { Fill } from "./filling.ts";

export const NEWLINE = 10;

/** Where one value lies in its batch's bytes. */
export interface Frame {
  start: number;
  end: number;
  line: number;
  /** The input ends in the middle of its last line. */
  mayBeCut?: boolean;
}

/** Values that can be parsed on their own, on any thread. */
export interface Batch {
  syntax: "json" | "yaml";
  bytes: Uint8Array;
  frames: Frame[];
  problems: Problem[];
  /** What is left of a list without its items, which were the frames up to here. */
  shell?: { text: string; line: number; mayBeCut?: boolean };
}

/** A framer's work. It pauses to have the window filled, or only to hand over what it has framed. */
export type Steps<Result = void> = Generator<"fill" | "flush", Result>;

/** The part of a text that a framer is looking at. What lies before `at` is dropped at each fill. */
export class Window {
  bytes: Buffer = Buffer.alloc(0);
  at = 0;
  line = 1;
  isEnded = false;
  frames: Frame[] = [];
  problems: Problem[] = [];
  shell: Batch["shell"];

  get heldBytes(): number {
    return this.bytes.length - this.at;
  }

  get isFull(): boolean {
    return this.frames.length + this.problems.length >= FRAMES_PER_BATCH_MAX;
  }

  /** Frames the next `length` bytes, and moves past them. */
  frame(length: number, lines: number, mayBeCut?: boolean): void {
    this.frames.push({ start: this.at, end: this.at + length, line: this.line, mayBeCut });
    this.skip(length, lines);
  }

  skip(length: number, lines: number): void {
    this.at += length;
    this.line += lines;
  }

  /** The next `length` bytes, one character each, or fewer at the end. */
  *look(length: number): Steps<string> {
    while (this.heldBytes < length && !this.isEnded) yield "fill";
    return this.bytes.toString("latin1", this.at, this.at + length);
  }

  /** How long the line at `offset` is, with its line end. One past the limit on records is not read to its end. */
  *lineLength(offset = 0): Steps<number> {
    for (;;) {
      const end = this.bytes.indexOf(NEWLINE, this.at + offset);
      if (end >= 0) return end + 1 - this.at - offset;
      if (this.isEnded || this.heldBytes > RECORD_BYTES_MAX) return this.heldBytes - offset;
      yield "fill";
    }
  }

  /** Moves to just after the next `text`. False if the input ends first. */
  *skipPast(text: string): Steps<boolean> {
    for (;;) {
      const found = this.bytes.indexOf(text, this.at, "latin1");
      const kept = this.isEnded ? 0 : text.length - 1;
      const end = found >= 0 ? found + text.length : Math.max(this.at, this.bytes.length - kept);
      this.skip(end - this.at, linesIn(this.bytes.subarray(this.at, end)));
      if (found >= 0 || this.isEnded) return found >= 0;
      yield "fill";
    }
  }
}

export function linesIn(text: Buffer | string): number {
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

export interface DataFormat {
  syntax: Batch["syntax"];
  framer(window: Window): Steps;
}

/** Runs a framer over a text. A batch's bytes stay as they are until `BATCHES_AHEAD_MAX` more have been taken. */
export async function* batchesOf(fill: Fill, { syntax, framer }: DataFormat, firstLine = 1): AsyncIterable<Batch> {
  const window = new Window();
  window.line = firstLine;
  const steps = framer(window);
  let isInUse = false;
  for (let isDone = false; !isDone;) {
    const step = steps.next();
    isDone = Boolean(step.done);
    const { bytes, frames, problems, shell, heldBytes } = window;
    if (frames.length || problems.length || shell) {
      isInUse = true;
      yield { syntax, bytes, frames, problems, shell };
    }
    Object.assign(window, { frames: [], problems: [], shell: undefined });
    if (step.value !== "fill") continue;
    window.bytes = await fill(bytes.subarray(window.at), isInUse);
    window.at = 0;
    window.isEnded = window.bytes.length === heldBytes;
    isInUse = false;
  }
}

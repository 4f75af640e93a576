import { UserError } from "@jobclock/engine";
import { FORMAT_VERSION, type Frame, isTorn, parseFrame } from "../frame.ts";
import type { Segment } from "./segments.ts";

export class DamageError extends UserError {
  constructor(segment: Segment, offset: number, reason: string) {
    super(`${segment.path}, offset ${offset}: ${reason}. "jobclock log repair" keeps all that is whole`);
  }
}

export const newerFormat = (segment: Segment, version: number): UserError =>
  new UserError(`${segment.path} has log format ${version}, and this jobclock reads ${FORMAT_VERSION}: upgrade it`);

export interface Located {
  segment: Segment;
  offset: number;
  frame: Frame;
}

/** The frames in `bytes`, which were read from `start` on. Only the log's last segment may end in a torn write. */
export function* scan(segment: Segment, bytes: Buffer, start: number, isLast: boolean): Generator<Located> {
  for (let at = 0; at < bytes.length;) {
    const parsed = parseFrame(bytes.subarray(at));
    if (parsed.is === "newer") throw newerFormat(segment, parsed.version);
    if (parsed.is !== "whole") {
      if (isLast && isTorn(bytes.subarray(at))) return;
      throw new DamageError(segment, start + at, parsed.is === "short" ? "the batch is cut short" : parsed.reason);
    }
    yield { segment, offset: start + at, frame: parsed.frame };
    at += parsed.frame.bytes.length;
  }
}

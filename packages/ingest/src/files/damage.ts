import { MIB, NESTING_MAX, RECORD_BYTES_MAX } from "./limits.ts";

/** A part of the input that cannot be read. The message never quotes the input, which may hold secrets. */
export class Damage extends Error {
  /** Counted from the first line of the value that was being read. */
  readonly linesIn: number;

  constructor(message: string, linesIn = 0) {
    super(message);
    this.linesIn = linesIn;
  }
}

export interface Problem {
  line?: number;
  message: string;
  /** What came before it is sound, so it is no reason to stop. */
  isHarmless?: boolean;
  /** As far as the damaged text shows. */
  isOfKindThatWeRead?: boolean;
}

export const CUT_SHORT = { message: "the input is cut short here; read up to the cut", isHarmless: true };
export const TOO_LARGE = `a record is larger than the limit of ${RECORD_BYTES_MAX / MIB} MiB`;
export const TOO_DEEP = `a record is nested deeper than the limit of ${NESTING_MAX} levels`;

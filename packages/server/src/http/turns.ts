import { setTimeout as sleep } from "node:timers/promises";
import { HTTPException } from "hono/http-exception";
import { SCAN_REST_FACTOR, SCANS_WAITING_MAX } from "../limits.ts";

/** Runs the scans of all of history one at a time, with a rest after each, so that they cannot crowd out recording. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  /** A scan whose caller has left by its turn is not run. */
  take<Result>(scan: () => Result, left: AbortSignal): Promise<Result> {
    if (this.#waiting >= SCANS_WAITING_MAX) throw new HTTPException(429, { message: "too many reports are waiting" });
    this.#waiting++;
    let startedAtMs = 0;
    const result = this.#last.then(() => {
      this.#waiting--;
      startedAtMs = performance.now();
      if (left.aborted) throw new HTTPException(408, { message: "the caller has left" });
      return scan();
    });
    const rest = () => sleep((performance.now() - startedAtMs) * SCAN_REST_FACTOR, undefined, { ref: false });
    this.#last = result.then(rest, rest);
    return result;
  }
}

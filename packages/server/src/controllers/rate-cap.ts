import { RATE_WINDOW_MS } from "./limits.ts";

/** At most so many within any minute. */
export class RateCap {
  readonly #countMax: number;
  /** Oldest first. */
  readonly #taken = new Set<{ atMs: number }>();

  constructor(countMax: number) {
    this.#countMax = countMax;
  }

  /** Undefined at the cap. Otherwise the function that gives the place back, for when nothing was stopped after all. */
  take(nowMs: number): (() => void) | undefined {
    for (const place of this.#taken) {
      if (nowMs - place.atMs < RATE_WINDOW_MS) break;
      this.#taken.delete(place);
    }
    if (this.#taken.size >= this.#countMax) return undefined;
    const place = { atMs: nowMs };
    this.#taken.add(place);
    return () => this.#taken.delete(place);
  }
}

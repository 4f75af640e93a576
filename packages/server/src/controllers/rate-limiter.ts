import { RATE_WINDOW_MS } from "./limits.ts";
import type { ActionSetting } from "./reconciler.ts";

/** At most so many writes within any minute. It says when it is reached, once a minute. */
export class RateLimiter {
  readonly #setting: ActionSetting;
  readonly #flag: string;
  readonly #countMax: number;
  /** Oldest first. */
  readonly #taken = new Set<{ atMs: number }>();
  #reportedAtMs = -Infinity;

  constructor(setting: ActionSetting, flag: string, countMax: number) {
    this.#setting = setting;
    this.#flag = flag;
    this.#countMax = countMax;
  }

  /**
   * Undefined at the limit. Otherwise the function that gives the place back, for when nothing was written after all.
   * A write that can wait passes a `share` below 1, and so leaves room for those that cannot.
   */
  take(share = 1): (() => void) | undefined {
    const nowMs = this.#setting.api.clock.monotonicMs();
    for (const place of this.#taken) {
      if (nowMs - place.atMs < RATE_WINDOW_MS) break;
      this.#taken.delete(place);
    }
    if (this.#taken.size >= this.#countMax * share) return void this.#report(nowMs);
    const place = { atMs: nowMs };
    this.#taken.add(place);
    return () => this.#taken.delete(place);
  }

  #report(nowMs: number): void {
    if (nowMs - this.#reportedAtMs < RATE_WINDOW_MS) return;
    this.#reportedAtMs = nowMs;
    this.#setting.logger.warn({ rate: this.#countMax }, `${this.#flag} is reached, so further writes wait their turn`);
  }
}

import { setTimeout as sleep } from "node:timers/promises";

/** This machine's sense of time. Tests pass one that they advance themselves. */
export interface Clock {
  /** For intervals: it never steps, and its zero means nothing. */
  monotonicMs(): number;
  /** What this machine believes the time to be. It can be wrong, and can step either way. */
  wallMs(): number;
  /** Ends early, and without an error, when it is aborted. */
  pause(ms: number, signal?: AbortSignal): Promise<void>;
}

export const pause: Clock["pause"] = (ms, signal) => sleep(ms, undefined, { signal }).catch(() => undefined);

export const systemClock: Clock = { monotonicMs: () => performance.now(), wallMs: () => Date.now(), pause };

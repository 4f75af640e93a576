import type { ApiClient, ApiError } from "@jobclock/kube";
import { pause } from "@jobclock/kube";
import type { Pace } from "./limits.ts";
import type { Logger } from "./outbox.ts";

/** A quiet watch and a dead one look the same, so the server is asked for its version before each tick. */
export class ApiHeartbeat {
  readonly #api: ApiClient;
  readonly #pace: Pace;
  #answeredAtMs = Date.now();
  /** Since when the server has answered without a break. */
  steadySinceMs = Date.now();

  constructor(api: ApiClient, pace: Pace) {
    this.#api = api;
    this.#pace = pace;
  }

  /** Also false just after this process was paused, or its machine slept. */
  isFresh(nowMs: number): boolean {
    return nowMs - this.#answeredAtMs <= this.#pace.heartbeatSilenceMsMax;
  }

  async run(logger: Logger, onBeat: (wasBroken: boolean) => void, signal: AbortSignal): Promise<void> {
    for (let hasWarned = false; !signal.aborted; ) {
      const failure = await this.#api.get("/version", { signal, timeoutMs: this.#pace.heartbeatSilenceMsMax }).then(
        () => undefined,
        (error: ApiError) => error,
      );
      const nowMs = Date.now();
      const wasBroken = !this.isFresh(nowMs);
      // A refusal is an answer too. The watches say what it means for them.
      if (!failure || (failure.code > 0 && failure.code < 500)) {
        if (hasWarned) logger.info(`${this.#api.server} answers again`);
        if (wasBroken) this.steadySinceMs = nowMs;
        [this.#answeredAtMs, hasWarned] = [nowMs, false];
        onBeat(wasBroken);
      } else if (wasBroken && !hasWarned && !signal.aborted) {
        logger.warn(`${failure.message}; trying again`);
        hasWarned = true;
      }
      await pause(failure?.retryAfterMs ?? this.#pace.tickMs, signal);
    }
  }
}

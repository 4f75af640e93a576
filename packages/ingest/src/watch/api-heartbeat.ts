import type { BlindSpot } from "@jobclock/engine";
import { type ApiError, hasCode } from "@jobclock/kube";
import type { Setting } from "./setting.ts";

/** A 403 or a 404 is an answer too, and the watches say what it means for them. After any other, none can go on. */
const isAnswer = (failure: ApiError | undefined): boolean => !failure || !(failure.isTransient || failure.code === 401);

/** Asks the server for its version each second. That keeps its clock, and tells its faults from those of one watch. */
export class ApiHeartbeat {
  readonly #setting: Setting;
  #answeredAtMs: number;
  #failure: ApiError | undefined;
  #hasWarned = false;
  /** Since when, on the monotonic clock, the server has answered without a break. */
  steadySinceMs: number;

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#answeredAtMs = this.steadySinceMs = setting.api.clock.monotonicMs();
  }

  /** Also false just after this process was paused. */
  get isFresh(): boolean {
    const { api, pace } = this.#setting;
    return api.clock.monotonicMs() - this.#answeredAtMs <= pace.heartbeatSilenceMsMax;
  }

  get blindSpot(): BlindSpot | undefined {
    return this.isFresh ? undefined : { why: hasCode(this.#failure, 401) ? "unauthorized" : "unreachable" };
  }

  /** Resolves with the first answer, before which we do not know the server's time, or when it is aborted. */
  async first(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && !(await this.#beat(signal))) await this.#rest(signal);
  }

  /** `onReturn` is called when the server answers after a break. */
  async run(onReturn: () => void, signal: AbortSignal): Promise<void> {
    for (await this.#rest(signal); !signal.aborted; await this.#rest(signal)) await this.#beat(signal, onReturn);
  }

  #rest(signal: AbortSignal): Promise<void> {
    const { api, pace } = this.#setting;
    // Uneven, since answers at different points of the second narrow down the server's time.
    return api.clock.pause(this.#failure?.retryAfterMs ?? pace.tickMs * (0.9 + Math.random() / 5), signal);
  }

  async #beat(signal: AbortSignal, onReturn?: () => void): Promise<boolean> {
    const { api, pace, logger } = this.#setting;
    this.#failure = await api.get("/version", { signal, timeoutMs: pace.heartbeatSilenceMsMax }).then(
      () => undefined,
      (error: ApiError) => error,
    );
    const wasBroken = !this.isFresh;
    if (!isAnswer(this.#failure)) {
      if (wasBroken && !this.#hasWarned && !signal.aborted) logger.warn(`${this.#failure?.message}; trying again`);
      this.#hasWarned = wasBroken;
      return false;
    }
    if (this.#hasWarned) logger.info(`${api.server} answers again`);
    this.#hasWarned = false;
    this.#answeredAtMs = api.clock.monotonicMs();
    if (wasBroken) {
      this.steadySinceMs = this.#answeredAtMs;
      onReturn?.();
    }
    return true;
  }
}

import { ApiError } from "@jobclock/kube";
import type { Setting } from "./setting.ts";

/** The timing of one watch request, which decides what its events and its end can prove. */
export class WatchConnection {
  readonly #setting: Setting;
  /** On the monotonic clock. The server ends it no sooner. */
  readonly #endsAtMs: number;
  #heardAtMs: number;
  /** The server's time when it was asked for. */
  readonly openedAtMs: number;
  readonly seconds: number;
  /** Whether its last event was an old one, so that more may be waiting behind it. */
  wasLate = false;

  constructor(setting: Setting, seconds: number) {
    this.#setting = setting;
    this.seconds = seconds;
    this.#heardAtMs = setting.api.clock.monotonicMs();
    this.#endsAtMs = this.#heardAtMs + seconds * 1000;
    this.openedAtMs = setting.api.serverClock.nowMs();
  }

  /** What comes now was sent before the server hung up, and has been lying somewhere since. */
  get isOverdue(): boolean {
    return this.#setting.api.clock.monotonicMs() > this.#endsAtMs + this.#setting.pace.lateMs;
  }

  /** The server has sent all that it had, as far as we can tell. */
  get isDrained(): boolean {
    const { api, pace } = this.#setting;
    return !this.wasLate || api.clock.monotonicMs() - this.#heardAtMs >= pace.backlogPauseMs;
  }

  noteEvents(): void {
    this.#heardAtMs = this.#setting.api.clock.monotonicMs();
  }

  /** For when the server has ended it: up to when that proves that we have every change, if it proves anything. */
  provedByEnd(): number | undefined {
    const { api, pace } = this.#setting;
    // A server also hangs up on a reader that is too slow, with changes still unsent.
    if (api.clock.monotonicMs() < this.#endsAtMs - pace.lateMs) throw new ApiError(`${api.server} ended a watch early`);
    if (this.isOverdue || !this.isDrained) return undefined;
    return Math.min(api.serverClock.nowMs(), this.openedAtMs + this.seconds * 1000);
  }
}

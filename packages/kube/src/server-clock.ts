import type { Clock } from "./clock.ts";
import { CLOCK_STEP_MS_MIN } from "./limits.ts";

/** A Date header has whole seconds. */
const RESOLUTION_MS = 1000;

/**
 * The API server's time: the Date header of its answers, carried on by the monotonic clock. Each answer bounds it to
 * about a second, and answers that fall at other points of the second narrow that down. This machine's own time only
 * picks a first value within those bounds.
 */
export class ServerClock {
  readonly #local: Clock;
  /** Each is added to the monotonic clock. */
  #likelyOffsetMs: number;
  #leastOffsetMs = -Infinity;
  #toldMs = -Infinity;
  /** How often its time has jumped, because its clock was set or this machine slept. */
  steps = 0;

  constructor(local: Clock) {
    this.#local = local;
    this.#likelyOffsetMs = local.wallMs() - local.monotonicMs();
  }

  /** False until the server has answered once. */
  get isSet(): boolean {
    return this.#leastOffsetMs > -Infinity;
  }

  /** Right to within a second once `isSet`, and goes back only with a step. Before that, this machine's time. */
  nowMs(): number {
    this.#toldMs = Math.max(this.#toldMs, Math.floor(this.#local.monotonicMs() + this.#likelyOffsetMs));
    return this.#toldMs;
  }

  /** The server's time is surely no earlier, so a limit that has run out by this has run out. -Infinity until `isSet`. */
  earliestMs(): number {
    return Math.floor(this.#local.monotonicMs() + this.#leastOffsetMs);
  }

  /** How far this machine's time is ahead of the server's. */
  skewMs(): number {
    return this.#local.wallMs() - this.nowMs();
  }

  /** Takes the Date header of an answer that has just come, to a request sent at this monotonic time. */
  note(date: string | undefined, sentAtMs: number): void {
    const dateMs = Date.parse(date ?? "");
    if (Number.isNaN(dateMs)) return;
    const leastMs = dateMs - this.#local.monotonicMs();
    const mostMs = dateMs + RESOLUTION_MS - sentAtMs;
    const errorMs = Math.max(0, leastMs - this.#likelyOffsetMs, this.#likelyOffsetMs - mostMs);
    const isStep = this.isSet && errorMs >= CLOCK_STEP_MS_MIN;
    if (isStep) this.steps++;
    if (isStep || (!this.isSet && errorMs > 0)) {
      this.#likelyOffsetMs = leastMs;
      this.#toldMs = -Infinity;
    }
    this.#likelyOffsetMs = Math.min(Math.max(this.#likelyOffsetMs, leastMs), mostMs);
    // An older bound gives way when the two clocks have drifted apart.
    this.#leastOffsetMs = this.#leastOffsetMs > mostMs ? leastMs : Math.max(this.#leastOffsetMs, leastMs);
  }
}

import { type BlindSpot, formatInstant, type GapRecord, type LogRecord, type TickRecord } from "@jobclock/engine";
import type { ApiHeartbeat } from "./api-heartbeat.ts";
import type { KindWatch } from "./kind-watch.ts";
import { TICK_LEAD_MS_MAX } from "./limits.ts";
import type { Setting } from "./setting.ts";

/** What the log says of earlier runs, for setting right one whose clock was ahead. */
export interface Past {
  /** Its latest tick, which the stored resume state need not have. */
  vouchedToMs: number | undefined;
  /** The newest timestamp of the API server's own that it holds. */
  lastKnownMs(): number | undefined;
}

export interface TickerOptions {
  watches: KindWatch[];
  heartbeat: ApiHeartbeat;
  /** From the resume state. Undefined if the log has none for this cluster. */
  vouchedToMs: number | undefined;
  /** Namespaces that an earlier run watched and this one does not. */
  leftBehind: string[];
  past: Past | undefined;
}

/** Decides what the log may vouch for. */
export class Ticker {
  readonly #setting: Setting;
  readonly #options: TickerOptions;
  readonly #startedFromMs: number;
  #clockSteps: number;
  #earlierRunToMs: number;
  #reportedAtMs = -Infinity;
  vouchedToMs: number;
  /** Whether this run has vouched for anything. */
  hasVouched = false;

  constructor(setting: Setting, options: TickerOptions) {
    const { serverClock } = setting.api;
    this.#setting = setting;
    this.#options = options;
    this.#clockSteps = serverClock.steps;
    this.#earlierRunToMs = options.past?.vouchedToMs ?? 0;
    this.vouchedToMs = options.vouchedToMs ?? serverClock.nowMs();
    this.#startedFromMs = Math.min(this.vouchedToMs, serverClock.nowMs());
  }

  blindSpots(): BlindSpot[] {
    const { heartbeat, watches } = this.#options;
    const nowMs = this.#setting.api.serverClock.nowMs();
    return heartbeat.blindSpot ? [heartbeat.blindSpot] : watches.flatMap((watch) => watch.blindSpot(nowMs) ?? []);
  }

  /** What to log after all that has been received so far. */
  take(): LogRecord[] {
    const { api, cluster, pace } = this.#setting;
    const nowMs = api.serverClock.nowMs();
    const corrections = this.correctClock();
    const fromMs = this.vouchedToMs;
    const atMs = Math.max(fromMs, this.#provedToMs(nowMs));
    const spots = this.blindSpots();
    const tick: TickRecord = { type: "TICK", cluster, fromMs, atMs };
    if (spots.length > 0) tick.blind = { atMs: nowMs, spots };
    if (atMs === fromMs) {
      const isInLog = this.hasVouched || this.#options.vouchedToMs !== undefined;
      if (!tick.blind || !isInLog || api.clock.monotonicMs() - this.#reportedAtMs < pace.tickMs) return corrections;
    }
    this.#reportedAtMs = api.clock.monotonicMs();
    this.vouchedToMs = atMs;
    this.hasVouched ||= atMs > fromMs;
    return [...corrections, ...(atMs > fromMs ? this.#gapsUpTo(atMs) : []), tick];
  }

  /** Sets right what an earlier run's wrong clock, or a step in the server's, has left. */
  correctClock(): LogRecord[] {
    const { api, cluster, logger } = this.#setting;
    const { watches } = this.#options;
    const nowMs = api.serverClock.nowMs();
    const hasStepped = api.serverClock.steps > this.#clockSteps;
    this.#clockSteps = api.serverClock.steps;
    if (hasStepped) for (const watch of watches) watch.interrupt();

    const positions = watches.map(({ reflector }) => reflector.position);
    const ahead = positions.filter(({ confirmedAtMs }) => confirmedAtMs > nowMs + TICK_LEAD_MS_MAX);
    if (ahead.length > 0) {
      const knownMs = this.hasVouched ? nowMs : Math.min(this.#options.past?.lastKnownMs() ?? nowMs, nowMs);
      for (const position of ahead) position.confirmedAtMs = knownMs;
    }
    const latestMs = Math.max(this.vouchedToMs, this.#earlierRunToMs);
    this.#earlierRunToMs = 0;
    if (latestMs > nowMs + TICK_LEAD_MS_MAX) {
      logger.warn(`the log has a tick of ${formatInstant(latestMs)}, from a clock that was ahead: withdrawing it`);
      this.vouchedToMs = Math.min(this.vouchedToMs, nowMs);
      return [{ type: "TICK", cluster, fromMs: nowMs, atMs: nowMs, withdrawsLater: true }];
    }
    if (!hasStepped || nowMs <= this.vouchedToMs) return [];
    const reason = "the API server's clock jumped, or the recorder's machine slept";
    logger.warn(reason);
    return [{ type: "GAP", cluster, fromMs: this.vouchedToMs, atMs: nowMs, reason }];
  }

  #provedToMs(nowMs: number): number {
    const { heartbeat, watches } = this.#options;
    if (!heartbeat.isFresh) return 0;
    let provedToMs = nowMs;
    for (const watch of watches) {
      const limitMs = watch.review(nowMs, heartbeat.steadySinceMs);
      // The first tick says that the log is ready, so it waits for context too.
      if (!watch.target.kind.isContext || !this.hasVouched) provedToMs = Math.min(provedToMs, limitMs);
    }
    return provedToMs;
  }

  #gapsUpTo(atMs: number): GapRecord[] {
    const { cluster } = this.#setting;
    const { watches, leftBehind } = this.#options;
    // A tick speaks for the whole cluster.
    const unwatched = leftBehind.map((namespace): GapRecord => {
      const reason = "this namespace was not watched";
      return { type: "GAP", cluster, fromMs: this.#startedFromMs, atMs, reason, namespace };
    });
    return [...watches.flatMap((watch) => watch.gapsUpTo(atMs)), ...unwatched];
  }
}

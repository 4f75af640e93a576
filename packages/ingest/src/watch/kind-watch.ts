import type { BlindSpot, GapRecord } from "@jobclock/engine";
import { ApiError, backOffMs, type Discovery, hasCode, missingRule, type Resource } from "@jobclock/kube";
import { REFUSALS_TO_BELIEVE } from "./limits.ts";
import type { Reflector } from "./reflector.ts";
import type { Setting } from "./setting.ts";
import { nameOf, type WatchTarget } from "./watch-target.ts";
import { EVENTS, PODS } from "./watched-kinds.ts";

/** A run of failures. */
interface Outage {
  /** On the monotonic clock. */
  sinceMs: number;
  failures: number;
  /** 403s in a row. */
  refusals: number;
  problem: string;
  why: BlindSpot["why"];
  /** Ticks no longer wait for this watch, and come with a gap. */
  isGivenUp?: boolean;
}

/** Keeps one target watched whatever happens, and tells what a tick may say about it. */
export class KindWatch {
  readonly target: WatchTarget;
  readonly reflector: Reflector;
  readonly #setting: Setting;
  readonly #discovery: Discovery;
  #resource: Resource | undefined;
  #isAbsent = false;
  #isExpired = false;
  #outage: Outage | undefined;
  #connection = new AbortController();
  #isLongConnection = false;
  /** Up to this instant nobody was waiting for its proof. */
  #excusedToMs: number;
  /** Why the next list leaves a gap. The first list of a new log leaves none. */
  #gapReason: string | undefined;

  constructor(target: WatchTarget, reflector: Reflector, setting: Setting, discovery: Discovery, isNewLog: boolean) {
    this.target = target;
    this.reflector = reflector;
    this.#setting = setting;
    this.#discovery = discovery;
    this.#excusedToMs = setting.api.serverClock.nowMs();
    this.#gapReason = isNewLog ? undefined : `${nameOf(target)} were not being watched`;
  }

  /** Whether some ledger can depend on what this watch would bring next. */
  get #isInUse(): boolean {
    const { kind, groupKind, filter } = this.target;
    return kind === PODS || kind === EVENTS || (!kind.isContext && filter.isInUse(groupKind));
  }

  /**
   * The instant up to which a tick may vouch, as far as this watch goes. Failures count against it only from
   * `steadySinceMs`, since when the server itself has been answering.
   */
  review(nowMs: number, steadySinceMs: number): number {
    const { api, pace, logger } = this.#setting;
    // A long connection would prove nothing for a long time.
    if (this.#isLongConnection && this.#isInUse) this.#connection.abort();
    if (this.#isAbsent || this.reflector.isCaughtUp) {
      this.#endOutage();
      if (!this.#isAbsent && this.#isInUse) return this.reflector.position.confirmedAtMs;
      this.#excusedToMs = nowMs;
      return nowMs;
    }
    const outage = this.#outage;
    if (outage && !outage.isGivenUp) {
      const hasLasted = api.clock.monotonicMs() - Math.max(outage.sinceMs, steadySinceMs) > pace.patienceMs;
      outage.isGivenUp = hasLasted || outage.refusals >= REFUSALS_TO_BELIEVE;
      if (outage.isGivenUp) logger.warn(`${outage.problem}; recording goes on without them`);
    }
    return outage?.isGivenUp ? nowMs : this.reflector.position.confirmedAtMs;
  }

  /** What a tick up to this instant has to leave out. */
  gapsUpTo(atMs: number): GapRecord[] {
    if (!this.#outage?.isGivenUp) return [];
    this.#gapReason = `${nameOf(this.target)} could not be watched`;
    return this.reflector.gapUpTo(atMs, this.#gapReason);
  }

  blindSpot(nowMs: number): BlindSpot | undefined {
    const { groupKind, namespace } = this.target;
    const { isCaughtUp, position } = this.reflector;
    if (this.#isAbsent || (isCaughtUp && !this.#isInUse)) return undefined;
    const outage = isCaughtUp ? undefined : this.#outage;
    // A connection that timed out has been silent since long before that.
    const unprovedMs = nowMs - Math.max(position.confirmedAtMs, outage?.why === "silent" ? 0 : this.#excusedToMs);
    if (!outage?.isGivenUp && unprovedMs <= this.#setting.pace.blindAfterMs) return undefined;
    return { why: outage?.why ?? (isCaughtUp ? "silent" : "behind"), groupKind, namespace };
  }

  /** Drops the connection, and resumes on a new one. */
  interrupt(): void {
    this.reflector.isCaughtUp = false;
    this.#connection.abort();
  }

  async run(signal: AbortSignal): Promise<void> {
    const { api, pace } = this.#setting;
    signal.addEventListener("abort", () => this.interrupt());
    while (!signal.aborted) {
      if (this.#connection.signal.aborted) this.#connection = new AbortController();
      const connection = this.#connection.signal;
      try {
        await this.#step(connection, signal);
      } catch (error) {
        if (this.reflector.isCaughtUp) this.#endOutage();
        this.reflector.isCaughtUp = false;
        if (connection.aborted) continue;
        if (!(error instanceof ApiError)) throw error;
        await api.clock.pause(backOffMs(this.#noteFailure(error), error, pace), connection);
      }
    }
  }

  async #step(connection: AbortSignal, signal: AbortSignal): Promise<void> {
    const { api, pace } = this.#setting;
    this.#isLongConnection = false;
    this.#resource ??= await this.#discovery.find(this.target.kind);
    if (!this.#resource) {
      this.#noteAbsence();
      return api.clock.pause(pace.discoveryMs, signal);
    }
    this.#isAbsent = false;
    if (this.#isExpired || this.reflector.position.version === undefined) {
      this.reflector.isCaughtUp = false;
      await this.reflector.list(this.#resource, signal, this.#gapReason);
      this.#isExpired = false;
    }
    connection.throwIfAborted();
    this.#isLongConnection = this.reflector.isCaughtUp && !this.#isInUse;
    await this.reflector.watch(this.#resource, this.#watchSeconds(), connection);
  }

  #watchSeconds(): number {
    const { pace } = this.#setting;
    if (this.#isLongConnection) return Math.round(pace.idleWatchSeconds * (1 + Math.random() / 2));
    return this.target.kind === EVENTS ? pace.eventWatchSeconds : pace.watchSeconds;
  }

  #endOutage(): void {
    if (this.#outage?.isGivenUp) this.#setting.logger.info(`watching ${nameOf(this.target)} again`);
    this.#outage = undefined;
  }

  #noteAbsence(): void {
    const { api, pace } = this.#setting;
    const nowMs = api.serverClock.nowMs();
    const name = nameOf(this.target);
    if (this.target.filter.presentOf(this.target.groupKind).size === 0) {
      // Discovery's answer may be that old.
      this.reflector.noteAbsence(nowMs - pace.discoveryMs);
    } else if (this.#outage && api.clock.monotonicMs() - this.#outage.sinceMs >= pace.absenceMs) {
      this.reflector.noteAbsence(nowMs, `${name} are no longer served`);
    } else throw new ApiError(`${name} are no longer served`, 404);
    this.#gapReason = `${name} were not yet being watched`;
    this.#isAbsent = true;
  }

  /** Gives the number of failures to back off for. A 410 says that the server is well, and what to do next. */
  #noteFailure(error: ApiError): number {
    const { kind, namespace } = this.target;
    const name = nameOf(this.target);
    const isRefusal = hasCode(error, 403) && this.#resource !== undefined;
    const { sinceMs = this.#setting.api.clock.monotonicMs(), failures = 0, refusals = 0 } = this.#outage ?? {};
    this.#outage = {
      sinceMs,
      failures: failures + 1,
      refusals: isRefusal ? refusals + 1 : 0,
      problem: isRefusal ? missingRule(kind, namespace, ["list", "watch"]) : `cannot watch ${name}: ${error.message}`,
      why: isRefusal ? "forbidden" : hasCode(error, 0) ? "silent" : "failing",
      isGivenUp: this.#outage?.isGivenUp,
    };
    const wasExpired = this.#isExpired;
    if (hasCode(error, 0)) this.reflector.wasFrozen = true;
    if (hasCode(error, 404)) this.#resource = undefined;
    if (hasCode(error, 410)) {
      this.#isExpired = true;
      this.#gapReason = `the watch of ${name} could not be resumed`;
    }
    return hasCode(error, 410) && !wasExpired ? 1 : failures + 1;
  }
}

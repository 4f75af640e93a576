import { once, setMaxListeners } from "node:events";
import type { BlindSpot, Identity, LogRecord } from "@jobclock/engine";
import { type ApiClient, Discovery } from "@jobclock/kube";
import { VersionParser } from "../parse/versions.ts";
import { ApiHeartbeat } from "./api-heartbeat.ts";
import { AppendQueue } from "./append-queue.ts";
import { KindWatch } from "./kind-watch.ts";
import { PACE, type Pace } from "./limits.ts";
import { Reflector } from "./reflector.ts";
import { decodeResumeState, encodeResumeState, type ResumeState, type WatchPosition } from "./resume-state.ts";
import type { Logger, Setting } from "./setting.ts";
import { type Past, Ticker } from "./ticker.ts";
import { keyOf, targetsOf } from "./watch-target.ts";
import { EVENTS, type Kind, PODS, WATCHED_KINDS } from "./watched-kinds.ts";

type Versions = Record<string, string>;

/** The part of a log's writer that the watcher needs. */
export interface RecordWriter {
  resumeVersions(cluster: string): Versions;
  /** A UserError is taken to mean that nothing was stored, and the call is repeated. Any other error is final. */
  append(records: LogRecord[], resume?: { cluster: string; versions: Versions }): Promise<unknown>;
}

export interface WatchOptions {
  /** Its clocks are the only ones that the watcher reads. */
  api: ApiClient;
  writer: RecordWriter;
  cluster: string;
  /** By default, all. */
  namespaces?: string[] | undefined;
  /** By default, all that jobclock knows. */
  kinds?: readonly Kind[] | undefined;
  /** What the log believes to exist. Those that a list no longer has are logged as vanished. */
  present?: Identity[] | undefined;
  past?: Past | undefined;
  logger: Logger;
  signal: AbortSignal;
  /** Called once, when the first tick is stored. */
  onReady?: (() => void) | undefined;
  /** Called each second, also while nothing can be written to the log. */
  onBlindSpots?: ((spots: BlindSpot[]) => void) | undefined;
  pace?: Partial<Pace> | undefined;
}

/** While Events wait only in memory, a restart has to fetch them again. */
function positionToStore({ target, reflector: { position } }: KindWatch): WatchPosition {
  const pending = target.kind === EVENTS ? target.filter.pendingEvents.oldest : undefined;
  return pending ? { ...position, version: pending.versionBefore } : position;
}

/** One run of the recorder over one cluster. */
class Watcher {
  readonly #options: WatchOptions;
  readonly #setting: Setting;
  readonly #queue: AppendQueue;
  readonly #heartbeat: ApiHeartbeat;
  readonly #running = new AbortController();
  #ticker: Ticker | undefined;

  constructor(options: WatchOptions) {
    const { api, cluster, logger } = options;
    this.#options = options;
    this.#setting = {
      api,
      cluster,
      logger,
      pace: { ...PACE, ...options.pace },
      parser: new VersionParser({ keepsLastWrite: true }),
    };
    this.#queue = new AppendQueue(this.#setting);
    this.#heartbeat = new ApiHeartbeat(this.#setting);
    setMaxListeners(0, this.#running.signal);
  }

  async run(): Promise<void> {
    const { api, writer, cluster, signal } = this.#options;
    const identity = { server: api.server, authority: await api.authority() };
    const stored = decodeResumeState(writer.resumeVersions(cluster), cluster, identity);
    const tasks = [this.#keepTime()];
    try {
      await this.#heartbeat.first(signal);
      if (signal.aborted) return;
      const state = stored ?? { ...identity, vouchedToMs: api.serverClock.nowMs(), positions: new Map() };
      tasks.push(...this.#record(state, stored === undefined));
      await Promise.race(tasks);
    } finally {
      this.#running.abort();
      await Promise.allSettled(tasks);
    }
  }

  #record(state: ResumeState, isNewLog: boolean): Promise<void>[] {
    const { api, namespaces, present = [], kinds = WATCHED_KINDS, past } = this.#options;
    const { signal } = this.#running;
    const discovery = new Discovery(api, this.#setting.pace.discoveryMs / 2, signal);
    const watches = targetsOf(kinds, namespaces, present).map((target) => {
      const position = state.positions.get(keyOf(target)) ?? { version: undefined, confirmedAtMs: state.vouchedToMs };
      const reflector = new Reflector(target, this.#setting, this.#queue, position);
      return new KindWatch(target, reflector, this.#setting, discovery, isNewLog);
    });
    const known = new Set(present.map(({ namespace }) => namespace));
    const leftBehind = [...known].filter((name) => name && namespaces?.includes(name) === false);
    const vouchedToMs = isNewLog ? undefined : state.vouchedToMs;
    const heartbeat = this.#heartbeat;
    const ticker = new Ticker(this.#setting, { watches, heartbeat, vouchedToMs, leftBehind, past });
    this.#ticker = ticker;
    this.#queue.push(ticker.correctClock());

    // The watches outlive the queue, so that its last batch can end with a tick.
    const lastBatch = new AbortController();
    void this.#drain(ticker).then(() => lastBatch.abort());
    const interruptAll = () => {
      for (const watch of watches) watch.interrupt();
    };
    return [
      heartbeat.run(interruptAll, signal),
      ...watches.map((watch) => watch.run(signal)),
      this.#queue.run(this.#sealer(state, watches, ticker), lastBatch.signal),
    ];
  }

  #sealer(state: ResumeState, watches: KindWatch[], ticker: Ticker) {
    const { api, writer, cluster } = this.#options;
    const { pace } = this.#setting;
    let onReady = this.#options.onReady;
    let resumeStoredAtMs = -Infinity;
    return (records: LogRecord[], isLast: boolean) => {
      for (const { target, reflector } of watches) {
        if (target.kind === PODS) target.filter.pendingEvents.drop(reflector.position.confirmedAtMs - pace.eventLeadMs);
      }
      const marks = ticker.take();
      const { vouchedToMs, hasVouched } = ticker;
      const nowMs = api.clock.monotonicMs();
      const isCorrection = marks.some((mark) => mark.type === "TICK" && mark.withdrawsLater);
      let resume: Parameters<RecordWriter["append"]>[1];
      if (records.length > 0 || isLast || isCorrection || nowMs - resumeStoredAtMs > pace.resumeAgeMs) {
        resumeStoredAtMs = nowMs;
        const positions = new Map(watches.map((watch) => [keyOf(watch.target), positionToStore(watch)]));
        resume = { cluster, versions: encodeResumeState({ ...state, vouchedToMs, positions }) };
      }
      return async () => {
        if (resume || marks.length > 0) await writer.append(records.concat(marks), resume);
        if (!hasVouched) return;
        onReady?.();
        onReady = undefined;
      };
    };
  }

  async #keepTime(): Promise<void> {
    const { api, pace } = this.#setting;
    const { signal } = this.#running;
    for (; !signal.aborted; await api.clock.pause(pace.tickMs, signal)) {
      const spots = this.#ticker?.blindSpots() ?? [this.#heartbeat.blindSpot ?? { why: "behind" }];
      this.#options.onBlindSpots?.(this.#queue.isRefused ? [{ why: "log-refuses" }] : spots);
      this.#queue.nudge();
    }
  }

  /** Resolves after the signal, once a tick covers the last record or cannot be expected to. */
  async #drain(ticker: Ticker): Promise<void> {
    const { api, pace } = this.#setting;
    const { signal } = this.#running;
    const stop = AbortSignal.any([this.#options.signal, signal]);
    if (!stop.aborted) await once(stop, "abort");
    const lastMs = this.#queue.newestMs;
    const deadlineMs = api.clock.monotonicMs() + pace.drainMs;
    while (ticker.vouchedToMs < lastMs && api.clock.monotonicMs() < deadlineMs && !signal.aborted) {
      await api.clock.pause(pace.lingerMs, signal);
    }
  }
}

/** Records a cluster until it is aborted, and then stores what it still holds. */
export const watchCluster = (options: WatchOptions): Promise<void> => new Watcher(options).run();

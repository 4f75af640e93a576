import { setTimeout as sleep } from "node:timers/promises";
import type { LogRecord } from "@jobclock/engine";
import {
  type EngineTopics,
  FETCH_WAIT_MS_MAX,
  fetchAt,
  LedgerFeed,
  Membership,
  PartitionStore,
  Session,
} from "@jobclock/log/kafka";
import { together } from "../together.ts";
import { ASSIGNMENT_POLL_MS, COMMIT_INTERVAL_MS, COMMIT_PAUSE_FACTOR, RETAKE_PAUSE_MS } from "./limits.ts";
import { Mirror } from "./mirror.ts";
import { PartitionEngine } from "./partition-engine.ts";

export interface ReplicaOptions {
  logger: { info(fields: object, text: string): void };
  /** Each new record that this process folds. */
  onRecords(records: LogRecord[]): void;
  /** Finished workloads leave the ledgers topic, and so every mirror, this long after their end. */
  ageMsMax?: number | undefined;
}

const pause = (ms: number, signal: AbortSignal) => sleep(ms, undefined, { signal }).catch(() => undefined);

/** One `serve` in a log's consumer group. It folds the partitions that Kafka gives it, and mirrors the whole fleet. */
export class Replica {
  readonly mirror: Mirror;
  readonly #topics: EngineTopics;
  readonly #options: ReplicaOptions;
  readonly #feed: LedgerFeed;
  readonly #membership: Membership;

  constructor(topics: EngineTopics, options: ReplicaOptions) {
    this.#topics = topics;
    this.#options = options;
    this.mirror = new Mirror(topics.partitions.length);
    this.#feed = new LedgerFeed(topics);
    this.#membership = new Membership(topics);
  }

  /** `onWhole` is called whenever the mirror has all that has been shared, of every partition. */
  run(onWhole: () => void, stop: AbortSignal): Promise<void> {
    const { mirror } = this;
    const atEnd = () => mirror.isWhole && onWhole();
    return together(stop, (signal) => [
      this.#feed.follow((partition, entries) => mirror.take(partition, entries), atEnd, signal),
      this.#membership.keep(signal),
      ...this.#topics.partitions.map((partition) => this.#attend(partition, signal)),
    ]);
  }

  async #attend(partition: number, stop: AbortSignal): Promise<void> {
    const isOurs = () => this.#membership.partitions.includes(partition);
    while (!stop.aborted) {
      await pause(ASSIGNMENT_POLL_MS, stop);
      if (!isOurs()) continue;
      const over = new AbortController();
      const signal = AbortSignal.any([stop, over.signal]);
      const poll = setInterval(() => isOurs() || over.abort(), ASSIGNMENT_POLL_MS);
      try {
        await Session.until(this.#topics.client, signal, (session) => this.#fold(partition, session, signal));
        await pause(RETAKE_PAUSE_MS, signal);
      } finally {
        clearInterval(poll);
        over.abort();
      }
    }
  }

  /** Goes on from the partition's last commit. Returns when a commit has failed. */
  async #fold(partition: number, session: Session, signal: AbortSignal): Promise<void> {
    const { logger, onRecords, ageMsMax } = this.#options;
    const store = new PartitionStore(this.#topics, partition, this.#feed, signal);
    const engine = new PartitionEngine(this.#topics, partition, await store.take(), this.mirror, ageMsMax);
    const { cursor } = engine;
    logger.info({ partition, offset: cursor.offset }, "folding a partition");
    for (let commitDueAtMs = 0; !signal.aborted;) {
      const [fetched] = await fetchAt(session, this.#topics.client.address.topic, [cursor], FETCH_WAIT_MS_MAX);
      for (const message of fetched?.messages ?? []) {
        const step = await cursor.step(message, () => true);
        if (!step) continue;
        engine.apply(step, cursor.offset - 1);
        const { audience } = step.envelope;
        if (audience === "own" || (audience === "all" && partition === 0)) onRecords(step.records);
      }
      cursor.offset = fetched?.next ?? cursor.offset;
      if (fetched) engine.noteStartOfLog(fetched.start);
      if (fetched && cursor.offset >= fetched.end) engine.noteEndOfLog();

      const beganAtMs = performance.now();
      const commit = beganAtMs >= commitDueAtMs && engine.takeCommit();
      if (!commit) continue;
      const restMs = Math.max(COMMIT_INTERVAL_MS, (performance.now() - beganAtMs) * COMMIT_PAUSE_FACTOR);
      if (!(await store.commit(commit.state, commit.ledgers))) return;
      commitDueAtMs = performance.now() + restMs;
      if (commit.state.length > 0) void this.#membership.report(new Map([[partition, cursor.offset]]));
    }
  }
}

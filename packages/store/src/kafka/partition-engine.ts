import type { Fold, LogRecord, SavedPart, TickRecord } from "@jobclock/engine";
import {
  Cursor,
  type EngineTopics,
  type Entry,
  namespaceOf,
  type Place,
  partitionOfNamespace,
  type Step,
} from "@jobclock/log/kafka";
import { CHECKPOINT_RECORDS } from "../limits.ts";
import { Projector } from "../projector/projector.ts";
import { Expiry } from "./expiry.ts";
import { KafkaStore } from "./kafka-store.ts";
import { ENGINE_UPKEEP_INTERVAL_MS } from "./limits.ts";
import type { Mirror } from "./mirror.ts";
import { deflate, inflate, PROGRESS_KEY, type Progress } from "./shared.ts";

const PLACE_KEY = "place";

/** The fold of one partition, and what of it has yet to be committed. It does no I/O. */
export class PartitionEngine {
  readonly cursor: Cursor;
  readonly #projector: Projector;
  readonly #fold: Fold;
  readonly #expiry: Expiry;
  readonly #store: KafkaStore;
  readonly #isOwn: (cluster: string, namespace: string) => boolean;
  readonly #clusters = new Set<string>();
  readonly #blind = new Map<string, TickRecord["blind"]>();
  #hasCaughtUp: boolean;
  #hasNews = true;
  #wasInterrupted = false;
  #isSettled = false;
  /** The first commit saves the state, so that a run of rebalances cannot keep it from being saved. */
  #upkeepAtMs = -Infinity;
  #recordsSinceUpkeep = 0;

  constructor(
    { client, partitions }: EngineTopics,
    partition: number,
    state: Map<string, Buffer>,
    mirror: Mirror,
    ageMsMax?: number,
  ) {
    const place = state.get(PLACE_KEY);
    const parts = [...state].flatMap(([key, value]) => (key === PLACE_KEY ? [] : inflate<SavedPart>(value)));
    for (const { cluster } of parts) this.#clusters.add(cluster);
    this.#isOwn = (cluster, namespace) => partitionOfNamespace(cluster, namespace, partitions.length) === partition;
    this.#store = new KafkaStore(mirror, partition, this.#isOwn);
    this.#expiry = new Expiry(mirror.finished, partition, ageMsMax);
    this.#hasCaughtUp = mirror.progressOf(partition)?.hasCaughtUp ?? false;
    this.cursor = new Cursor(client.address.topic, partition, place && inflate<Place>(place), client.warn);
    this.#projector = new Projector(this.#store, { parts, era: this.cursor.offset });
    this.#fold = this.#projector.fold;
    this.cursor.knownToMs = (cluster) => this.#fold.vouchedToMs(cluster);
  }

  apply({ envelope, records: all }: Step, offset: number): void {
    const records = envelope.audience === "neighbours" ? all.filter((record) => !this.#hasInFull(record)) : all;
    this.#clusters.add(envelope.cluster);
    for (const record of records) if (record.type === "TICK") this.#blind.set(record.cluster, record.blind);
    this.#wasInterrupted ||= records.some((record) => this.#interrupts(record));
    this.#store.share(this.#projector.apply({ records, writtenAtMs: envelope.writtenAtMs, era: offset }).changed);
    this.#recordsSinceUpkeep += all.length;
    this.#hasNews = true;
    this.#isSettled = false;
  }

  noteStartOfLog(offset: number): void {
    this.#isSettled &&= offset === this.#expiry.logStart;
    this.#expiry.logStart = offset;
  }

  noteEndOfLog(): void {
    this.#hasNews ||= !this.#hasCaughtUp;
    this.#hasCaughtUp = true;
  }

  /** Undefined if there is nothing new. Fold nothing more until this is committed, or drop the engine. */
  takeCommit(): { state: Entry[]; ledgers: Entry[] } | undefined {
    const isUpkeepDue =
      this.#recordsSinceUpkeep >= CHECKPOINT_RECORDS ||
      (!this.#isSettled && performance.now() - this.#upkeepAtMs >= ENGINE_UPKEEP_INTERVAL_MS);
    if (!isUpkeepDue && !this.#hasNews) return undefined;
    if (isUpkeepDue) this.#keepUp();
    if (isUpkeepDue || this.#wasInterrupted) this.#store.review(this.#fold);
    // Open workloads can be folded again from an older state. One that moves to or from the finished ones cannot.
    const state = isUpkeepDue || this.#store.hasMoved ? this.#changedState() : [];
    const ledgers = this.#store.takeEntries(this.#fold);
    ledgers.push([PROGRESS_KEY, deflate(JSON.stringify(this.#progress()))]);
    this.#hasNews = this.#wasInterrupted = false;
    return { state, ledgers };
  }

  #hasInFull(record: LogRecord): boolean {
    const namespace = namespaceOf(record);
    return namespace !== undefined && this.#isOwn(record.cluster, namespace);
  }

  #interrupts(record: LogRecord): boolean {
    if (record.type !== "TICK") return record.type === "GAP";
    return record.withdrawsLater || record.fromMs > (this.#fold.vouchedToMs(record.cluster) ?? Infinity);
  }

  #keepUp(): void {
    // A log that has gone still brings no tick that would make its last workloads quiet.
    if (this.#recordsSinceUpkeep === 0) this.#store.share(this.#projector.spill().changed);
    for (const id of this.#expiry.due(this.#fold, this.#clusters, this.#store.uncommittedFromMs))
      this.#store.expire(id);
    this.#isSettled = this.#recordsSinceUpkeep === 0 && !this.#store.hasMoved;
    this.#upkeepAtMs = performance.now();
    this.#recordsSinceUpkeep = 0;
  }

  #changedState(): Entry[] {
    const entries = Array.from(
      this.#fold.takeUnsaved(),
      ([key, part]): Entry => [key, part && deflate(JSON.stringify(part))],
    );
    return [...entries, [PLACE_KEY, deflate(String(this.cursor))]];
  }

  #progress(): Progress {
    const vouchedToMs = [...this.#clusters].flatMap((cluster): Progress["vouchedToMs"] => {
      const ms = this.#fold.vouchedToMs(cluster);
      return ms === undefined ? [] : [[cluster, ms]];
    });
    return {
      vouchedToMs,
      blind: Object.fromEntries(this.#blind),
      newestMs: this.#fold.newestMs,
      hasCaughtUp: this.#hasCaughtUp,
    };
  }
}

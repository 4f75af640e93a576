import { Fold, type LogRecord, type SavedPart } from "@jobclock/engine";
import {
  Cursor,
  type EngineTopics,
  type Entry,
  namespaceOf,
  type Place,
  partitionOfNamespace,
  type Step,
} from "@jobclock/log/kafka";
import { LateEvidence } from "../late-evidence.ts";
import { STRAY_AGE_MS_MAX, STRAY_SWEEP_INTERVAL_MS, UPKEEP_RECORDS } from "../limits.ts";
import type { Fleet } from "./fleet.ts";
import { ENGINE_UPKEEP_INTERVAL_MS } from "./limits.ts";
import { Outbox } from "./outbox.ts";
import { deflate, inflate, PROGRESS_KEY, type Progress } from "./shared.ts";

const PLACE_KEY = "place";

/** A workload leaves memory at the second upkeep after its last record. */
const UPKEEPS_TO_SETTLE = 2;

/** The fold of one partition, and what of it has yet to be committed. It does no I/O. */
export class PartitionEngine {
  readonly cursor: Cursor;
  readonly #fleet: Fleet;
  readonly #fold: Fold;
  readonly #outbox: Outbox;
  readonly #isOwn: (cluster: string, namespace: string) => boolean;
  readonly #lateEvidence = new LateEvidence();
  readonly #clusters = new Set<string>();
  #hasCaughtUp: boolean;
  #hasNews = true;
  #wasInterrupted = false;
  #upkeepsOwed = UPKEEPS_TO_SETTLE;
  /** The first commit saves the state, so that a run of rebalances cannot keep it from being saved. */
  #upkeepAtMs = -Infinity;
  #recordsSinceUpkeep = 0;
  #sweptAtMs = 0;

  constructor({ client, partitions }: EngineTopics, partition: number, state: Map<string, Buffer>, fleet: Fleet) {
    const place = state.get(PLACE_KEY);
    const parts = [...state].flatMap(([key, value]) => (key === PLACE_KEY ? [] : inflate<SavedPart>(value)));
    for (const { cluster } of parts) this.#clusters.add(cluster);
    this.#fleet = fleet;
    this.#isOwn = (cluster, namespace) => partitionOfNamespace(cluster, namespace, partitions.length) === partition;
    this.#outbox = new Outbox(fleet, partition, this.#isOwn);
    this.#fold = new Fold(this.#outbox, parts);
    this.#hasCaughtUp = fleet.progressOf(partition)?.hasCaughtUp ?? false;
    this.cursor = new Cursor(client.address.topic, partition, place && inflate<Place>(place), client.warn);
    this.cursor.knownToMs = (cluster) => this.#fold.vouchedToMs(cluster);
  }

  apply({ envelope, records }: Step): void {
    this.#clusters.add(envelope.cluster);
    for (const record of records) {
      if (envelope.audience === "neighbours" && this.#hasInFull(record)) continue;
      this.#wasInterrupted ||= this.#interrupts(record);
      this.#lateEvidence.note(record, envelope.writtenAtMs, this.#fold);
      this.#fold.apply(record);
    }
    for (const id of this.#lateEvidence.take(this.#fleet.finished)) this.#fold.recall(id);
    this.#recordsSinceUpkeep += records.length;
    [this.#hasNews, this.#upkeepsOwed] = [true, UPKEEPS_TO_SETTLE];
  }

  noteEndOfLog(): void {
    this.#hasNews ||= !this.#hasCaughtUp;
    this.#hasCaughtUp = true;
  }

  /** Undefined if there is nothing new. Fold nothing more until this is committed, or drop the engine. */
  takeCommit(): { state: Entry[]; ledgers: Entry[] } | undefined {
    const isUpkeepDue =
      this.#recordsSinceUpkeep >= UPKEEP_RECORDS ||
      (this.#upkeepsOwed > 0 && performance.now() - this.#upkeepAtMs >= ENGINE_UPKEEP_INTERVAL_MS);
    if (!isUpkeepDue && !this.#hasNews) return undefined;
    this.#outbox.add(this.#fold.takeChanged());
    if (isUpkeepDue) this.#keepUp();
    if (isUpkeepDue || this.#wasInterrupted) this.#outbox.review(this.#fold);
    // Open workloads can be folded again from an older state. One that moves to or from the finished ones cannot.
    const state = isUpkeepDue || this.#outbox.hasMoved ? this.#changedState() : [];
    const ledgers = this.#outbox.take(this.#fold);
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
    return record.fromMs > (this.#fold.vouchedToMs(record.cluster) ?? Infinity);
  }

  #keepUp(): void {
    // The newest, since a cluster may have stopped for good.
    const vouchedToMs = Math.max(0, ...this.#progress().vouchedToMs.map(([, ms]) => ms));
    if (vouchedToMs - this.#sweptAtMs >= STRAY_SWEEP_INTERVAL_MS) {
      this.#sweptAtMs = vouchedToMs;
      this.#fold.forget(vouchedToMs - STRAY_AGE_MS_MAX);
    }
    this.#fold.retire();
    this.#upkeepsOwed--;
    [this.#upkeepAtMs, this.#recordsSinceUpkeep] = [performance.now(), 0];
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
    return { vouchedToMs, newestMs: this.#fold.newestMs, hasCaughtUp: this.#hasCaughtUp };
  }
}

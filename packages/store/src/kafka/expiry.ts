import { beganAtMs, earliest, type Fold, type WorkloadId } from "@jobclock/engine";
import { believedNowMs } from "../projector/log-time.ts";
import type { SqliteStore } from "../sqlite/sqlite-store.ts";
import { EXPIRED_PER_COMMIT_MAX, EXPIRY_STEP_MS } from "./limits.ts";
import { eraOf } from "./shared.ts";

/** Finds the finished workloads of one partition that are older than `--retain`, or whose records Kafka has deleted. */
export class Expiry {
  /** The partition's first offset. */
  logStart = 0;
  readonly #finished: SqliteStore;
  readonly #partition: number;
  readonly #ageMsMax: number | undefined;
  /** What the last search that left nothing over went by. */
  #searched = "";

  constructor(finished: SqliteStore, partition: number, ageMsMax: number | undefined) {
    this.#finished = finished;
    this.#partition = partition;
    this.#ageMsMax = ageMsMax;
  }

  /**
   * Once there are none, the fold drops the ticks and gaps that only they needed. `uncommittedFromMs` is for the
   * workloads that have left the fold and are not in the mirror yet.
   */
  due(fold: Fold, clusters: Iterable<string>, uncommittedFromMs: number): WorkloadId[] {
    const cuts = this.#cutsOf(fold, [...clusters]);
    const search = JSON.stringify([this.logStart, cuts]);
    if (search === this.#searched) return [];
    const from = eraOf(this.#partition, 0);
    const deleted = { from, before: from + this.logStart };
    const all = { from, before: eraOf(this.#partition + 1, 0) };
    const found = [
      this.logStart > 0 ? this.#finished.ofEras(deleted, EXPIRED_PER_COMMIT_MAX) : [],
      ...cuts.map((cut) => this.#finished.ofEras(all, EXPIRED_PER_COMMIT_MAX, cut)),
    ].flat();
    if (found.length > 0) return found;
    this.#searched = search;
    if (cuts.length > 0)
      fold.pruneCoverage(Math.min(this.#oldestMs(fold), uncommittedFromMs, ...cuts.map(({ beforeMs }) => beforeMs)));
    return [];
  }

  /** From here on, some workload that is kept needs the ticks and gaps. */
  #oldestMs(fold: Fold): number {
    const open = fold.workloads().flatMap((id) => fold.factsOf(id)?.objects ?? []);
    return earliest([this.#finished.oldestCreatedAtMs(), beganAtMs(open)]) ?? Infinity;
  }

  /** A cluster that has stopped, or was only imported, ages with the middle one of the others. */
  #cutsOf(fold: Fold, clusters: string[]): { cluster: string; beforeMs: number }[] {
    const ageMsMax = this.#ageMsMax;
    if (ageMsMax === undefined) return [];
    const times = clusters.map((cluster) => believedNowMs(fold.vouched(cluster), ageMsMax));
    const known = times.filter((ms) => ms !== undefined).sort((a, b) => a - b);
    const middleMs = known[known.length >> 1];
    if (middleMs === undefined) return [];
    return clusters.map((cluster, index) => {
      const beforeMs = Math.max(times[index] ?? 0, middleMs) - ageMsMax;
      return { cluster, beforeMs: beforeMs - (beforeMs % EXPIRY_STEP_MS) };
    });
  }
}

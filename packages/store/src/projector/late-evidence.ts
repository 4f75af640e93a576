import {
  contextAdapterOf,
  type Fold,
  type LogRecord,
  type ObjectRecord,
  type Pod,
  requestsOf,
  type WorkloadId,
} from "@jobclock/engine";
import { LIVE_LAG_MS_MAX } from "../limits.ts";
import type { WorkloadStore } from "./store.ts";
import { vouchedBefore } from "./ticks.ts";

function lower(earliest: Map<string, number>, cluster: string, ms: number): void {
  if (ms < (earliest.get(cluster) ?? Infinity)) earliest.set(cluster, ms);
}

const isAboutHolders = ({ object }: ObjectRecord): boolean =>
  contextAdapterOf(object) !== undefined ||
  (object.kind === "Pod" && requestsOf((object as Pod).spec ?? {}) !== undefined);

/**
 * A record about a finished workload brings it back by itself. This finds those whose ledgers change by a record that
 * is not about them: a tick or a gap in their time, or imported context, or a pod that held what they waited for.
 */
export class LateEvidence {
  readonly #vouchingFromMs = new Map<string, number>();
  readonly #holdingFromMs = new Map<string, number>();

  /** Before the record is folded. */
  note(record: LogRecord, writtenAtMs: number, fold: Fold): void {
    const { cluster, atMs = 0 } = record;
    if (record.type === "GAP") lower(this.#vouchingFromMs, cluster, record.fromMs);
    else if (record.type === "TICK") {
      // A recorder may start every tick at the same instant, and then only the end is news.
      const knownToMs = vouchedBefore(record, fold);
      if (knownToMs !== undefined && knownToMs >= atMs) return;
      // A tick after a break makes a hole of the time before it.
      const newsFromMs = knownToMs ?? Math.min(record.fromMs, fold.vouchedToMs(cluster) ?? atMs);
      lower(this.#vouchingFromMs, cluster, newsFromMs);
    } else if (record.type !== "NOTE" && atMs < writtenAtMs - LIVE_LAG_MS_MAX && isAboutHolders(record)) {
      const isChange = atMs > 0 && (record.type === "MODIFIED" || record.type === "DELETED");
      lower(
        this.#holdingFromMs,
        cluster,
        isChange ? atMs : Date.parse(record.object.metadata.creationTimestamp ?? "") || 0,
      );
    }
  }

  /** Leaves it to the store to remember those that holders may have changed. */
  postpone(store: WorkloadStore): void {
    if (!store.postpone) return;
    for (const [cluster, ms] of this.#holdingFromMs) store.postpone(cluster, ms);
    this.#holdingFromMs.clear();
  }

  /** The finished workloads that the records noted since the last call may have changed. */
  take(store: WorkloadStore): WorkloadId[] {
    const ids = [
      ...[...this.#vouchingFromMs].flatMap(([cluster, ms]) => store.dependentsOf("coverage", cluster, ms)),
      ...[...this.#holdingFromMs].flatMap(([cluster, ms]) => store.dependentsOf("holders", cluster, ms)),
    ];
    this.#vouchingFromMs.clear();
    this.#holdingFromMs.clear();
    return ids;
  }
}

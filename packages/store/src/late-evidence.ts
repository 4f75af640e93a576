import {
  acceleratorsOf,
  type Fold,
  type LogRecord,
  type ObjectRecord,
  type Pod,
  type WorkloadId,
} from "@jobclock/engine";
import { LIVE_LAG_MS_MAX } from "./limits.ts";
import type { History } from "./sqlite/history.ts";

function lower(earliest: Map<string, number>, cluster: string, ms: number): void {
  if (ms < (earliest.get(cluster) ?? Infinity)) earliest.set(cluster, ms);
}

const isAboutHolders = ({ object }: ObjectRecord): boolean =>
  object.kind === "Node" || (object.kind === "Pod" && acceleratorsOf((object as Pod).spec ?? {}) !== undefined);

/**
 * A record about a finished workload brings it back by itself. This finds those whose ledgers change by a record that
 * is not about them: a tick or a gap in their time, or an imported pod that held the accelerators they waited for.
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
      const known = fold.vouched(cluster).findLast(({ fromMs }) => fromMs <= record.fromMs);
      if (known && known.toMs >= atMs) return;
      const newsFromMs = Math.max(record.fromMs, known?.toMs ?? 0);
      lower(this.#vouchingFromMs, cluster, Math.min(newsFromMs, fold.vouchedToMs(cluster) ?? atMs));
    } else if (record.type !== "NOTE" && atMs < writtenAtMs - LIVE_LAG_MS_MAX && isAboutHolders(record)) {
      const isChange = atMs > 0 && (record.type === "MODIFIED" || record.type === "DELETED");
      lower(
        this.#holdingFromMs,
        cluster,
        isChange ? atMs : Date.parse(record.object.metadata.creationTimestamp ?? "") || 0,
      );
    }
  }

  /** The finished workloads that the records noted since the last call may have changed. */
  take(history: History): WorkloadId[] {
    const ids = [
      ...[...this.#vouchingFromMs].flatMap(([cluster, ms]) => history.idsAfter("endedAtMs", cluster, ms)),
      ...[...this.#holdingFromMs].flatMap(([cluster, ms]) => history.idsAfter("starvedToMs", cluster, ms)),
    ];
    this.#vouchingFromMs.clear();
    this.#holdingFromMs.clear();
    return ids;
  }
}

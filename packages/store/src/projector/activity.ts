import { type WorkloadId, workloadKey } from "@jobclock/engine";
import { QUIET_MS, QUIET_RECORDS } from "../limits.ts";

/** How far a projector has read. All of it comes from the log, and none from this machine's clock. */
export interface LogTime {
  records: number;
  lastTickMs: number;
  /** The newest time among the records of the last batch. */
  receivedMs: number;
  era: number;
}

/**
 * Ticks trail a recorder's records by seconds, and a Job is often deleted just after its end. A workload that left
 * before that would only come back.
 */
const CLEAN_UP_MS = 3000;
const TICK_WAIT_RECORDS_MAX = 20 * QUIET_RECORDS;

function isQuiet(then: LogTime, now: LogTime): boolean {
  const awaitsTick = now.lastTickMs > 0 && now.lastTickMs < then.receivedMs + CLEAN_UP_MS;
  const recordsMin = awaitsTick ? TICK_WAIT_RECORDS_MAX : QUIET_RECORDS;
  return now.records - then.records >= recordsMin || Math.abs(now.lastTickMs - then.lastTickMs) >= QUIET_MS;
}

/** The workloads that records have touched lately, the longest silent first. */
export class Activity {
  readonly #touched = new Map<string, { id: WorkloadId; at: LogTime }>();

  touch(ids: WorkloadId[], now: LogTime): void {
    const at = { ...now };
    for (const id of ids) {
      const key = workloadKey(id);
      this.#touched.delete(key);
      this.#touched.set(key, { id, at });
    }
  }

  eraOf(id: WorkloadId): number | undefined {
    return this.#touched.get(workloadKey(id))?.at.era;
  }

  /** Those that have been silent for so long that more records are unlikely. */
  quietAt(now: LogTime): WorkloadId[] {
    const quiet: WorkloadId[] = [];
    for (const { id, at } of this.#touched.values()) {
      if (!isQuiet(at, now)) break;
      quiet.push(id);
    }
    return quiet;
  }

  drop(ids: WorkloadId[]): void {
    for (const id of ids) this.#touched.delete(workloadKey(id));
  }
}

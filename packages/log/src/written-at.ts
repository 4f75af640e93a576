import type { LogRecord } from "@jobclock/engine";

/** A recorder's stamps can step back a little as it learns the API server's time. More than this is a correction. */
const STEP_BACK_MS_MAX = 60_000;

/**
 * Dates a writer's batches. A recorder's go by their records, which carry the API server's time, so that a wrong clock
 * here does not reach them. A date never holds later ones back for long, so one wrong date spoils no other.
 */
export class BatchClock {
  readonly #isRecorder: boolean;
  #lastMs: number | undefined;

  constructor(isRecorder: boolean) {
    this.#isRecorder = isRecorder;
  }

  writtenAtMs(records: LogRecord[]): number {
    const nowMs = (this.#isRecorder ? (receivedLastMs(records) ?? this.#lastMs) : undefined) ?? Date.now();
    const lastMs = this.#lastMs ?? nowMs;
    this.#lastMs = lastMs - nowMs > STEP_BACK_MS_MAX ? nowMs : Math.max(nowMs, lastMs);
    return this.#lastMs;
  }
}

function receivedLastMs(records: LogRecord[]): number | undefined {
  // A recorder that is blind repeats its last tick, and says beside it what the time is.
  const timeOf = (record: LogRecord) => (record.type === "TICK" && record.blind ? record.blind.atMs : record.atMs);
  return records.reduce((lastMs, record) => Math.max(lastMs, timeOf(record) ?? 0), 0) || undefined;
}

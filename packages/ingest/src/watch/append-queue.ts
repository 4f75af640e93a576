import { EventEmitter, once } from "node:events";
import { type LogRecord, UserError } from "@jobclock/engine";
import { backOffMs } from "@jobclock/kube";
import { QUEUED_RECORDS_MAX } from "./limits.ts";
import type { Setting } from "./setting.ts";

/** Completes a batch in the very moment that it is taken, and gives the write. */
type Seal = (records: LogRecord[], isLast: boolean) => () => Promise<void>;

/** Records on their way to the log. */
export class AppendQueue {
  readonly #setting: Setting;
  readonly #events = new EventEmitter().setMaxListeners(0);
  #records: LogRecord[] = [];
  #isDue = false;
  /** The time of the newest record so far. */
  newestMs = 0;
  /** The log has refused the batch that is being written. */
  isRefused = false;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  push(records: LogRecord[]): void {
    if (records.length === 0) return;
    for (const record of records) this.#records.push(record);
    this.newestMs = Math.max(this.newestMs, records[0]?.atMs ?? 0);
    this.nudge();
  }

  /** Asks for a batch, even one with no records. */
  nudge(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#events.emit("due");
  }

  /** Whoever pushes waits for this before reading on. */
  async room(signal: AbortSignal): Promise<void> {
    while (this.#records.length >= QUEUED_RECORDS_MAX) await once(this.#events, "room", { signal });
  }

  /** Writes one batch at a time, and a last one when it is aborted. A write is repeated while the log refuses it. */
  async run(seal: Seal, signal: AbortSignal): Promise<void> {
    const { api, pace } = this.#setting;
    signal.addEventListener("abort", () => this.nudge());
    let takenAtMs = -Infinity;
    for (let isLast = false; !isLast;) {
      if (!this.#isDue && !signal.aborted) await once(this.#events, "due");
      const lingerMs = takenAtMs + pace.lingerMs - api.clock.monotonicMs();
      if (lingerMs > 0) await api.clock.pause(lingerMs, signal);
      takenAtMs = api.clock.monotonicMs();
      isLast = signal.aborted;
      this.#isDue = false;
      const write = seal(this.#records.splice(0), isLast);
      this.#events.emit("room");
      await this.#insist(write, signal);
    }
  }

  async #insist(write: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const { api, pace, logger } = this.#setting;
    for (let failures = 1; ; failures++) {
      try {
        await write();
        if (this.isRefused) logger.info("the log takes records again");
        this.isRefused = false;
        return;
      } catch (error) {
        if (!(error instanceof UserError) || signal.aborted) throw error;
        if (!this.isRefused) logger.warn(`${error.message}; holding back until it works again`);
        this.isRefused = true;
        await api.clock.pause(backOffMs(failures, error, pace), signal);
      }
    }
  }
}

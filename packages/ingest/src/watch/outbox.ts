import { EventEmitter, once } from "node:events";
import { type LogRecord, UserError } from "@jobclock/engine";
import { backOffMs, pause } from "@jobclock/kube";
import { OUTBOX_RECORDS_MAX, type Pace } from "./limits.ts";

export interface Logger {
  info(text: string): void;
  warn(text: string): void;
}

/** Records on their way to the log. */
export class Outbox {
  readonly #pace: Pace;
  readonly #logger: Logger;
  readonly #events = new EventEmitter().setMaxListeners(0);
  #records: LogRecord[] = [];
  #isDue = false;

  constructor(pace: Pace, logger: Logger) {
    this.#pace = pace;
    this.#logger = logger;
  }

  push(records: LogRecord[]): void {
    for (const record of records) this.#records.push(record);
    if (records.length > 0) this.nudge();
  }

  /** Asks for a batch, even one with no records. */
  nudge(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#events.emit("due");
  }

  /** Whoever pushes waits for this before reading on. */
  async room(signal: AbortSignal): Promise<void> {
    while (this.#records.length >= OUTBOX_RECORDS_MAX) await once(this.#events, "room", { signal });
  }

  /**
   * Writes one batch at a time, and a last one when it is aborted. `seal` completes a batch in the very moment that it
   * is taken, and gives the write, which is repeated for as long as the log refuses it.
   */
  async run(seal: (records: LogRecord[], isLast: boolean) => () => Promise<void>, signal: AbortSignal): Promise<void> {
    for (let isLast = false, takenAtMs = 0; !isLast; ) {
      if (!this.#isDue) await once(this.#events, "due", { signal }).catch(() => undefined);
      await pause(Math.max(0, takenAtMs + this.#pace.lingerMs - performance.now()), signal);
      const records = this.#records;
      [this.#records, this.#isDue, isLast, takenAtMs] = [[], false, signal.aborted, performance.now()];
      const write = seal(records, isLast);
      this.#events.emit("room");
      await this.#insist(write, signal);
    }
  }

  async #insist(write: () => Promise<void>, signal: AbortSignal): Promise<void> {
    for (let failures = 0; ; ) {
      try {
        await write();
        if (failures > 0) this.#logger.info("the log takes records again");
        return;
      } catch (error) {
        if (!(error instanceof UserError) || signal.aborted) throw error;
        if (++failures === 1) this.#logger.warn(`${error.message}; holding back until it works again`);
        await pause(backOffMs(failures, error, this.#pace), signal);
      }
    }
  }
}

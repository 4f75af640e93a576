import { EventEmitter, once } from "node:events";
import type { Offsets } from "./broker.ts";
import { messagesToEnd } from "./compacted.ts";
import type { EngineTopics } from "./engine-topics.ts";
import { type Entry, EntryCodec } from "./entries.ts";
import { FETCH_WAIT_MS_MAX } from "./limits.ts";
import { Session } from "./session.ts";

/** One replica's reading of the ledgers that all engines have committed. */
export class LedgerFeed {
  readonly codec = new EntryCodec();
  readonly #topics: EngineTopics;
  readonly #offsets: Offsets;
  readonly #progress = new EventEmitter().setMaxListeners(0);

  constructor(topics: EngineTopics) {
    this.#topics = topics;
    this.#offsets = new Map(topics.partitions.map((partition) => [partition, 0]));
  }

  /** From the first entry on, until it is aborted. `atEnd` is called each time that all there was has been taken. */
  async follow(take: (partition: number, entries: Entry[]) => void, atEnd: () => void, signal: AbortSignal) {
    const { client, ledgers } = this.#topics;
    await Session.until(client, signal, async (session) => {
      while (!signal.aborted) {
        for await (const { partition, messages } of messagesToEnd(session, ledgers, this.#offsets, FETCH_WAIT_MS_MAX)) {
          take(
            partition,
            messages.map((message) => this.codec.decode(message)).filter((entry) => entry !== undefined),
          );
        }
        atEnd();
        this.#progress.emit("moved");
      }
    });
  }

  async reached(partition: number, offset: number, signal: AbortSignal): Promise<void> {
    while ((this.#offsets.get(partition) ?? 0) < offset) await once(this.#progress, "moved", { signal });
  }
}

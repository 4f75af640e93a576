import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Broker, Member, Offsets } from "./broker.ts";
import type { EngineTopics } from "./engine-topics.ts";
import { LEAVE_MS_MAX } from "./limits.ts";
import { Session } from "./session.ts";

/**
 * An engine's place in the consumer group, which says what partitions are its own. The engine fetches them itself,
 * from the offsets that were saved with its state.
 */
export class Membership {
  partitions: number[] = [];
  readonly #topics: EngineTopics;
  #member: Member | undefined;

  constructor(topics: EngineTopics) {
    this.#topics = topics;
  }

  /** Stays in the group until it is aborted, and then leaves, so that the others need not wait for a timeout. */
  async keep(signal: AbortSignal): Promise<void> {
    const left = new AbortController();
    const leave = async () => {
      if (!signal.aborted) await once(signal, "abort", { signal: left.signal });
      await Promise.race([this.#member?.leave(), setTimeout(LEAVE_MS_MAX, undefined, { ref: false })]);
    };
    void Promise.allSettled([leave()]).then(() => left.abort());
    const hasLeft = once(left.signal, "abort");
    await Session.until(this.#topics.client, left.signal, (session) =>
      session.run((broker) => this.#belong(broker, hasLeft)),
    );
  }

  /** Only so that Kafka's own tools can show the group's lag. Nothing reads these back, so a failure costs nothing. */
  async report(offsets: Offsets): Promise<void> {
    await Promise.allSettled([this.#member?.commitOffsets(offsets)]);
  }

  async #belong(broker: Broker, hasLeft: Promise<unknown>): Promise<void> {
    const { group, client } = this.#topics;
    try {
      this.#member = await broker.join(group, client.address.topic, (partitions) => {
        this.partitions = partitions;
      });
      await Promise.race([this.#member.lost, hasLeft]);
    } finally {
      this.partitions = [];
    }
  }
}

import { setTimeout } from "node:timers/promises";
import { UserError } from "@jobclock/engine";
import { type Broker, BrokerError, type ClientOptions, type Fetched, type Message, type Offsets } from "./broker.ts";
import { newBroker } from "./kafkajs/index.ts";
import { OUTAGE_MS_MAX, RETRY_PAUSE_MS_MAX } from "./limits.ts";

/** Tells the user where a broker's error is from, and leaves others as they are. */
export const explain = (error: unknown, location: string): unknown =>
  error instanceof BrokerError ? new UserError(`${location}: ${error.message}`) : error;

export const mayPass = (error: unknown): error is BrokerError => error instanceof BrokerError && error.mayPass;

/** Requests that outlast a broker's absence. A broker answers a connection's requests in turn: one session, one task. */
export class Session {
  /** How long a request is tried again. */
  patienceMs: number;
  readonly #options: ClientOptions;
  readonly #closing = new AbortController();
  #broker: Broker | undefined;

  /** A session that waits out any outage. The signal ends it, and with it `use`, without an error. */
  static async until(options: ClientOptions, signal: AbortSignal, use: (session: Session) => Promise<void>) {
    const session = new Session(options, Number.POSITIVE_INFINITY, signal);
    try {
      if (!signal.aborted) await use(session);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      session.close();
    }
  }

  constructor(options: ClientOptions, patienceMs = OUTAGE_MS_MAX, closeOn?: AbortSignal) {
    this.#options = options;
    this.patienceMs = patienceMs;
    if (closeOn?.aborted) this.close();
    else closeOn?.addEventListener("abort", () => this.close(), { signal: this.#closing.signal });
  }

  async run<Result>(request: (broker: Broker) => Promise<Result>): Promise<Result> {
    const { address, warn } = this.#options;
    const { signal } = this.#closing;
    const startedAtMs = performance.now();
    for (let pauseMs = 50, hasWarned = false; ; pauseMs = Math.min(2 * pauseMs, RETRY_PAUSE_MS_MAX)) {
      if (signal.aborted) throw new UserError(`${address.location} did not answer before jobclock had to stop`);
      this.#broker ??= newBroker(this.#options);
      const broker = this.#broker;
      try {
        const result = await request(broker);
        if (hasWarned) warn(`${address.location} answers again`);
        return result;
      } catch (error) {
        this.#discard(broker);
        if (signal.aborted) continue;
        const isGivenUp = performance.now() - startedAtMs >= this.patienceMs;
        if (isGivenUp || !mayPass(error)) throw explain(error, address.location);
        if (!hasWarned && pauseMs === RETRY_PAUSE_MS_MAX) {
          hasWarned = true;
          warn(`waiting for ${address.location}: ${error.message}`);
        }
      }
      await Promise.allSettled([setTimeout(pauseMs, undefined, { signal })]);
    }
  }

  offsets(topic: string, partitions: number[], at: "start" | "end" | number): Promise<Offsets> {
    return this.run((broker) => broker.offsets(topic, partitions, at));
  }

  fetch(topic: string, from: Offsets, waitMs = 0): Promise<Fetched[] | undefined> {
    return this.run((broker) => broker.fetch(topic, from, waitMs));
  }

  /** A retry can repeat the messages. */
  send(topic: string, messages: Map<number, Message[]>): Promise<Offsets> {
    return this.run((broker) => broker.send(topic, messages));
  }

  /** Requests under way fail, and so do later ones. */
  close(): void {
    this.#closing.abort();
    this.#broker?.drop();
  }

  #discard(broker: Broker): void {
    broker.drop();
    if (this.#broker === broker) this.#broker = undefined;
  }
}

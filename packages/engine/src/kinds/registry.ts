import type { EventSignal } from "../model/facts.ts";
import { groupOf, type Typed } from "../model/record.ts";
import type { KindAdapter } from "./adapter.ts";
import { barePod } from "./pod.ts";

/** The kinds that a fold knows. Whatever differs between kinds is asked of this. */
export class Registry {
  /** For a pod that is a workload by itself. `adapterOf` does not give it, since most pods are parts. */
  readonly barePod = barePod;
  readonly #byKind: Map<string, KindAdapter[]>;
  readonly #queues: NonNullable<KindAdapter["queues"]>[];

  constructor(adapters: readonly KindAdapter[]) {
    this.#byKind = Map.groupBy(adapters, ({ kind }) => kind);
    this.#queues = adapters.flatMap(({ queues }) => queues ?? []);
  }

  /** Some Events name their object without an `apiVersion`; the kind's first adapter then stands for it. */
  readonly adapterOf = ({ apiVersion, kind }: Typed): KindAdapter | undefined => {
    const adapters = this.#byKind.get(kind);
    if (!adapters || !apiVersion) return adapters?.[0];
    const group = groupOf(apiVersion);
    for (const adapter of adapters) if (adapter.group === group) return adapter;
    return undefined;
  };

  /** What an Event says about an owner: in the words of its own controller, or of a queue that manages it. */
  signalOf(about: Typed, reason: string, message: string): EventSignal | undefined {
    const own = this.adapterOf(about)?.signalOf?.(reason, message);
    return own ?? this.#firstAnswer((queue) => queue.signalOfManaged(reason, message));
  }

  /** The queue that an object's labels hand it to. */
  queueOf(labels: Record<string, string> | undefined): string | undefined {
    return this.#firstAnswer(({ label }) => labels?.[label]);
  }

  /** The UID of the workload that a queue made room for, where its message gives it. */
  readonly preemptorIn = (message: string | undefined): string | undefined =>
    message === undefined ? undefined : this.#firstAnswer((queue) => queue.preemptorIn(message));

  #firstAnswer<Answer>(ask: (queue: NonNullable<KindAdapter["queues"]>) => Answer | undefined): Answer | undefined {
    for (const queue of this.#queues) {
      const answer = ask(queue);
      if (answer !== undefined) return answer;
    }
    return undefined;
  }
}

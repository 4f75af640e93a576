import type { WorkloadFacts } from "@jobclock/engine";
import { MemoryStore } from "./memory-store.ts";

/** Keeps one workload and drops the others, so that a long wait in a busy namespace stays small. */
export class SingleStore extends MemoryStore {
  readonly #uid: string;

  constructor(uid: string) {
    super();
    this.#uid = uid;
  }

  override put(facts: WorkloadFacts, keys: string[]): void {
    if (facts.uid === this.#uid) super.put(facts, keys);
  }
}

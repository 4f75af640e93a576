import type { WorkloadFacts, WorkloadId } from "@jobclock/engine";
import type { WorkloadStore } from "../projector/store.ts";
import { PackedLines, type Place } from "./packed-lines.ts";

/** A workload is seldom asked for alone. */
const BLOCK_CHARACTERS_MIN = 1 << 17;

type Entry = Place & { isTakenBack: boolean };

/** Finished workloads, compressed in memory. */
export class MemoryStore implements WorkloadStore {
  readonly #lines = new PackedLines(BLOCK_CHARACTERS_MIN);
  readonly #entries: Entry[] = [];
  readonly #byKey = new Map<string, Entry>();

  put(facts: WorkloadFacts, keys: string[]): void {
    const entry = { ...this.#lines.add(JSON.stringify(facts)), isTakenBack: false };
    this.#entries.push(entry);
    for (const key of keys) this.#byKey.set(key, entry);
  }

  take(key: string): WorkloadFacts | undefined {
    const facts = this.peek(key);
    if (facts) (this.#byKey.get(key) as Entry).isTakenBack = true;
    return facts;
  }

  peek(key: string): WorkloadFacts | undefined {
    const entry = this.#byKey.get(key);
    return entry && !entry.isTakenBack ? JSON.parse(this.#lines.read(entry)) : undefined;
  }

  /** It keeps no ledger, and a projector gives what it reads from here the context that is known by then. */
  dependentsOf(): WorkloadId[] {
    return [];
  }

  *workloads(): Generator<WorkloadFacts> {
    for (const entry of this.#entries) if (!entry.isTakenBack) yield JSON.parse(this.#lines.read(entry));
  }
}

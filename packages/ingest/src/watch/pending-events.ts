import { getOrAdd, type ObjectRecord } from "@jobclock/engine";
import { ADMITTED_NAMES_MAX, PENDING_EVENTS_MAX } from "./limits.ts";

interface Pending {
  events: ObjectRecord[];
  sinceMs: number;
  /** A watch from this version brings them again. Undefined if they came in a list. */
  versionBefore: string | undefined;
}

/** Holds the Events about an object until it turns out to be one that we keep. Watches have no order among them. */
export class PendingEvents {
  /** Oldest first. */
  readonly #pending = new Map<string, Pending>();
  #count = 0;
  #recentlyAdmitted = new Set<string>();
  #earlierAdmitted = new Set<string>();

  /** False if the name has been admitted. */
  detains(name: string, event: ObjectRecord, versionBefore: string | undefined): boolean {
    if (this.#recentlyAdmitted.has(name) || this.#earlierAdmitted.has(name)) return false;
    getOrAdd(this.#pending, name, () => ({ events: [], sinceMs: event.atMs ?? 0, versionBefore })).events.push(event);
    if (++this.#count > PENDING_EVENTS_MAX) this.drop(0, PENDING_EVENTS_MAX * 0.9);
    return true;
  }

  /** Gives the Events that waited for this name, and lets later ones pass. */
  admit(name: string): ObjectRecord[] {
    if (this.#recentlyAdmitted.size >= ADMITTED_NAMES_MAX / 2) {
      this.#earlierAdmitted = this.#recentlyAdmitted;
      this.#recentlyAdmitted = new Set();
    }
    this.#recentlyAdmitted.add(name);
    return this.#take(name);
  }

  get oldest(): Pick<Pending, "versionBefore"> | undefined {
    return this.#pending.values().next().value;
  }

  /** Gives up on the objects that would have been seen by now. */
  drop(beforeMs: number, countMax = PENDING_EVENTS_MAX): void {
    for (const [name, { sinceMs }] of this.#pending) {
      if (sinceMs >= beforeMs && this.#count <= countMax) return;
      this.#take(name);
    }
  }

  #take(name: string): ObjectRecord[] {
    const events = this.#pending.get(name)?.events ?? [];
    this.#pending.delete(name);
    this.#count -= events.length;
    return events;
  }
}

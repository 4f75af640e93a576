import { getOrAdd, type ObjectRecord } from "@jobclock/engine";
import { NameIndex, sightingsIn } from "./identity/names.ts";
import { NAMES_REMEMBERED_MAX } from "./limits.ts";
import type { Dating } from "./pastes/printed-records.ts";
import type { Printout } from "./pastes/printout.ts";
import type { DecodedBatch } from "./values/decoder.ts";

/** What has to wait until all inputs are read, since any of them may have its UID or its date. */
export class HeldBack {
  readonly printouts: Printout[] = [];
  readonly #unidentified: ObjectRecord[] = [];
  /** Few inputs need them, so they are indexed only at the end. */
  #sightings: DecodedBatch["sightings"] = [];
  /** Older ones, of the names that something without a UID had referred to by then. */
  readonly #wanted: DecodedBatch["sightings"] = [];
  readonly #referredTo = new Set<string>();
  readonly #recentMax: number;
  #hasForgotten = false;
  readonly #names = new Map<string, NameIndex>();

  constructor(recentMax = NAMES_REMEMBERED_MAX) {
    this.#recentMax = recentMax;
  }

  get isEmpty(): boolean {
    return !this.printouts.length && !this.#unidentified.length;
  }

  add({ unidentified, sightings }: Pick<DecodedBatch, "unidentified" | "sightings">): void {
    for (const record of unidentified) {
      this.#unidentified.push(record);
      for (const { name } of sightingsIn(record.object)) this.#referredTo.add(name);
    }
    for (const sighting of sightings) if (this.#sightings.push(sighting) > 2 * this.#recentMax) this.#forgetOlder();
  }

  async records(dating: Dating): Promise<ObjectRecord[]> {
    const sightings = [...this.#wanted, ...this.#sightings];
    if (this.#hasForgotten && !this.#isEachAmong(sightings)) {
      dating.warn(`an object without a UID is matched by name with the ${this.#recentMax} before it, and all after it`);
    }
    for (const sighting of sightings) this.#namesIn(sighting.cluster).add(sighting);
    const { identifyAll } = await import("./identity/identify.ts");
    for (const [cluster, records] of Map.groupBy(this.#unidentified, (record) => record.cluster)) {
      identifyAll(this.#namesIn(cluster), records);
    }
    if (!this.printouts.length) return this.#unidentified;
    const { printedRecords } = await import("./pastes/printed-records.ts");
    const mayUsePlaceholder = dating.mayUsePlaceholder && !this.#unidentified.length;
    const printed = printedRecords(this.printouts, this.#namesIn(dating.cluster), { ...dating, mayUsePlaceholder });
    return [...this.#unidentified, ...printed];
  }

  /** Any long watch has such records: the Events of an eviction by a taint give no UID for their pod. */
  #forgetOlder(): void {
    const older = this.#sightings.slice(0, -this.#recentMax);
    this.#sightings = this.#sightings.slice(-this.#recentMax);
    this.#hasForgotten = true;
    for (const { subjects } of this.printouts) for (const { name } of subjects) this.#referredTo.add(name.name);
    for (const sighting of older) if (this.#referredTo.has(sighting.name)) this.#wanted.push(sighting);
  }

  #isEachAmong(sightings: DecodedBatch["sightings"]): boolean {
    const names = new Set(sightings.map(({ name }) => name));
    return !this.printouts.length && [...this.#referredTo].every((name) => names.has(name));
  }

  #namesIn(cluster: string): NameIndex {
    return getOrAdd(this.#names, cluster, () => new NameIndex());
  }
}

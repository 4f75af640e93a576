import { getOrAdd, groupBy, type ObjectRecord } from "@jobclock/engine";
import { NameIndex } from "./identity/names.ts";
import { NAMES_REMEMBERED_MAX } from "./limits.ts";
import type { Dating } from "./pastes/printed-records.ts";
import type { Printout } from "./pastes/printout.ts";
import type { DecodedBatch } from "./values/decoder.ts";

/** What has to wait until all inputs are read, since any of them may have its UID or its date. */
export class HeldBack {
  readonly printouts: Printout[] = [];
  readonly #unidentified: ObjectRecord[] = [];
  /** Few inputs need them, so they are indexed only at the end. */
  readonly #sightings: DecodedBatch["sightings"] = [];
  readonly #names = new Map<string, NameIndex>();

  get isEmpty(): boolean {
    return !this.printouts.length && !this.#unidentified.length;
  }

  add({ unidentified, sightings }: Pick<DecodedBatch, "unidentified" | "sightings">): void {
    for (const record of unidentified) this.#unidentified.push(record);
    for (const sighting of sightings) if (this.#sightings.length < NAMES_REMEMBERED_MAX) this.#sightings.push(sighting);
  }

  async records(dating: Dating): Promise<ObjectRecord[]> {
    if (this.#sightings.length === NAMES_REMEMBERED_MAX) {
      dating.warn(`objects without a UID were matched by name with only the first ${NAMES_REMEMBERED_MAX} others`);
    }
    for (const sighting of this.#sightings) this.#namesIn(sighting.cluster).add(sighting);
    const { identifyAll } = await import("./identity/identify.ts");
    for (const [cluster, records] of groupBy(this.#unidentified, (record) => record.cluster)) {
      identifyAll(this.#namesIn(cluster), records);
    }
    if (!this.printouts.length) return this.#unidentified;
    const { printedRecords } = await import("./pastes/printed-records.ts");
    const mayUsePlaceholder = dating.mayUsePlaceholder && !this.#unidentified.length;
    const printed = printedRecords(this.printouts, this.#namesIn(dating.cluster), { ...dating, mayUsePlaceholder });
    return [...this.#unidentified, ...printed];
  }

  #namesIn(cluster: string): NameIndex {
    return getOrAdd(this.#names, cluster, () => new NameIndex());
  }
}

import { createHash } from "node:crypto";
import type { ObjectRecord } from "@jobclock/engine";

/** Two generations of this size take about 80 MB. An object that was forgotten only costs one more record. */
const GENERATION_OBJECTS_MAX = 250_000;

/** Many updates change only what slimming drops. This tells them from those that are worth a place in the log. */
export class ChangeFilter {
  #recent = new Map<string, string>();
  #older = new Map<string, string>();

  /** False only for an update that equals the object's last update in all but its resourceVersion. */
  isNews({ type, object }: ObjectRecord): boolean {
    const { uid = "" } = object.metadata;
    const last = this.#recent.get(uid) ?? this.#older.get(uid);
    this.#older.delete(uid);
    // Most of what is listed never changes, and what is added soon does, so neither repays a digest.
    if (type !== "MODIFIED") {
      this.#recent.delete(uid);
      return true;
    }

    const content = JSON.stringify({ ...object, metadata: { ...object.metadata, resourceVersion: undefined } });
    const digest = createHash("sha256").update(content).digest("binary");
    if (this.#recent.size >= GENERATION_OBJECTS_MAX) {
      this.#older = this.#recent;
      this.#recent = new Map();
    }
    this.#recent.set(uid, digest);
    return digest !== last;
  }
}

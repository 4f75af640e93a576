import { createHash } from "node:crypto";
import type { LogRecord } from "@jobclock/engine";

/** Two generations of this size take about 80 MB. An object that was forgotten only costs one more record. */
const GENERATION_OBJECTS_MAX = 250_000;

/** Many updates change only what slimming drops. This tells them from those that are worth a place in the log. */
export class ChangeFilter {
  #recent = new Map<string, string>();
  #older = new Map<string, string>();

  /** False only for an update that equals the object's last record in all but its resourceVersion. */
  isNews(record: LogRecord): boolean {
    if (!("object" in record) || record.object.metadata.uid === undefined) return true;
    const { type, cluster, object } = record;
    const key = `${cluster} ${object.metadata.uid}`;
    const last = this.#recent.get(key) ?? this.#older.get(key);
    this.#older.delete(key);
    if (type === "DELETED" || type === "VANISHED") {
      this.#recent.delete(key);
      return true;
    }

    const content = JSON.stringify({ ...object, metadata: { ...object.metadata, resourceVersion: undefined } });
    const digest = createHash("sha256").update(content).digest().toString("latin1", 0, 16);
    if (this.#recent.size >= GENERATION_OBJECTS_MAX) {
      this.#older = this.#recent;
      this.#recent = new Map();
    }
    this.#recent.set(key, digest);
    return type !== "MODIFIED" || digest !== last;
  }
}

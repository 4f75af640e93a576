import {
  type LogRecord,
  type NewestTime,
  type NoteRecord,
  noteTimesOf,
  type Observation,
  observe,
} from "@jobclock/engine";

type Subject = Pick<NoteRecord, "cluster" | "namespace" | "uid">;

const isUndated = (item: LogRecord | Observation): boolean => {
  if ("object" in item) return item.type === "LISTED" && item.atMs === undefined;
  if (item.type === "OBJECT") return Boolean(item.version?.listed) && item.version?.firstSeenMs === undefined;
  return "isUndated" in item && Boolean(item.isUndated);
};

function isUnfinished({ version, head }: Extract<Observation, { type: "OBJECT" }>): boolean {
  const snapshot = version?.snapshot ?? {};
  if (!head.placement) return !("outcome" in snapshot && snapshot.outcome);
  const phase = "phase" in snapshot ? snapshot.phase : undefined;
  return head.placement.restartPolicy !== "Always" && phase !== "Succeeded" && phase !== "Failed";
}

/** A dump does not say when it was taken, but that was no earlier than the newest time in it. */
export class DumpTime {
  readonly #time: NewestTime = {};
  readonly #unfinished: Subject[] = [];
  readonly #toldOf = new Map<string, Subject>();
  #hasObjects = false;

  see(items: (LogRecord | Observation)[]): void {
    for (const item of items) {
      if (!isUndated(item)) continue;
      const seen = "object" in item ? observe(item) : item;
      noteTimesOf(seen, this.#time);
      const { cluster } = seen;
      if (seen.type === "OBJECT") {
        this.#hasObjects = true;
        if (isUnfinished(seen))
          this.#unfinished.push({ cluster, namespace: seen.identity.namespace, uid: seen.identity.uid });
      } else if (seen.type === "EVENT" && !this.#hasObjects) {
        this.#toldOf.set(seen.about.uid, { cluster, namespace: seen.about.namespace, uid: seen.about.uid });
      }
    }
  }

  /** For what it shows unfinished. A file of Events alone speaks for the objects that they are about. */
  notes(): NoteRecord[] {
    const atMs = this.#time.newestMs;
    if (atMs === undefined) return [];
    const subjects = this.#hasObjects ? this.#unfinished : [...this.#toldOf.values()];
    return subjects.map((subject) => ({ type: "NOTE", ...subject, atMs, note: { did: "dump", topic: "dump" } }));
  }
}

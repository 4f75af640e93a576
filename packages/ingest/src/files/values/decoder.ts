import { isWorthKeeping, type LogRecord, type ObjectRecord, observe } from "@jobclock/engine";
import { type Fields, fieldsOf, isFields, itemsOf, textOf } from "../../fields.ts";
import { slimVersion } from "../../parse/versions.ts";
import { auditEntryOf } from "../audit/entry.ts";
import { type Write, writesOf } from "../audit/write.ts";
import { countKind, type KindCounts } from "../census.ts";
import { Damage, type Problem } from "../damage.ts";
import { LIST_KEYS } from "../frames/json-scan.ts";
import { isManifest, lacksUid, withPendingUids } from "../identity/missing-uids.ts";
import { type Sighting, sightingsOf } from "../identity/names.ts";
import { WRAPPERS_MAX } from "../limits.ts";
import { markOf, timeIn } from "../record-line.ts";
import { itemTypeOf, kindNameOf, type Type, typed } from "./typing.ts";

const WATCH_TYPES = new Set<unknown>(["ADDED", "MODIFIED", "DELETED", "LISTED", "VANISHED"]);

/** Where CloudWatch, Azure Monitor, Cloud Logging, log shippers and eventrouter put the entry that they carry. */
const ENVELOPE_KEYS = ["message", "@message", "value", "properties", "log", "log_s", "jsonPayload", "event"];

/** What is made of each record. An observation is smaller, so the sooner a record becomes one the better. */
export interface DecodeOptions {
  cluster: string;
  as: "records" | "observations";
}

/** What the values of one batch come to. Plain data, so that it can leave a worker. */
export interface DecodedBatch<Item = unknown> {
  items: Item[];
  writes: Write[];
  /** Records with pending UIDs, and the objects among which those may be found. */
  unidentified: ObjectRecord[];
  sightings: (Sighting & { cluster: string })[];
  kept: KindCounts;
  leftOut: KindCounts;
  /** Items whose kind only the end of their list can tell. */
  untyped: Fields[];
  problems: Problem[];
  /** For each failure of a watch, how many of `items` came before it. */
  breaks: number[];
  /** Values that come from Kubernetes, whether or not we keep their kind. */
  known: number;
  foreign: number;
  /** Objects that were written by hand, and never seen in a cluster. */
  manifests: number;
}

const emptyBatch = (): DecodedBatch => ({
  items: [],
  writes: [],
  unidentified: [],
  sightings: [],
  kept: {},
  leftOut: {},
  untyped: [],
  problems: [],
  breaks: [],
  known: 0,
  foreign: 0,
  manifests: 0,
});

/** Tells what a parsed value is by its shape, whichever file and syntax it came from, and adds it to the batch. */
export class Decoder {
  readonly decoded = emptyBatch();
  readonly #cluster: string;
  readonly #observes: boolean;
  line = 0;

  constructor({ cluster, as }: DecodeOptions) {
    this.#cluster = cluster;
    this.#observes = as === "observations";
  }

  put(record: LogRecord): void {
    this.decoded.items.push(this.#observes ? observe(record) : record);
  }

  add(value: unknown, itemType?: Type, depth = 0): void {
    if (depth > WRAPPERS_MAX) throw new Damage(`lists are nested deeper than the limit of ${WRAPPERS_MAX}`);
    if (Array.isArray(value)) for (const item of value) this.add(item, itemType, depth + 1);
    else if (typeof value === "string" && value.startsWith("{")) this.add(parseCarried(value), undefined, depth + 1);
    else if (!isFields(value)) this.decoded.foreign++;
    else if (this.#addRecord(value) || this.#addAuditEntry(value) || this.#addObject(value, itemType))
      this.decoded.known++;
    else if (!this.#addContents(value, depth)) this.decoded.foreign++;
  }

  /** A watch event, or a line that `recordToLine` wrote. */
  #addRecord(line: Fields): boolean {
    const { type, object } = line;
    const cluster = textOf(line.cluster) ?? this.#cluster;
    if (typeof type !== "string" || line.metadata) return false;
    if (!WATCH_TYPES.has(type)) {
      const mark = markOf(line, cluster);
      if (mark) this.put(mark);
      else if (type === "ERROR" && object) {
        this.decoded.breaks.push(this.decoded.items.length);
        this.#warn("the watch failed here, so later changes may be missing");
      } else if (type !== "BOOKMARK" && fieldsOf(object).metadata)
        throw new Damage('"type" is not that of a watch event');
      return mark !== undefined || isFields(object);
    }
    if (!isFields(object) || !isFields(object.metadata)) throw new Damage("a watch event has no object");
    const atMs = line.time === undefined || line.time === null ? undefined : timeIn(line, "time");
    // kubectl can print the first list of a watch as one event.
    const objects = Array.isArray(object.items) ? object.items : [object];
    for (const raw of objects)
      this.#keep(type as ObjectRecord["type"], cluster, atMs, typed(fieldsOf(raw), itemTypeOf(object)));
    return true;
  }

  #addAuditEntry(value: Fields): boolean {
    const entry = auditEntryOf(value);
    if (entry) for (const write of writesOf(entry)) this.decoded.writes.push(write);
    return entry !== undefined;
  }

  #addObject(value: Fields, itemType: Type | undefined): boolean {
    if (value.kind === "Status" && value.status === "Failure") {
      this.#warn(`the API server answered with error ${Number(value.code)}, so objects may be missing`);
      return true;
    }
    if (!isFields(value.metadata) || "items" in value) return false;
    const object = typed(value, itemType);
    if (object.kind) this.#keep("LISTED", this.#cluster, undefined, object);
    else if (!value.metadata.uid && !value.metadata.creationTimestamp) return false;
    else if (value.spec || value.status) this.decoded.untyped.push(value);
    return true;
  }

  #addContents(value: Fields, depth: number): boolean {
    if (textOf(value.kind)?.endsWith("List")) {
      this.decoded.known++;
      if (fieldsOf(value.metadata).continue)
        this.#warn("this is one page of a longer list; the rest must be given too");
      this.add(itemsOf(value.items), itemTypeOf(value), depth);
      return true;
    }
    const list = LIST_KEYS.find((key) => Array.isArray(value[key]));
    const key = list ?? ENVELOPE_KEYS.find((key) => isFields(value[key]) || textOf(value[key])?.startsWith("{"));
    if (key) this.add(value[key], undefined, list ? depth : depth + 1);
    // Logs Insights gives each column of a row as a value of its own.
    return key !== undefined || "field" in value;
  }

  #keep(type: ObjectRecord["type"], cluster: string, atMs: number | undefined, raw: Fields): void {
    const { decoded } = this;
    const isUnidentified = lacksUid(raw);
    const object = slimVersion(isUnidentified ? withPendingUids(raw) : raw);
    if (!object) countKind(decoded.leftOut, kindNameOf(raw));
    else if (isUnidentified && isManifest(raw)) decoded.manifests++;
    else if (isUnidentified && (object.kind !== "Event" || isWorthKeeping(object)))
      decoded.unidentified.push({ type, cluster, atMs, object });
    else {
      const record = { type, cluster, atMs, object };
      countKind(decoded.kept, object.kind);
      for (const sighting of sightingsOf(record)) decoded.sightings.push(sighting);
      this.put(record);
    }
  }

  #warn(message: string): void {
    this.decoded.problems.push({ line: this.line, message, isHarmless: true });
  }
}

function parseCarried(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (text.includes("audit.k8s.io")) throw new Damage("the audit entry inside is not valid JSON; was it truncated?");
    return undefined;
  }
}

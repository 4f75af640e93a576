import type { LogRecord, Note } from "@jobclock/engine";
import { type Fields, fieldsOf, textOf } from "../fields.ts";
import { Damage } from "./damage.ts";

const isoOf = (ms: number | undefined) => (ms === undefined ? undefined : new Date(ms).toISOString());

/** One line of JSON, without its line end, that `readInputs` reads back as the same record. */
export function recordToLine(record: LogRecord): string {
  const { atMs, fromMs, ...rest } = record as LogRecord & { fromMs?: number };
  return JSON.stringify({ time: isoOf(atMs), from: isoOf(fromMs), ...rest });
}

// Date.parse would read a time without a zone as this machine's local time.
const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/;

export function timeIn(fields: Fields, name: string): number {
  const text = fields[name];
  const ms = typeof text === "string" && ZONED_TIME.test(text) ? Date.parse(text) : Number.NaN;
  if (Number.isNaN(ms)) throw new Damage(`"${name}" is not a time with a zone, such as 2026-01-31T09:00:00Z`);
  return ms;
}

function textIn(fields: Fields, name: string): string {
  const text = textOf(fields[name]);
  if (text === undefined) throw new Damage(`"${name}" is missing or is not text`);
  return text;
}

/** What each sort of note must have beside its topic. */
const NOTE_FIELDS = new Map<unknown, { texts: string[]; numbers?: string[] }>([
  ["publish", { texts: ["reason", "episode"] }],
  ["notify", { texts: ["reason", "episode"] }],
  ["enforce", { texts: ["clock", "action"] }],
  ["pause", { texts: ["clock"], numbers: ["originalLimitSeconds", "writtenLimitSeconds"] }],
  ["withhold", { texts: ["clock"], numbers: ["limitSeconds"] }],
  ["dump", { texts: [] }],
]);

function noteOf(note: Fields): Note {
  const isFlat = Object.values(note).every((value) => typeof value === "string" || typeof value === "number");
  const fields = NOTE_FIELDS.get(note.did);
  if (!isFlat || !fields) throw new Damage("a note of an unknown sort");
  for (const name of ["topic", ...fields.texts]) textIn(note, name);
  const missing = fields.numbers?.find((name) => typeof note[name] !== "number");
  if (missing) throw new Damage(`"${missing}" is missing or is not a number`);
  return note as unknown as Note;
}

/** The tick, gap or note that `recordToLine` wrote as this line. Undefined for any other value. */
export function markOf(line: Fields, cluster: string): LogRecord | undefined {
  const { type } = line;
  if (type !== "TICK" && type !== "GAP" && type !== "NOTE") return undefined;
  const atMs = timeIn(line, "time");
  if (type === "NOTE") {
    const note = noteOf(fieldsOf(line.note));
    return { type, cluster, atMs, namespace: textIn(line, "namespace"), uid: textIn(line, "uid"), note };
  }
  const fromMs = timeIn(line, "from");
  if (fromMs > atMs) throw new Damage('"from" is later than "time"');
  if (type === "TICK")
    return { type, cluster, fromMs, atMs, ...(line.withdrawsLater === true && { withdrawsLater: true }) };
  const [groupKind, namespace] = [textOf(line.groupKind), textOf(line.namespace)];
  const uids = Array.isArray(line.uids) ? line.uids.map(String) : undefined;
  return { type, cluster, fromMs, atMs, reason: textIn(line, "reason"), groupKind, namespace, ...(uids && { uids }) };
}

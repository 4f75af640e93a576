import { adapterOf, instant, type KubeObject, latest, type ObjectRecord, observe } from "@jobclock/engine";

/** The server's own note of the last write that set a field, in whole seconds. */
export function writtenAtMs(raw: KubeObject): number | undefined {
  const { managedFields = [] } = raw.metadata as { managedFields?: { time?: string }[] };
  return latest(managedFields.map(({ time }) => instant(time)));
}

/**
 * A change that waited for us at the server must not be dated by its arrival. The server's own note of the write
 * dates it, and it is no earlier than the change before it. A deletion leaves no such note: where it ended something
 * and the object does not say when, all that we know is that the object has vanished.
 */
export function backdated(record: ObjectRecord & { atMs: number }, raw: KubeObject, notBeforeMs: number) {
  const seen = observe({ ...record, atMs: undefined });
  if (record.type === "DELETED" && seen.type === "OBJECT" && adapterOf(raw) && seen.deletedAtMs === undefined) {
    const snapshot = seen.version?.snapshot;
    if (!(snapshot && "outcome" in snapshot && snapshot.outcome)) return { ...record, type: "VANISHED" as const };
  }
  const atMs = Math.max(writtenAtMs(raw) ?? record.atMs, seen.atMs ?? 0, notBeforeMs);
  return { ...record, atMs: Math.min(atMs, record.atMs) };
}

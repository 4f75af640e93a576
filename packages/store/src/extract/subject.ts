import type { Event, KubeObject, NoteRecord, ObjectRecord } from "@jobclock/engine";

/** The UID of the object that a record tells of: for an Event, the one that it is about. */
export function subjectOf(record: ObjectRecord | NoteRecord): string | undefined {
  if (record.type === "NOTE") return record.uid;
  const { object } = record;
  return object.kind === "Event" ? (object as Event).involvedObject?.uid : object.metadata.uid;
}

/** A pod that nothing owns still holds its accelerators, but belongs to no workload. */
export const disowned = (pod: KubeObject): KubeObject => ({
  ...pod,
  metadata: { ...pod.metadata, ownerReferences: undefined },
});

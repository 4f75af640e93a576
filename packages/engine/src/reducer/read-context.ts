import { contextAdapterOf } from "../context/table.ts";
import type { ContextFacts, Reference } from "../model/neighbours.ts";
import type { KubeObject, ObjectRecord } from "../model/record.ts";
import { instant, wholeSecond } from "../model/time.ts";
import { sightingOf, type Version } from "../model/versions.ts";

/** One sighting of an object that can explain workloads. */
export interface ContextSighting extends Omit<ContextFacts, "history"> {
  /** Absent for an object that has vanished: its last state is not a new sighting. */
  version?: Version<object>;
}

/** On the copy that other namespaces get of an object, in place of the references that would make it a workload there. */
export const HELD_FOR_ANNOTATION = "jobclock.dev/held-for";

export const formatReference = ({ kind, name, uid }: Reference): string => `${kind} ${name} ${uid}`;

/** The owner of an object, or of the object that this is a copy of. */
export function heldFor({ metadata }: KubeObject, owner: Reference | undefined): Reference | undefined {
  if (owner) return owner;
  const [kind, name, uid] = metadata.annotations?.[HELD_FOR_ANNOTATION]?.split(" ") ?? [];
  return kind && name && uid ? { kind, name, uid } : undefined;
}

/** Only a pod or an Event must have a UID, so another object that was pasted without one goes by its name. */
export const contextUidOf = ({ kind, metadata }: KubeObject): string =>
  metadata.uid ?? `${kind}/${metadata.namespace ?? ""}/${metadata.name}`;

export function readContext(record: ObjectRecord, owner: Reference | undefined): ContextSighting | undefined {
  const { type, atMs, object } = record;
  const adapter = contextAdapterOf(object);
  if (!adapter) return undefined;
  const { apiVersion, kind, metadata } = object;
  const isGone = type === "DELETED" || type === "VANISHED";
  return {
    apiVersion,
    kind,
    namespace: adapter.clusterScoped ? "" : (metadata.namespace ?? ""),
    name: metadata.name,
    uid: contextUidOf(object),
    createdAtMs: instant(metadata.creationTimestamp),
    gone: isGone ? { atMs: atMs === undefined ? instant(metadata.deletionTimestamp) : wholeSecond(atMs) } : undefined,
    workload: adapter.holds && heldFor(object, owner),
    version: type === "VANISHED" ? undefined : sightingOf(record, adapter.read(object as never)),
  };
}

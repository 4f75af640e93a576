import { createHash } from "node:crypto";
import { instant, type KubeObject, type ObjectRecord } from "@jobclock/engine";
import { fieldsOf, textOf } from "../../fields.ts";
import { UID_PENDING } from "./missing-uids.ts";
import { type Life, type Name, type NameIndex, type Sighting, sightingsIn, subjectOf, timeOfEvent } from "./names.ts";

/** The same in every run, so that importing a paste twice gives one workload. */
function madeUpUid(...words: (string | number | undefined)[]): string {
  return `no-uid-${createHash("sha256").update(words.join("/")).digest("hex").slice(0, 16)}`;
}

/** The object that has this name in the input, or else a new one. */
export function identify(names: NameIndex, name: Name, life: Life): Sighting {
  const known = names.find(name, life);
  if (known) return known;
  const { apiVersion, kind, namespace } = name;
  // A namesake that it cannot be, such as an earlier Job of that name, may have taken the plain UID.
  const namesake = names.find({ kind, namespace, name: name.name });
  const distinction = namesake ? [apiVersion, life.createdAtMs ?? life.existedAtMs] : [];
  const uid = madeUpUid(kind.toLowerCase(), namespace, name.name, ...distinction);
  return names.add({ apiVersion, kind, namespace, name: name.name, uid });
}

function identifyObject(names: NameIndex, object: KubeObject): void {
  const { apiVersion, kind, metadata } = object;
  if (metadata.uid === UID_PENDING) {
    const life = {
      createdAtMs: instant(metadata.creationTimestamp),
      existedAtMs: instant(textOf(fieldsOf(object.status).startTime)),
    };
    const known = identify(names, { apiVersion, kind, namespace: metadata.namespace, name: metadata.name }, life);
    metadata.uid = known.uid;
    metadata.namespace ??= known.namespace;
  }
  names.add(sightingsIn(object)[0] as Sighting);
}

function identifyReferences(names: NameIndex, object: KubeObject): void {
  const { namespace, creationTimestamp, ownerReferences = [] } = object.metadata;
  const isEvent = object.kind === "Event";
  const life = { existedAtMs: instant(isEvent ? timeOfEvent(object) : creationTimestamp) };
  for (const reference of isEvent ? [subjectOf(object)] : ownerReferences) {
    if (reference?.uid !== UID_PENDING) continue;
    const known = identify(names, { namespace, ...reference } as Name, life);
    reference.uid = known.uid;
    reference.apiVersion ??= known.apiVersion;
    if (isEvent) known.hasEvents = true;
  }
}

/** Replaces each pending UID, in place. Objects go first, since their creation times tell namesakes apart. */
export function identifyAll(names: NameIndex, records: ObjectRecord[]): void {
  const objects = records.map(({ object }) => object);
  for (const object of objects) {
    for (const sighting of sightingsIn(object)) if (sighting.uid !== UID_PENDING) names.add(sighting);
  }
  for (const object of objects) if (object.kind !== "Event") identifyObject(names, object);
  for (const object of objects) identifyReferences(names, object);
}

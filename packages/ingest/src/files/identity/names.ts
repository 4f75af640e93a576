import {
  type Event,
  getOrAdd,
  groupKindOf,
  instant,
  type KubeObject,
  type ObjectRecord,
  SKEW_MS_MAX,
} from "@jobclock/engine";
import { fieldsOf, textOf } from "../../fields.ts";

/** An object as a paste can refer to it. A table of Events may give neither its group nor its namespace. */
export interface Name {
  apiVersion?: string;
  kind: string;
  namespace?: string;
  name: string;
}

/** What the input has shown of one object that has a UID. */
export interface Sighting extends Name {
  uid: string;
  createdAt?: string;
  /** `status.startTime` */
  startedAt?: string;
  /** By the counts in a Job's status. */
  podsMade?: number;
  /** It is known to have existed by then. */
  existedAt?: string;
  hasObject?: boolean;
  hasEvents?: boolean;
}

/** When the object of a name lived, which tells it from an earlier or later one of that name. */
export interface Life {
  createdAtMs?: number;
  existedAtMs?: number;
}

export const subjectOf = (object: KubeObject) => (object as Event).involvedObject;

export function timeOfEvent(object: KubeObject): string | undefined {
  const { firstTimestamp, eventTime } = object as Event;
  return firstTimestamp ?? eventTime ?? object.metadata.creationTimestamp;
}

export function progressOf(object: KubeObject | undefined): Pick<Sighting, "startedAt" | "podsMade"> {
  const { startTime, active = 0, succeeded = 0, failed = 0 } = fieldsOf(object?.status);
  return { startedAt: textOf(startTime), podsMade: object && Number(active) + Number(succeeded) + Number(failed) };
}

/** The object itself and its owners, or the object that an Event is about. */
export function sightingsIn(object: KubeObject): Sighting[] {
  const { apiVersion, kind, metadata } = object;
  const { namespace, name, uid, creationTimestamp: createdAt, ownerReferences = [] } = metadata;
  if (kind === "Event") {
    return [{ namespace, ...subjectOf(object), existedAt: timeOfEvent(object), hasEvents: true } as Sighting];
  }
  const own = { apiVersion, kind, namespace, name, uid, createdAt, ...progressOf(object), hasObject: true };
  return [own as Sighting, ...ownerReferences.map((owner) => ({ ...owner, namespace, existedAt: createdAt }))];
}

/** A watch shows each object and its owners when they are added or listed, and has their Events. */
export function sightingsOf({ type, cluster, atMs, object }: ObjectRecord): (Sighting & { cluster: string })[] {
  if (atMs === undefined) return sightingsIn(object).map((sighting) => Object.assign(sighting, { cluster }));
  const { apiVersion, kind, metadata } = object;
  const { namespace, name, uid = "", creationTimestamp: createdAt } = metadata;
  if (kind === "Event" || (type !== "ADDED" && type !== "LISTED")) return [];
  return [{ cluster, apiVersion, kind, namespace, name, uid, createdAt, hasObject: true, hasEvents: true }];
}

const keyOf = ({ kind, name }: Name) => `${kind.toLowerCase()}/${name}`;

const isInSameGroup = (a: Name, b: Name) =>
  !a.apiVersion || !b.apiVersion || groupKindOf(a).toLowerCase() === groupKindOf(b).toLowerCase();

const isInSameNamespace = (a: Name, b: Name) => !a.namespace || !b.namespace || a.namespace === b.namespace;

function couldBe(known: Sighting, { createdAtMs, existedAtMs }: Life): boolean {
  const knownFromMs = instant(known.createdAt);
  if (knownFromMs !== undefined && createdAtMs !== undefined) return knownFromMs === createdAtMs;
  const isBefore = (ms = Infinity, fromMs = 0) => ms < fromMs - SKEW_MS_MAX;
  return !isBefore(existedAtMs, knownFromMs) && !isBefore(instant(known.existedAt), createdAtMs);
}

const oldestMs = ({ createdAt, existedAt }: Sighting) => instant(createdAt ?? existedAt) ?? 0;

/** The objects of one cluster by their names. */
export class NameIndex {
  readonly #byName = new Map<string, Sighting[]>();
  readonly #byUid = new Map<string, Sighting>();

  add(sighting: Sighting): Sighting {
    const known = this.#byUid.get(sighting.uid);
    if (known) {
      known.apiVersion ??= sighting.apiVersion;
      known.namespace ??= sighting.namespace;
      known.createdAt ??= sighting.createdAt;
      known.startedAt ??= sighting.startedAt;
      known.podsMade ??= sighting.podsMade;
      known.hasObject ||= sighting.hasObject;
      known.hasEvents ||= sighting.hasEvents;
      if (sighting.existedAt && !(known.existedAt && known.existedAt < sighting.existedAt))
        known.existedAt = sighting.existedAt;
      return known;
    }
    this.#byUid.set(sighting.uid, sighting);
    if (sighting.kind && sighting.name) getOrAdd(this.#byName, keyOf(sighting), () => []).push(sighting);
    return sighting;
  }

  /** Undefined if there is none, or if nothing tells which of several is meant. */
  find(name: Name, life: Life = {}): Sighting | undefined {
    const namesakes = this.#byName.get(keyOf(name)) ?? [];
    const fitting = namesakes.filter(
      (known) => isInSameGroup(known, name) && isInSameNamespace(known, name) && couldBe(known, life),
    );
    const [first] = fitting;
    if (!first || fitting.length === 1) return first;
    const isOneAfterAnother = fitting.every((known) => known.namespace === first.namespace);
    const atMs = life.createdAtMs ?? life.existedAtMs;
    if (!isOneAfterAnother || atMs === undefined) return undefined;
    return fitting.sort((a, b) => oldestMs(a) - oldestMs(b)).findLast((known) => oldestMs(known) <= atMs + SKEW_MS_MAX);
  }
}

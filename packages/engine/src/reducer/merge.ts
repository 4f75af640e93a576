import { compareText, getOrAdd } from "../model/collections.ts";
import { type EventFact, type Identity, isInferred, type ObjectFacts, placeOfEvent } from "../model/facts.ts";
import { EVENT_TIMES_MAX } from "../model/limits.ts";
import type { NoteRecord } from "../model/record.ts";
import { isPod } from "../model/record.ts";
import { earlierOf, laterOf } from "../model/time.ts";
import { insertVersion } from "../model/versions.ts";
import { mergeContext } from "./context.ts";
import type { EventObservation, ObjectObservation, Observation } from "./observe.ts";
import { noteTimesOf } from "./observe.ts";
import { mergePodAllocation } from "./pod-allocation.ts";
import {
  addObject,
  type ClusterState,
  clusterIn,
  type EngineState,
  indexEvent,
  removeObject,
  unindexInferred,
} from "./state.ts";
import { mergeGap, mergeTick } from "./vouching.ts";

const SPARE_ROOM_FROM_EVENTS = 16;

function objectFor(cluster: ClusterState, { apiVersion, kind, namespace, name, uid }: Identity): ObjectFacts {
  const known = cluster.objects.get(uid);
  if (known) return known;
  const object: ObjectFacts = {
    apiVersion,
    kind,
    namespace,
    name,
    uid,
    history: [],
    // Every field is named, in one order, so that all objects share one layout in memory.
    head: undefined,
    owner: undefined,
    createdAtMs: undefined,
    deletedAtMs: undefined,
    gone: undefined,
    events: undefined,
    eventsFromMs: undefined,
    eventsToMs: undefined,
  };
  addObject(cluster, object);
  return object;
}

/** The object itself knows its identity better than an Event or an owner reference does. */
function identify(cluster: ClusterState, inferred: ObjectFacts, identity: Identity): void {
  const isKnownAs = inferred.kind === identity.kind && inferred.namespace === identity.namespace;
  if (!isKnownAs || inferred.name !== identity.name) {
    removeObject(cluster, inferred);
    addObject(cluster, Object.assign(inferred, identity));
  }
  inferred.apiVersion = identity.apiVersion;
}

function mergeObject(cluster: ClusterState, seen: ObjectObservation): void {
  if (seen.context) mergeContext(cluster, seen.context);
  else mergePodAllocation(cluster, seen);
  const { identity, owner, version } = seen;
  const isService = seen.head.placement?.restartPolicy === "Always" && !(owner && cluster.kinds.adapterOf(owner));
  if (isPod(identity) && isService && !cluster.objects.get(identity.uid)?.owner) return;

  const object = objectFor(cluster, identity);
  if (isInferred(object)) {
    identify(cluster, object, identity);
    if (version) unindexInferred(cluster, object);
  }
  if (version ? insertVersion(object.history, version) : !object.head) object.head = seen.head;
  object.createdAtMs ??= seen.createdAtMs;
  if (seen.deletedAtMs !== undefined) object.deletedAtMs = earlierOf(object.deletedAtMs, seen.deletedAtMs);
  if (seen.gone) {
    const vanished = (object.gone ?? seen.gone).vanished && seen.gone.vanished;
    object.gone = { atMs: earlierOf(object.gone?.atMs, seen.gone.atMs), vanished };
  }
  if (version && "claims" in version.snapshot) {
    for (const uid of version.snapshot.claims ?? []) cluster.claimants.set(uid, object.uid);
  }
  for (const fact of seen.reports ?? []) mergeEventFact(cluster, object, fact);
  if (owner && !object.owner) {
    object.owner = owner;
    const { apiVersion = "", kind, name, uid } = owner;
    objectFor(cluster, { apiVersion, kind, namespace: object.namespace, name, uid });
    getOrAdd(cluster.children, owner.uid, () => new Set()).add(object.uid);
  }
}

export function mergeEventFact(cluster: ClusterState, object: ObjectFacts, fact: EventFact): void {
  const events = object.events ?? [];
  const place = placeOfEvent(events, fact.key);
  const known = events[place];
  if (known?.key !== fact.key) {
    // A list that is grown from nothing reserves room for 17, and most objects have a few.
    if (events.length < SPARE_ROOM_FROM_EVENTS) object.events = events.toSpliced(place, 0, fact);
    else events.splice(place, 0, fact);
    indexEvent(cluster, object, fact);
    return;
  }
  const timesMs = [...new Set([...known.timesMs, ...fact.timesMs])].sort((a, b) => a - b);
  timesMs.splice(1, timesMs.length - EVENT_TIMES_MAX);
  // An Event's count is a running total, so updates replace each other and are never summed.
  const last = fact.count < known.count ? known : fact;
  // The two differ only in their resourceVersion, and the lower one stays, whichever comes again.
  const isEarlier = (fact.evidence.length - known.evidence.length || compareText(fact.evidence, known.evidence)) < 0;
  events[place] = { ...last, timesMs, evidence: (isEarlier ? fact : known).evidence };
}

function mergeEvent(cluster: ClusterState, { about, timesMs, fact }: EventObservation): void {
  const object = objectFor(cluster, about);
  object.eventsFromMs = earlierOf(object.eventsFromMs, timesMs[0]);
  object.eventsToMs = laterOf(object.eventsToMs, timesMs.at(-1));
  if (fact) mergeEventFact(cluster, object, fact);
}

function mergeNote(cluster: ClusterState, { uid, namespace, atMs, note }: NoteRecord): void {
  const object = objectFor(cluster, { apiVersion: "", kind: "", namespace, name: "", uid });
  if (atMs >= (object.notes?.[note.topic]?.atMs ?? 0))
    object.notes = { ...object.notes, [note.topic]: { ...note, atMs } };
}

/**
 * The second half of the reducer. It changes `state`, and only the facts of the one object that was observed.
 * Each fact is merged so that neither a repeat nor the order among objects matters.
 */
export function merge(state: EngineState, seen: Observation): void {
  if (seen.type === "TICK" && seen.withdrawsLater) state.newestMs = seen.atMs;
  noteTimesOf(seen, state);
  const cluster = clusterIn(state, seen.cluster);
  if (seen.type === "OBJECT") mergeObject(cluster, seen);
  else if (seen.type === "EVENT") mergeEvent(cluster, seen);
  else if (seen.type === "CONTEXT") mergeContext(cluster, seen.context);
  else if (seen.type === "TICK") mergeTick(cluster, seen);
  else if (seen.type === "GAP") mergeGap(cluster, seen);
  else if (seen.type === "NOTE") mergeNote(cluster, seen);
}

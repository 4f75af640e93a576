import type { Registry } from "../kinds/registry.ts";
import { BUILT_IN_KINDS } from "../kinds/table.ts";
import type { EventFact, Head, Identity, ObjectFacts } from "../model/facts.ts";
import { CLOCK_LEAD_MS_MAX, CONTROLLER_LEAD_MS_MAX } from "../model/limits.ts";
import type { Reference } from "../model/neighbours.ts";
import { believedIn, type NewestTime, noteTime } from "../model/newest-time.ts";
import type { Pod, PodSnapshot } from "../model/pod.ts";
import type { GapRecord, KubeObject, LogRecord, NoteRecord, ObjectRecord, TickRecord } from "../model/record.ts";
import { evidenceOf, isPod } from "../model/record.ts";
import type { StatusSnapshot } from "../model/status.ts";
import { instant, laterOf, newestIn, wholeSecond } from "../model/time.ts";
import { sightingOf, type Version } from "../model/versions.ts";
import { type ContextSighting, HELD_FOR_ANNOTATION, heldFor, readContext } from "./read-context.ts";
import { type Event, signalOf, timesOf } from "./read-event.ts";
import { placementOf, readPod } from "./read-pod.ts";
import { reportsIn } from "./reported-pods.ts";
import { acceleratorsOf } from "./requests.ts";

interface Stamped {
  cluster: string;
  /** The newest time in the record. */
  atMs?: number;
}

export interface ObjectObservation
  extends Stamped,
    Pick<ObjectFacts, "owner" | "createdAtMs" | "deletedAtMs" | "gone"> {
  type: "OBJECT";
  identity: Identity;
  head: Head;
  /** Absent for an object that has vanished: its last state is not a new sighting. */
  version?: Version<StatusSnapshot | PodSnapshot>;
  /** For a kind that is context to other workloads too. */
  context?: ContextSighting;
  /** For a pod that asks for resources: whom they are held for. */
  heldFor?: Reference;
  /** What its status says of its pods. */
  reports?: EventFact[];
}

export interface EventObservation extends Stamped {
  type: "EVENT";
  about: Identity;
  timesMs: number[];
  fact?: EventFact;
  /** It came with no receive time. */
  isUndated?: boolean;
}

export type Observation =
  | ObjectObservation
  | EventObservation
  | (Stamped & { type: "CONTEXT"; context: ContextSighting })
  | (Stamped & { type: "TIME" })
  | TickRecord
  | GapRecord
  | NoteRecord;

/** The controller, or else an owner of a known kind: Apache's Spark operator does not mark itself as the controller. */
const ownerOf = ({ metadata: { ownerReferences } }: KubeObject, kinds: Registry) =>
  ownerReferences?.find((owner) => owner.controller) ?? ownerReferences?.find(kinds.adapterOf);

/** The owner that an object holds resources for. The pod of a service stands for itself. */
export function holdsFor(object: KubeObject, kinds: Registry): Reference | undefined {
  const owner = ownerOf(object, kinds);
  const adapter = owner && kinds.adapterOf(owner);
  const isService = (object as Pod).spec?.restartPolicy === "Always" && (!adapter || adapter.runOnce);
  return heldFor(object, isService ? undefined : owner);
}

/** False for pods that are neither batch work nor hold an accelerator, and for Events about kinds that we do not keep. */
export function isWorthKeeping(object: KubeObject, kinds = BUILT_IN_KINDS): boolean {
  if (object.kind === "Event") {
    const { apiVersion, kind = "" } = (object as Event).involvedObject ?? {};
    return isPod({ apiVersion, kind }) || kinds.adapterOf({ apiVersion, kind }) !== undefined;
  }
  if (!isPod(object)) return true;
  const { spec = {} } = object as Pod;
  const owner = ownerOf(object, kinds);
  return (
    spec.restartPolicy !== "Always" ||
    Boolean(acceleratorsOf(spec) || spec.resourceClaims?.length || (owner && kinds.adapterOf(owner)))
  );
}

function observeEvent({ cluster, atMs, object }: ObjectRecord, kinds: Registry): Observation {
  const event = object as Event;
  const { metadata } = object;
  const { apiVersion = "", kind, name, uid, namespace = metadata.namespace ?? "" } = event.involvedObject ?? {};
  const timesMs = timesOf(event, metadata.creationTimestamp, atMs);
  if (!timesMs.length && atMs !== undefined) timesMs.push(wholeSecond(atMs));
  const newestMs = believedIn(timesMs.at(-1), atMs);
  if (!kind || !name || !uid || !timesMs.length || !isWorthKeeping(object, kinds)) {
    return { type: "TIME", cluster, atMs: newestMs };
  }

  const signal = signalOf(event, kinds);
  const child = signal && "child" in signal ? signal.child : undefined;
  const fact = signal && {
    // A combined Event names another child at each update.
    key: child ? `:${metadata.name}/${child.name}` : `:${metadata.name}`,
    signal,
    message: child ? undefined : event.message,
    count: event.series?.count ?? event.count ?? 1,
    timesMs,
    evidence: evidenceOf("Event", metadata.name, metadata.resourceVersion),
  };
  const about = { apiVersion, kind, namespace, name, uid };
  return {
    type: "EVENT",
    cluster,
    atMs: newestMs,
    about,
    timesMs,
    fact,
    isUndated: atMs === undefined || undefined,
  };
}

function read(
  object: KubeObject,
  kinds: Registry,
  helpers?: string[],
): { snapshot: StatusSnapshot | PodSnapshot; message?: string } | undefined {
  if (isPod(object)) return readPod(object as Pod, helpers);
  const snapshot = kinds.adapterOf(object)?.read(object as never);
  return (
    snapshot && {
      message: snapshot.message,
      snapshot: snapshot.message ? { ...snapshot, message: undefined } : snapshot,
    }
  );
}

const containerNamesOf = (object: KubeObject): string[] =>
  (object as Pod).spec?.containers?.map(({ name = "" }) => name) ?? [];

function observeObject(record: ObjectRecord, kinds: Registry): Observation {
  const { type, cluster, atMs, object } = record;
  const { apiVersion, kind, metadata } = object;
  const { name, uid, namespace = "", labels, annotations } = metadata;
  const owner = ownerOf(object, kinds);
  const helpers = owner && kinds.adapterOf(owner)?.helperContainers?.(containerNamesOf(object));
  const content = uid === undefined ? undefined : read(object, kinds, helpers);
  if (uid === undefined || !content) return { type: "TIME", cluster, atMs };

  const seenMs = atMs === undefined ? undefined : wholeSecond(atMs);
  const deadlineMs = instant(metadata.deletionTimestamp);
  const createdAtMs = instant(metadata.creationTimestamp);
  // deletionTimestamp is the end of the grace period, and so lies in the future.
  const deletedAtMs = deadlineMs && deadlineMs - (metadata.deletionGracePeriodSeconds ?? 0) * 1000;
  const leadMsMax = isPod(object) ? CLOCK_LEAD_MS_MAX : CONTROLLER_LEAD_MS_MAX;
  const vanished = type === "VANISHED" || undefined;
  const reports = reportsIn(object, kinds.adapterOf(object));
  const writtenMs = laterOf(newestIn(content.snapshot), reports && newestIn(reports.map(({ signal }) => signal)));
  const placement = isPod(object) ? placementOf(object as Pod, helpers) : undefined;
  return {
    type: "OBJECT",
    cluster,
    atMs: laterOf(laterOf(createdAtMs, deletedAtMs), believedIn(writtenMs, atMs, leadMsMax)),
    identity: { apiVersion, kind, namespace, name, uid },
    owner,
    createdAtMs,
    deletedAtMs,
    gone: vanished || type === "DELETED" ? { atMs: seenMs, vanished } : undefined,
    head: { labels, annotations, placement },
    version: vanished ? undefined : sightingOf(record, content.snapshot, content.message),
    context: readContext(record, owner),
    heldFor: (placement?.requests ?? placement?.deviceClaims) ? holdsFor(object, kinds) : undefined,
    reports,
  };
}

/** The first half of the reducer: what one record says. It needs no state, so it can run on any thread. */
export function observe(record: LogRecord, kinds = BUILT_IN_KINDS): Observation {
  if (!("object" in record)) return record;
  const { cluster, atMs, object } = record;
  if (object.kind === "Event") return observeEvent(record, kinds);
  const isCopy = !object.metadata.ownerReferences && object.metadata.annotations?.[HELD_FOR_ANNOTATION] !== undefined;
  const context =
    isPod(object) || (kinds.adapterOf(object) && !isCopy) ? undefined : readContext(record, ownerOf(object, kinds));
  return context ? { type: "CONTEXT", cluster, atMs, context } : observeObject(record, kinds);
}

/** Nodes and clients write the times in pods and Events, each by a clock of its own. */
export function noteTimesOf(seen: Observation, time: NewestTime): void {
  if (seen.type === "OBJECT" && isPod(seen.identity)) {
    noteTime(time, seen.createdAtMs);
    noteTime(time, seen.atMs, seen.identity.uid);
  } else if (seen.type === "EVENT") noteTime(time, seen.atMs, seen.about.uid);
  else noteTime(time, seen.atMs, seen.type === "TIME" ? "" : undefined);
}

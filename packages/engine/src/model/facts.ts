import type { Outcome, Period } from "./ledger.ts";
import type { Neighbours } from "./neighbours.ts";
import type { Placement, PodSnapshot, StuckReason } from "./pod.ts";
import type { Note, OwnerReference } from "./record.ts";
import type { ReportedPod, StatusSnapshot } from "./status.ts";
import { bisect, earliest } from "./time.ts";
import type { Version } from "./versions.ts";

export interface Identity {
  apiVersion: string;
  kind: string;
  namespace: string;
  name: string;
  uid: string;
}

/** What an Event says, in words that hold for every kind. */
export type EventSignal = { phase?: string } & (
  | { did: "create" | "delete"; child?: { kind: string; name: string } }
  // Not from an Event: its status tells of a pod.
  | { did: "report"; child: { kind: string; name: string }; pod: ReportedPod }
  | { did: "hold"; state: "queued" | "suspended"; reason?: string }
  | { did: "end"; outcome: Outcome }
  | { did: "release" | "fail-to-create" | "enter-phase" }
  | { did: "reject" | "lose-node" | "mark-for-deletion" | "evict" | "fail-setup" | "expire" }
  // It changes no state, and only says why.
  | { did: "explain"; topic: string }
  | { did: "place"; node?: string }
  | { did: "start" | "stop" | "crash"; container?: string }
  | { did: "stick"; reason: StuckReason; container?: string }
);

export interface EventFact {
  /** Tells it from the other Events of its object. */
  key: string;
  signal: EventSignal;
  message?: string;
  count: number;
  /** The times at which it is known to have happened, ascending. A merged Event hides those between. */
  timesMs: number[];
  evidence: string;
}

/** The parts of an object of which only the newest version matters. */
export interface Head {
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  placement?: Placement;
}

export type DatedNote = Note & { atMs: number };

/** All that was seen of one object. With an empty history it is inferred: known only from Events or from what it owns. */
export interface ObjectFacts<Read = StatusSnapshot | PodSnapshot> extends Identity {
  history: Version<Read>[];
  head?: Head;
  /** The first owner that it was seen with: a pod that is orphaned later was still made by its Job. */
  owner?: OwnerReference;
  createdAtMs?: number;
  /** When its deletion was requested. */
  deletedAtMs?: number;
  /** When it was first missed or seen to be gone. */
  gone?: { atMs?: number; vanished?: boolean };
  /** Those with a signal, in the order of their keys. A list, since ledgers go through them far more often than they seek one. */
  events?: EventFact[];
  /** The first and last time of any Event about it. */
  eventsFromMs?: number;
  eventsToMs?: number;
  notes?: Record<string, DatedNote>;
  neighbours?: Neighbours;
}

export type OwnerFacts = ObjectFacts<StatusSnapshot>;
export type PodFacts = ObjectFacts<PodSnapshot>;

export interface Gap extends Period {
  reason: string;
  groupKind?: string;
  namespace?: string;
  uids?: string[];
}

export interface WorkloadId {
  cluster: string;
  uid: string;
}

export const workloadKey = ({ cluster, uid }: WorkloadId): string => `${cluster}/${uid}`;

/** Everything that a ledger depends on, as plain JSON. */
export interface WorkloadFacts extends WorkloadId {
  /** The root first, and each parent before its children. */
  objects: ObjectFacts[];
  /** For each of `objects`, the index of its parent there; -1 for the root. */
  parents: number[];
  /** The root's owner, such as a CronJob, with only those of its Events that name the root. */
  above?: OwnerFacts;
  gaps: Gap[];
  /** When Events of its namespace may have been missed. That changes no ledger, but no stop may rest on such time. */
  eventGaps?: Period[];
  /** The cluster's last tick, if it has ticks. */
  vouchedToMs?: number;
  /** Where its ticks start. */
  vouchedFromMs?: number;
  /** The user says that a dump's state stood until then. */
  dumpStandsToMs?: number;
  neighbours?: Neighbours;
  /** The latest note of each topic. */
  notes: DatedNote[];
}

export const isInferred = (object: ObjectFacts): boolean => object.history.length === 0;

/** From when the workload of these objects needs the ticks and gaps of its cluster. */
export const beganAtMs = (objects: ObjectFacts[]): number | undefined =>
  earliest(objects.map(({ createdAtMs, eventsFromMs }) => createdAtMs ?? eventsFromMs));

const NO_EVENTS: readonly EventFact[] = [];

export const eventsOf = (object: ObjectFacts): readonly EventFact[] => object.events ?? NO_EVENTS;

/** Where the Event with this key is, or belongs. */
export const placeOfEvent = (events: readonly EventFact[], key: string): number =>
  bisect(events, (event) => event.key >= key);

export function eventWithKey(object: ObjectFacts, key: string): EventFact | undefined {
  const event = object.events?.[placeOfEvent(object.events, key)];
  return event?.key === key ? event : undefined;
}

/** The child that an Event names. */
export const childIn = ({ signal }: EventFact) => ("child" in signal ? signal.child : undefined);

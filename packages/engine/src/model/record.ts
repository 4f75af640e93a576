/** The cluster of records that name none. */
export const DEFAULT_CLUSTER = "default";

export interface OwnerReference {
  apiVersion?: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
}

export interface ObjectMeta {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  ownerReferences?: OwnerReference[];
}

/** An object in Kubernetes' own shape, cut down to its kind's allow-list. Events are always in the core `v1` shape. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  [field: string]: unknown;
}

/**
 * One sighting of an object. `LISTED` is a state with no word of how it came about, as in a dump or a relist.
 * `VANISHED` says that a relist no longer had the object: it was deleted at an unknown time before `atMs`.
 */
export interface ObjectRecord {
  type: "ADDED" | "MODIFIED" | "DELETED" | "LISTED" | "VANISHED";
  cluster: string;
  /** When it was received. Dumps and `kubectl get -w` do not say. */
  atMs?: number;
  object: KubeObject;
}

/** Something that a recorder cannot see just now. */
export interface BlindSpot {
  why: "unauthorized" | "unreachable" | "forbidden" | "silent" | "failing" | "behind" | "log-refuses";
  /** As in a gap. Absent means all kinds. */
  groupKind?: string;
  /** Absent means all namespaces. */
  namespace?: string;
}

/** Vouches that every change from `fromMs` to `atMs` is in the log before this record, but for logged gaps. */
export interface TickRecord {
  type: "TICK";
  cluster: string;
  fromMs: number;
  atMs: number;
  /** What the recorder could not see when it wrote this. One that can vouch for nothing new repeats its last instant. */
  blind?: { atMs: number; spots: BlindSpot[] };
  /** Earlier ticks and gaps that reach past `atMs` came from a clock that was ahead, and end there. */
  withdrawsLater?: true;
}

/** Changes from `fromMs` to `atMs` may be missing. */
export interface GapRecord {
  type: "GAP";
  cluster: string;
  fromMs: number;
  atMs: number;
  reason: string;
  /** The kind whose watch was lost, as `group/Kind` (`/Pod`, `batch/Job`). Absent means all kinds. */
  groupKind?: string;
  /** Absent means all namespaces. */
  namespace?: string;
  /** Only these objects can have changed, so only their workloads are in doubt. Absent means any. */
  uids?: string[];
}

/** jobclock published a Kubernetes Event, or posted to the webhook. */
export interface PublishedNote {
  did: "publish" | "notify";
  /** Notes of one topic replace each other, which keeps the state of each workload constant. */
  topic: string;
  reason: string;
  /** Tells a repeat from a change, such as the start of the stall that the Event is about. */
  episode: string;
  /** The part of its message that can change within the episode. */
  words?: string;
  /** How often this episode's Event has been published. Absent means once. */
  count?: number;
}

export type StopAction = "deadline" | "deactivate" | "suspend";

/** jobclock is about to stop a workload. Logged before the write, which may then fail. */
export interface EnforcementNote {
  did: "enforce";
  topic: "enforce";
  clock: "fair" | "max-wait";
  /** The limit of that clock, as the workload's annotation had it. */
  limitSeconds?: number;
  action: StopAction;
  /** For `deadline`: the Job's own `activeDeadlineSeconds`, if it had one, and the value written over it. */
  originalLimitSeconds?: number;
  writtenLimitSeconds?: number;
}

/** jobclock is about to move a native deadline. Logged before the write, which may then fail. */
export interface PauseNote {
  did: "pause";
  topic: `pause/${string}`;
  clock: string;
  originalLimitSeconds: number;
  writtenLimitSeconds: number;
  /** The known waiting that the clock had charged since it last started. */
  waitedSeconds?: number;
  /** A limit that someone else has set since the first write, and when. Waiting is given back from then on. */
  editedLimitSeconds?: number;
  editedAtMs?: number;
  /** How often someone else has taken a raise back. */
  undone?: number;
}

/** jobclock had proof for a write, and did not make it. */
export interface WithheldNote {
  did: "withhold";
  topic: "withheld-stop" | "withheld-pause";
  clock: string;
  limitSeconds: number;
  /** For a stop in a dry run: what it would have been. */
  action?: StopAction;
  /** Why it cannot be done, as a clause that follows "because". Absent in a dry run. */
  words?: string;
}

/** A dump, which does not say when it was taken, had this object unfinished and has a time as late as this note's. */
export interface DumpNote {
  did: "dump";
  topic: "dump";
}

export type Note = PublishedNote | EnforcementNote | PauseNote | WithheldNote | DumpNote;

/** Something that jobclock did about the workload whose root has this UID. */
export interface NoteRecord {
  type: "NOTE";
  cluster: string;
  atMs: number;
  namespace: string;
  uid: string;
  note: Note;
}

export type LogRecord = ObjectRecord | TickRecord | GapRecord | NoteRecord;

export interface Typed {
  apiVersion?: string;
  kind: string;
}

export const groupOf = (apiVersion = ""): string => apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));

/** `batch/Job`, or `/Pod` in the core group. */
export const groupKindOf = ({ apiVersion, kind }: Typed): string => `${groupOf(apiVersion)}/${kind}`;

export const isPod = ({ apiVersion, kind }: Typed): boolean => kind === "Pod" && !apiVersion?.includes("/");

export const evidenceOf = (kind: string, name: string, version: string | number | undefined): string =>
  version === undefined ? `${kind}/${name}` : `${kind}/${name}@${version}`;

/** A gap of this kind hides only what nothing but an Event could have told. */
export const EVENTS_GROUP_KIND = "/Event";

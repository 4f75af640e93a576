import type { AcceleratorUse, CauseCode, LossCode, Outcome, Side, Stall, State } from "@jobclock/engine";

// Millions of summaries are stored, so their lists hold tuples, and a time in one is seconds after the creation.

/** The end of something, or null for what an open workload still had at `drawnToMs`. */
export type End = number | null;

/** A stretch of one state, reason and cause. Spans touch, from the creation to `drawnToMs`. */
export type Span = [
  state: State,
  seconds: number,
  reason?: string | null,
  cause?: CauseCode | null,
  side?: Side | null,
  /** The node of the slot that held a gang up. */
  node?: string,
];

/** Pods that had a place on one node for the same time. */
export type Attempts = [from: number, to: End, node: string, pods: number];

/** Attempts that another followed in the same slot or pod, and what became of their work. */
export type Retries = [at: number, node: string | null, pods: number, lostTo?: LossCode];

export type Loss = [at: number, node: string | null, seconds: number, code: LossCode];

export type Stalled = [from: number, to: End, surfacedAt?: number];

export type DeviceUse = [
  from: number,
  to: End,
  node: string,
  amount: number,
  use: AcceleratorUse["use"],
  resource: string,
  model?: string | null,
  lostTo?: LossCode,
];

/** A clock whose limit can stop the workload. */
export interface Deadline {
  clock: string;
  limitSeconds: number;
  chargedSeconds: number;
  /** The part of `chargedSeconds` that the fair clock would have paused for. */
  waitedSeconds: number;
  /** When it ran out or will. Absent while it is paused, or if the workload ended first. */
  expiresAtMs?: number;
  /** Waiting has used half of a native limit that is still counting. */
  atRisk: boolean;
  /** It limits one phase or one part, and not the whole run. */
  partial?: boolean;
}

export interface Kill {
  clock: string;
  atMs: number;
  spentWaiting: boolean;
  /** Its clock charged it for waiting, and could have been paused. */
  pausable: boolean;
}

/** What lists, reports, metrics and advice know of a workload: no evidence, and no word about other workloads. */
export interface Summary {
  cluster: string;
  uid: string;
  apiVersion: string;
  kind: string;
  namespace: string;
  name: string;
  owner?: { kind: string; name: string };
  queue?: string;
  /** The ClusterQueue behind a LocalQueue. A queue that all namespaces share is its own. */
  clusterQueue?: string;
  /** Whether `queue` is a LocalQueue, whose name means nothing outside its namespace. */
  isQueueLocal?: true;
  /** Its own, over its owner's, over its Namespace's. */
  labels?: Record<string, string>;
  createdAtMs: number;
  endedAtMs?: number;
  drawnToMs: number;
  state: State | "ended";
  reason?: string;
  outcome?: Omit<Outcome, "message">;
  spans: Span[];
  attempts?: Attempts[];
  retries?: Retries[];
  losses?: Loss[];
  devices?: DeviceUse[];
  /** Totals of `devices`, as accelerators times seconds. `idleNow` and `runningNow` are held at `drawnToMs`. */
  gpu?: { runningSeconds: number; idleSeconds: number; runningNow: number; idleNow: number };
  /** The stall that lasts now. */
  stall?: Stall;
  /** While it is `stuck`: since when, and when its grace ends. */
  stuck?: { fromMs: number; surfacesAtMs: number };
  stalls?: Stalled[];
  /** The grace that it asks for. */
  graceSeconds?: number;
  deadlines?: Deadline[];
  /** Of an open workload: the one of `deadlines` that runs out first. */
  deadline?: Deadline & { expiresAtMs: number };
  kill?: Kill;
  /** The runs that its CronJob skipped while it was active. */
  missedRuns?: number;
  /** Codes of its findings. */
  findings: string[];
}

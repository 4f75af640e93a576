import { getOrAdd } from "./collections.ts";
import type { Period } from "./ledger.ts";
import type { Version } from "./versions.ts";

export type Amounts = Record<string, number>;

export interface Reference {
  kind: string;
  name: string;
  uid: string;
}

/** All that was seen of an object that is no part of a workload's ledger, but can explain it. */
export interface ContextFacts<Read = object> extends Reference {
  apiVersion: string;
  /** Empty for a Node, or another object that has none. */
  namespace: string;
  history: Version<Read>[];
  createdAtMs?: number;
  gone?: { atMs?: number };
  /** What it holds devices or quota for. */
  workload?: Reference;
}

/** A time in which a pod held resources of a node, a claim devices, or a workload the quota of a queue. */
export interface Allocation {
  /** A pod's UID. Other objects can hold more than once, so theirs is followed by `#` and a number. */
  uid: string;
  namespace: string;
  name: string;
  node?: string;
  amounts: Amounts;
  /** Without the Node, this is all that is known of its labels. */
  nodeSelector?: Record<string, string>;
  workload?: Reference;
  driver?: string;
  fromMs: number;
  toMs?: number;
}

/** Someone who held what a workload waited for, in the time in which that was in its way. */
export interface Holder extends Omit<Allocation, "amounts" | "nodeSelector"> {
  amount: number;
  /** When its deadline ends it, if it still holds. */
  dueAtMs?: number;
}

/** How the nodes stood for one kind of pod, from an instant until the next such entry. Lists give the first few. */
export interface Room {
  fromMs: number;
  /** The state lasted, but the figures changed then. */
  outdatedAtMs?: number;
  /** The largest of the nodes that it matches, if each of them is too small for it. */
  largest?: { node: string; allocatable: Amounts };
  /** Of the nodes that it matches and that are large enough, those that were closed to it. */
  cordoned?: string[];
  tainted?: { node: string; taint: string }[];
  /** On the others: none had enough free, they had in total, or one had. Absent if there were no others. */
  free?: "too-little" | "scattered" | "enough";
  scattered?: { total: number; roomiest: { node: string; free: number }[] };
}

/** What the cluster held during one wait, for one thing that was waited for. */
export interface Survey {
  key: string;
  resource?: string;
  fromMs: number;
  /** Absent while the wait lasts. */
  toMs?: number;
  /** The Nodes in the input at that time, and those of them that it matches. */
  nodes: number;
  matching: number;
  /** The first time in the workload's life at which a node matched and was large enough. */
  suitableAtMs?: number;
  rooms: Room[];
  /** The largest first. */
  holders: Holder[];
  hasMoreHolders?: boolean;
  /** The workload's own pods held some. */
  holdsItself?: boolean;
}

/** A node that a workload's pod was placed on, if there is anything to say of it. */
export interface Host {
  name: string;
  uid: string;
  model?: string;
  goneAtMs?: number;
  /** When it was cordoned, or had taints that drive pods off or announce its end. */
  closed?: (Pick<Period, "fromMs"> & { toMs?: number; cordoned?: boolean; taints?: string[] })[];
}

/** A workload, or a pod that belongs to none, for which another was preempted. */
export interface Preemptor {
  /** The UID that the message of the preemption gives. */
  uid: string;
  kind: string;
  namespace: string;
  name: string;
}

/** What a workload has to know about others, and keeps when those are forgotten. */
export interface Neighbours {
  /** The objects that it refers to, with their versions since its creation. */
  context?: ContextFacts[];
  hosts?: Host[];
  surveys?: Survey[];
  preemptors?: Preemptor[];
  /** While it waits in a queue: how many are ahead of it there, since the queues last changed. */
  line?: { ahead: number; sinceMs: number };
}

const hostsByName = new WeakMap<Host[], Map<string | undefined, Host[]>>();

/** A name can be used again, so there may be several. */
export const hostsNamed = ({ hosts }: Neighbours = {}, name: string | undefined): Host[] =>
  (hosts && getOrAdd(hostsByName, hosts, () => Map.groupBy(hosts, (host) => host.name)).get(name)) ?? [];

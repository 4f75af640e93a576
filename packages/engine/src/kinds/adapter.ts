import type { EventSignal, OwnerFacts } from "../model/facts.ts";
import type { State } from "../model/ledger.ts";
import type { ObjectMeta } from "../model/record.ts";
import type { Shape, Shaped } from "../model/shape.ts";
import type { Deadline, PodSet, ReportedPod, StatusSnapshot } from "../model/status.ts";
import type { Controls } from "./controls/means.ts";

export interface PodIdentity {
  name: string;
  labels: Record<string, string>;
  annotations: Record<string, string>;
}

/** All that jobclock knows about one kind. */
export interface KindAdapter<Keep extends Shape = Shape> {
  group: string;
  kind: string;
  plural: string;
  /** The kinds between it and its pods, as kubectl names them. */
  parts?: string[];
  /** The fields beside `metadata` that are stored. Nothing that can hold a command, a secret or a log tail. */
  keep: Keep;
  /** A field of its status that holds another as compressed JSON in base64, where that would be too large. */
  packed?: { field: string; into: string };
  /** The labels and annotations that `slotOf` and `isWorkload` read, and which are stored for that. */
  keepKeys?: string[];
  /** Those of a pod's containers that do none of the work. */
  helperContainers?(names: string[]): string[];
  /** How it is stopped, and given more time. Without them it only gets Events. */
  controls?: Controls;
  /** It takes the worst state among its slots, and not the best. */
  gang?: boolean;
  /** Its pods restart for ever. A slot is done at its first exit 0, and the workload when all are. */
  runOnce?: boolean;
  /** Its holds and clocks apply to the workload above it. `by-suspending` makes that one's suspension a wait in the queue. */
  admits?: "by-suspending" | "by-withholding";
  /** The role that it gives to all pods of a child, by the child's kind. */
  childRoles?: Record<string, string>;
  read(object: Shaped<Keep> & { metadata: ObjectMeta }): StatusSnapshot;
  /** The pods that its status names. They are kept apart from its versions, of which each would repeat them all. */
  reportedPods?(object: Shaped<Keep> & { metadata: ObjectMeta }): ReportedPod[];
  /** Whether it can be the root of a workload. True by default. */
  isWorkload?(facts: Pick<OwnerFacts, "head" | "history">): boolean;
  /** What an Event about it says. An Event's message is stored only if this makes something of it. */
  signalOf?(reason: string, message: string): EventSignal | undefined;
  /** The slot of a pod beneath it. By default the role is that of its first pod set, or `main`. */
  slotOf?(pod: PodIdentity, podSets: PodSet[]): { role: string; index?: number } | undefined;
  /** Its native clocks, where its owner sets their limits. */
  deadlinesUnder?(snapshot: StatusSnapshot, owner: StatusSnapshot | undefined): Deadline[] | undefined;
  /** It follows one role, and is blocked while every worker is. Absent, it takes all its slots together. */
  follows?: {
    leader: string;
    /** What hands the work to the leader, and is no worker: a role, or a container beside the leader. */
    submitter?: { role: string; container: string };
  };
  /** What it means in each of its phases that its pods run. In any other phase it is still starting. */
  stateInPhase?: Record<string, State>;
  /** Its pods are steps, which come one after another. */
  hasSteps?: boolean;
  /** The same for the pod's own name and the name that `reportedPods` gives it. */
  podKeyOf?(name: string): string;
  /** It only wraps other workloads, whose kinds say how their pods combine. */
  wraps?: boolean;
  /** A workload that it makes is no part of it. */
  childrenStandAlone?: boolean;
  /** Its holds keep new pods from being made, and stop none that exists. */
  holdSparesPods?: boolean;
  /** It can be run again under the same UID after it has ended. */
  reruns?: boolean;
  /** Its controller sets each pod's `activeDeadlineSeconds` from a limit of its own. */
  setsPodDeadlines?: boolean;
  /** For a queue that manages workloads of any kind. */
  queues?: {
    /** The label that hands a workload to it, and names the queue. */
    label: string;
    signalOfManaged(reason: string, message: string): EventSignal | undefined;
    preemptorIn(message: string): string | undefined;
  };
}

/** Types `read`'s argument from the adapter's own allow-list. */
export const defineKind = <const Keep extends Shape>(adapter: KindAdapter<Keep>): KindAdapter =>
  adapter as unknown as KindAdapter;

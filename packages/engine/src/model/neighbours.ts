import type { Culprit } from "./causes.ts";

/** A pod's hold on accelerators. */
export interface DeviceAllocation {
  uid: string;
  namespace: string;
  name: string;
  node: string;
  accelerators: Record<string, number>;
  fromMs: number;
  toMs?: number;
}

/** What a workload has to know about others, and keeps when those are forgotten. */
export interface Neighbours {
  hosts?: { name: string; goneAtMs?: number }[];
  holders: DeviceAllocation[];
  preemptors: (Culprit & { uid: string })[];
}

import { CONDITIONS } from "./conditions.ts";
import type { Shaped } from "./shape.ts";

const QUANTITIES = { "*": "scalar" } as const;
const CONTAINERS = [
  { name: "string", restartPolicy: "string", resources: { limits: QUANTITIES, requests: QUANTITIES } },
] as const;
// A terminated state's message is left out: it can hold the tail of the container's log.
export const TERMINATED = { reason: "string", exitCode: "number", startedAt: "string", finishedAt: "string" } as const;
export const STATUSES = [
  {
    name: "string",
    restartCount: "number",
    state: {
      waiting: { reason: "string", message: "string" },
      running: { startedAt: "string" },
      terminated: TERMINATED,
    },
    lastState: { terminated: TERMINATED },
  },
] as const;
const REQUIREMENTS = [{ key: "string", operator: "string", values: ["string"] }] as const;
const NODE_TERMS = [{ matchExpressions: REQUIREMENTS, matchFields: REQUIREMENTS }] as const;

const TOLERATIONS = [{ key: "string", operator: "string", value: "string", effect: "string" }] as const;
const DEVICE_CLAIMS = [{ name: "string", resourceClaimName: "string" }] as const;

export const DEFAULT_SCHEDULER = "default-scheduler";

export const POD_SHAPE = {
  spec: {
    nodeName: "string",
    restartPolicy: "string",
    schedulerName: "string",
    activeDeadlineSeconds: "number",
    schedulingGates: [{ name: "string" }],
    nodeSelector: { "*": "string" },
    affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: NODE_TERMS } } },
    tolerations: TOLERATIONS,
    volumes: [{ persistentVolumeClaim: { claimName: "string" } }],
    resourceClaims: DEVICE_CLAIMS,
    resources: { requests: QUANTITIES },
    overhead: QUANTITIES,
    initContainers: CONTAINERS,
    containers: CONTAINERS,
  },
  status: {
    phase: "string",
    reason: "string",
    // Kept only where it tells of an eviction.
    message: "string",
    startTime: "string",
    resourceClaimStatuses: DEVICE_CLAIMS,
    conditions: CONDITIONS,
    initContainerStatuses: STATUSES,
    containerStatuses: STATUSES,
  },
} as const;

export type Pod = Shaped<typeof POD_SHAPE>;
export type StuckReason = "ImagePull" | "ContainerConfig" | "VolumeMount";

/** One start of a container. */
export interface Run {
  container: string;
  init?: boolean;
  /** An init container that runs on beside the main ones. */
  sidecar?: boolean;
  /** 0 for the first. */
  ordinal: number;
  startedAtMs?: number;
  finishedAtMs?: number;
  exitCode?: number;
  reason?: string;
}

export interface PodSnapshot {
  phase?: string;
  reason?: string;
  node?: string;
  /** Why it has no node, and since when the scheduler has said that it has one or has none. */
  unplaced?: string;
  scheduledAtMs?: number;
  lostAtMs?: number;
  /** When it last became ready or ceased to be, or was marked for disruption. */
  changedAtMs?: number;
  /** When its sandbox and devices were ready. */
  setUpAtMs?: number;
  /** Its own `activeDeadlineSeconds`, which the kubelet counts from when it took the pod. */
  deadline?: { limitSeconds: number; startMs?: number };
  /** Who means to take it away, by its `DisruptionTarget` condition, and the kubelet's words if it did. */
  disruption?: { reason?: string; atMs?: number; message?: string };
  runs?: Run[];
  stuck?: { container: string; reason: StuckReason };
  /** A proxy runs beside the main containers. */
  proxyRuns?: boolean;
}

export interface Placement {
  restartPolicy?: string;
  mainContainers: number;
  /** As the scheduler counts them. CPU is in thousandths. */
  requests?: Record<string, number>;
  accelerators?: Record<string, number>;
  /** In bytes by container, and 0 for none. */
  memoryLimits?: Record<string, number>;
  /** Absent for the default. */
  scheduler?: string;
  tolerations?: Shaped<typeof TOLERATIONS>;
  volumeClaims?: string[];
  deviceClaims?: string[];
  nodeSelector?: Record<string, string>;
  nodeTerms?: Shaped<typeof NODE_TERMS>;
}

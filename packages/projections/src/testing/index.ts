// Records for stories about one workload, `ml/train`. Times are seconds from `START_MS`.
import { readFileSync } from "node:fs";
import { DEFAULT_CLUSTER, Fold, formatInstant, type KubeObject, type LogRecord, ledgerOf } from "@jobclock/engine";

const START_MS = Date.UTC(2026, 7, 1);
export const UID = "uid-train";

export const msAt = (seconds: number): number => START_MS + seconds * 1000;
export const stamp = (seconds: number): string => formatInstant(msAt(seconds));

const OWNER = { apiVersion: "batch/v1", kind: "Job", name: "train", uid: UID, controller: true };

export const seen = (seconds: number, object: KubeObject, type: "MODIFIED" | "DELETED" = "MODIFIED") => ({
  type,
  cluster: DEFAULT_CLUSTER,
  atMs: msAt(seconds),
  object,
});

export const tick = (seconds: number, fromSeconds = 0): LogRecord => ({
  type: "TICK",
  cluster: DEFAULT_CLUSTER,
  fromMs: msAt(fromSeconds),
  atMs: msAt(seconds),
});

export const condition = (type: string, seconds: number, reason?: string, status = "True") => ({
  type,
  status,
  reason,
  lastTransitionTime: stamp(seconds),
});

interface Parts {
  apiVersion?: string;
  kind?: string;
  /** Annotations, without `jobclock.dev/`. */
  asks?: Record<string, string>;
  spec?: object;
  status?: object;
}

/** The workload's root: a Job, unless another kind is named. */
export function root(seconds: number, { asks = {}, spec, status, ...type }: Parts = {}) {
  const annotations = Object.fromEntries(Object.entries(asks).map(([key, value]) => [`jobclock.dev/${key}`, value]));
  const metadata = { name: "train", namespace: "ml", uid: UID, creationTimestamp: stamp(0), annotations };
  return seen(seconds, {
    apiVersion: "batch/v1",
    kind: "Job",
    ...type,
    metadata,
    spec,
    status: { startTime: stamp(0), ...status },
  });
}

/** One pod's records, each in the state that it enters at that time. */
export function pod(name: string, createdSeconds: number, owner: Partial<typeof OWNER> = {}) {
  const metadata = {
    name,
    namespace: "ml",
    uid: `uid-${name}`,
    creationTimestamp: stamp(createdSeconds),
    ownerReferences: [{ ...OWNER, ...owner }],
  };
  let last: KubeObject = { apiVersion: "v1", kind: "Pod", metadata };
  const become = (seconds: number, status: object, spec?: object) => {
    last = { ...last, spec: { restartPolicy: "Never", containers: [{ name: "main" }], ...spec }, status };
    return seen(seconds, last);
  };
  const unplaced = (seconds: number, reason: string, message: string, spec?: object) => {
    const conditions = [{ ...condition("PodScheduled", createdSeconds, reason, "False"), message }];
    return become(seconds, { phase: "Pending", conditions }, spec);
  };
  return {
    blocked: (seconds: number, message = "0/3 nodes are available") => unplaced(seconds, "Unschedulable", message),
    gated: (seconds: number) => unplaced(seconds, "SchedulingGated", "", { schedulingGates: [{ name: "gate" }] }),
    runs(seconds: number) {
      const containerStatuses = [{ name: "main", state: { running: { startedAt: stamp(seconds) } } }];
      const conditions = [condition("PodScheduled", seconds)];
      return become(seconds, { phase: "Running", conditions, containerStatuses }, { nodeName: "node-1" });
    },
    deleted: (seconds: number) =>
      seen(seconds, { ...last, metadata: { ...metadata, deletionTimestamp: stamp(seconds) } }, "DELETED"),
  };
}

export function ledgersOf(records: Iterable<LogRecord>) {
  const fold = new Fold();
  for (const record of records) fold.apply(record);
  return fold.workloads().flatMap((id) => {
    const facts = fold.factsOf(id);
    return (facts && ledgerOf(facts, fold.newestMs ?? 0)) ?? [];
  });
}

export const INCIDENTS = new URL("../../../../fixtures/incidents/", import.meta.url);

/** A recorded incident. The engine reads only what it knows, so the objects need no slimming. */
export const incident = (name: string): LogRecord[] =>
  readFileSync(new URL(`${name}/watch.jsonl`, INCIDENTS), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ time, type, object }) => ({ type, cluster: DEFAULT_CLUSTER, atMs: Date.parse(time), object }));

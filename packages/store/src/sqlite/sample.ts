import { type Allocation, Fold, type LogRecord, type WorkloadFacts } from "@jobclock/engine";

const UID = "00000000-0000-4000-8000-000000000000";
const at = (seconds: number) => new Date(Date.UTC(2027, 0, 1, 0, 0, seconds)).toISOString();

const labels = Object.fromEntries(
  ["batch.kubernetes.io/", ""].flatMap((prefix) => [
    [`${prefix}controller-uid`, UID],
    [`${prefix}job-name`, "job"],
  ]),
);

function seen(seconds: number, kind: "Job" | "Pod", rest: object): LogRecord {
  const owner = { apiVersion: "batch/v1", kind: "Job", name: "job", uid: UID, controller: true };
  const own =
    kind === "Job" ? { name: "job", uid: UID, labels } : { name: "job-0", uid: "0", ownerReferences: [owner] };
  const metadata = { ...own, namespace: "default", resourceVersion: `${seconds + 1}`, creationTimestamp: at(0) };
  const object = { apiVersion: kind === "Job" ? "batch/v1" : "v1", kind, metadata, ...rest };
  return { type: "MODIFIED", cluster: "default", atMs: Date.parse(at(seconds)), object };
}

const containers = [{ name: "main", resources: { limits: { "nvidia.com/gpu": "1" }, requests: { cpu: "1" } } }];
const spec = { restartPolicy: "Never", nodeSelector: { "kubernetes.io/hostname": "node" }, containers };
const scheduled = (status: string, seconds: number) => ({
  type: "PodScheduled",
  status,
  lastTransitionTime: at(seconds),
});
const REFUSALS = ["node(s) didn't match Pod's node affinity/selector", "Insufficient nvidia.com/gpu"].map(
  (reason) =>
    `0/2 nodes are available: 2 ${reason}. no new claims to deallocate, ` +
    "preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.",
);
const COMPLETE = {
  type: "Complete",
  reason: "CompletionsReached",
  message: "Reached expected number of succeeded pods",
};

/** A Job that waited for the two commonest reasons, ran and succeeded, as this build of the engine sees it. */
export function sampleWorkload(): WorkloadFacts {
  const terminated = { exitCode: 0, reason: "Completed", startedAt: at(2), finishedAt: at(3) };
  const containerStatuses = [{ name: "main", restartCount: 0, state: { terminated } }];
  const fold = new Fold();
  for (const [second, message] of REFUSALS.entries()) {
    const unplaced = [{ ...scheduled("False", 0), reason: "Unschedulable", message }];
    fold.apply(seen(second, "Pod", { spec, status: { phase: "Pending", conditions: unplaced } }));
  }
  fold.apply(
    seen(3, "Pod", {
      spec: { ...spec, nodeName: "node" },
      status: { phase: "Succeeded", conditions: [scheduled("True", 2)], containerStatuses },
    }),
  );
  const conditions = [{ ...COMPLETE, status: "True", lastTransitionTime: at(3) }];
  fold.apply(seen(3, "Job", { spec: { parallelism: 1, completions: 1 }, status: { succeeded: 1, conditions } }));
  return fold.factsOf({ cluster: "default", uid: UID }) as WorkloadFacts;
}

export const SAMPLE_ALLOCATION: Allocation = {
  uid: UID,
  namespace: "default",
  name: "job-0",
  node: "node",
  amounts: { cpu: 1000, memory: 2 ** 30, "nvidia.com/gpu": 1 },
  nodeSelector: spec.nodeSelector,
  workload: { kind: "Job", name: "job", uid: UID },
  fromMs: Date.parse(at(2)),
  toMs: Date.parse(at(3)),
};

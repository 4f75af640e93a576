import { expect, test } from "vitest";
import { asStored, iso, ledgersOf, Story } from "../../testing/story.ts";

const trainOf = (story, second = 1000) =>
  ledgersOf(asStored(story.watch()), second).find(({ name }) => name === "train");
const told = ({ lostWork }) => lostWork.map(({ code, ms, when }) => `${code} ${ms / 1000}: ${when}`);
const lostGpuSeconds = ({ accelerators }) =>
  accelerators.reduce(
    (sum, { lostTo, amount, fromMs, toMs }) => sum + (lostTo ? (amount * (toMs - fromMs)) / 1000 : 0),
    0,
  );

const disrupt = (pod, reason) => pod.condition(100, { DisruptionTarget: { reason } });
const node = (story, spec) =>
  story.create(0, "v1", "Node", "gpu-1", { metadata: { namespace: null } }).update(99, { spec });

test.each([
  ["crashed 100: container main exited with code 3", (pod) => pod.exit(100, 3)],
  [
    "out-of-memory 100: container main ran out of memory at its limit of 16Gi",
    (pod) => pod.exit(100, 137, { reason: "OOMKilled" }),
  ],
  ["deleted 100: its pod was deleted", (pod) => pod.delete(100)],
  ["deleted 100: it was deleted", (_, job) => job.delete(100)],
  ["suspended 100: it was suspended", (pod, job) => job.suspend(100) && pod.delete(100)],
  ["deadline 100: activeDeadlineSeconds ran out", (pod, job) => job.fail(100, "DeadlineExceeded") && pod.delete(101)],
  ["evicted 100: it was evicted from gpu-1", (pod) => disrupt(pod, "EvictionByEvictionAPI").delete(100)],
  [
    "evicted 100: gpu-1 was drained",
    (pod, _, story) => node(story, { unschedulable: true }) && disrupt(pod, "EvictionByEvictionAPI").delete(100),
  ],
  [
    "evicted 100: the cluster autoscaler removed gpu-1",
    (pod, _, story) =>
      node(story, { taints: [{ key: "ToBeDeletedByClusterAutoscaler", effect: "NoSchedule" }] }) &&
      disrupt(pod, "EvictionByEvictionAPI").delete(100),
  ],
  [
    "evicted 100: the kubelet evicted it, because gpu-1 was low on memory",
    (pod) =>
      pod
        .update(100, { status: { reason: "Evicted", message: "The node was low on resource: memory. " } })
        .exit(100, 137),
  ],
  ["evicted 100: a NoExecute taint on gpu-1 evicted it", (pod) => disrupt(pod, "DeletionByTaintManager").delete(100)],
  [
    "node-lost 100: gpu-1 stopped responding",
    (pod) =>
      pod
        .loseNode(100)
        .condition(400, { DisruptionTarget: { reason: "DeletionByTaintManager" } })
        .delete(400),
  ],
  [
    "node-lost 100: gpu-1 was shut down",
    (pod) =>
      disrupt(pod, "TerminationByKubelet")
        .update(100, { status: { reason: "Terminated" } })
        .exit(100, 143),
  ],
  [
    "preempted 100: the scheduler preempted it for Job vision/urgent",
    (pod, _, story) => {
      const other = story.job(99, "urgent", {}, { namespace: "vision" }).pod(99, "urgent-a");
      pod.event(100, "Preempted", `Preempted by pod ${other.reference.uid} on node gpu-1`);
      disrupt(pod, "PreemptionByScheduler").delete(100);
    },
  ],
])("%s", (expected, end) => {
  const story = new Story();
  const job = story.job(0, "train", { activeDeadlineSeconds: expected.startsWith("deadline") ? 100 : undefined });
  const containers = [{ name: "main", resources: { limits: { memory: "16Gi", "nvidia.com/gpu": "2" } } }];
  end(job.pod(0, "train-a", { spec: { containers } }).run(0, "gpu-1"), job, story);
  expect(told(trainOf(story))).toEqual([expected]);
  expect(lostGpuSeconds(trainOf(story))).toBe(200);
  expect(trainOf(story, 90).lostWork).toEqual([]);
});

test("each run of a container that restarts in place is an attempt, and the one that finishes loses nothing", () => {
  const story = new Story();
  const pod = story.job(0, "train").pod(0, "train-a", { spec: { restartPolicy: "OnFailure" } });
  pod.run(0).exit(30, 1).start(40).exit(60, 2).start(80).exit(200);
  expect(told(trainOf(story))).toEqual([
    "crashed 30: container main exited with code 1",
    "crashed 20: container main exited with code 2",
  ]);
});

test("an init container that runs out of memory loses no work, and its limit is told all the same", () => {
  const story = new Story();
  const spec = { initContainers: [{ name: "fetch", resources: { limits: { memory: "512Mi" } } }] };
  const terminated = { reason: "OOMKilled", exitCode: 137, startedAt: iso(1), finishedAt: iso(9) };
  const status = { phase: "Failed", initContainerStatuses: [{ name: "fetch", state: { terminated } }] };
  story.job(0, "train").pod(0, "train-a", { spec }).place(0).update(9, { status });
  const { lostWork, findings } = trainOf(story);
  expect(lostWork).toEqual([]);
  expect(findings.find(({ code }) => code === "oom-killed").message).toContain("fetch, at its limit of 512Mi");
});

test("an attempt loses no more than the time between checkpoints", () => {
  const story = new Story();
  const job = story.job(0, "train", {}, { annotations: { "jobclock.dev/checkpoint-every": "1m" } });
  job.pod(0, "train-a", { gpus: 2 }).run(0).exit(500, 1);
  expect(trainOf(story).lostWork).toMatchObject([{ ms: 60_000 }]);
  expect(lostGpuSeconds(trainOf(story))).toBe(120);
});

test("the ranks of a gang lose their work to the first one's cause, and its wall time counts once", () => {
  const story = new Story();
  const job = story.job(
    0,
    "train",
    { parallelism: 3, completions: 3, completionMode: "Indexed" },
    { annotations: { "jobclock.dev/gang": "true" } },
  );
  const [first, second, third] = [0, 1, 2].map((index) =>
    job.pod(0, `train-${index}-aaaaa`, { gpus: 1 }).run(0, `gpu-${index}`),
  );
  first.exit(99, 1);
  disrupt(second, "EvictionByEvictionAPI").delete(100);
  third.delete(110);
  const ledger = trainOf(story);
  expect(told(ledger)).toEqual([
    "evicted 99: it was evicted from gpu-1",
    ...Array(2).fill("evicted 0: it was evicted from gpu-1"),
  ]);
  expect(lostGpuSeconds(ledger)).toBe(297);
});

test("devices of a DRA claim count under their class, and shares of a GPU do not", () => {
  const story = new Story();
  const containers = [
    { name: "main", resources: { limits: { "nvidia.com/gpumem": "8000", "nvidia.com/gpucores": "30" } } },
  ];
  const spec = { containers, resourceClaims: [{ name: "gpu", resourceClaimName: "two" }] };
  const requests = [{ name: "gpu", exactly: { deviceClassName: "gpu.example.com", count: 2 } }];
  story.create(0, "resource.k8s.io/v1", "ResourceClaim", "two", { spec: { devices: { requests } } });
  story.create(0, "v1", "Node", "node-1", {
    metadata: { namespace: null, labels: { "nvidia.com/gpu.product": "H100" } },
  });
  story.job(0, "train").pod(0, "train-a", { spec }).run(0);
  expect(trainOf(story).accelerators).toMatchObject([
    { resource: "gpu.example.com", amount: 2, use: "running", model: "H100" },
  ]);
});

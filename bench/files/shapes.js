// Watch logs that each grow in one dimension. Times are seconds from `START_MS`.
import { jobLines, START_MS } from "../../test/support/job-lines.js";

const GPU = "nvidia.com/gpu";
const NO_ROOM = `0/9 nodes are available: 9 Insufficient ${GPU}.`;
const stamp = (second) => new Date(START_MS + second * 1000).toISOString().replace(".000", "");
const times = (length, make) => Array.from({ length }, (_, index) => make(index)).flat();
const seen = (second, object) => JSON.stringify({ time: stamp(second), type: "MODIFIED", object });
const mark = (type, from, to) =>
  JSON.stringify({ type, from: stamp(from), time: stamp(to), reason: "the watch failed" });
const inOrder = (lines) =>
  lines
    .map((line) => [/"time":"([^"]+)/.exec(line)[1], line])
    .sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0))
    .map(([, line]) => line);

function event(second, name, { apiVersion, kind, metadata }, reason, message, more) {
  const involvedObject = { apiVersion, kind, namespace: "ml", name: metadata.name, uid: metadata.uid, ...more };
  const about = { involvedObject, reason, message, firstTimestamp: stamp(second), lastTimestamp: stamp(second) };
  return seen(second, { apiVersion: "v1", kind: "Event", metadata: { name, namespace: "ml" }, ...about });
}

function node(index, second = 0) {
  const name = `gpu-${index}`;
  const metadata = { name, uid: name, creationTimestamp: stamp(second), labels: { "kubernetes.io/hostname": name } };
  const conditions = [{ type: "Ready", status: "True", lastTransitionTime: stamp(second) }];
  const status = { allocatable: { [GPU]: "8", cpu: "64", pods: "110" }, conditions };
  return seen(second, { apiVersion: "v1", kind: "Node", metadata, spec: {}, status });
}

const waiter = (index, createdAt, placedAt) =>
  jobLines({
    name: `waiter-${index}`,
    createdAt,
    gpus: 8,
    message: NO_ROOM,
    ranks: [{ placedAt, doneAt: placedAt + 60 }],
  });

/** A Job of another namespace that holds one of `nodes` nodes for a while. */
const holder = (index, nodes, createdAt, seconds) =>
  jobLines({
    name: `holder-${index}`,
    namespace: "vision",
    createdAt,
    gpus: 8,
    ranks: [{ placedAt: createdAt, doneAt: createdAt + seconds }],
  }).map((line) => line.replace('"gpu-0"', `"gpu-${index % nodes}"`));

function restarts(count) {
  const [job, first] = jobLines({ name: "train", ranks: [{ placedAt: 0 }] });
  const pod = JSON.parse(first).object;
  const version = (second, restartCount, state, lastState) =>
    seen(second, {
      ...pod,
      metadata: { ...pod.metadata, resourceVersion: `${100 + second}` },
      spec: { ...pod.spec, restartPolicy: "OnFailure" },
      status: { ...pod.status, containerStatuses: [{ name: "main", restartCount, state, lastState }] },
    });
  const restart = (index) => {
    const at = 5 + 60 * index;
    const terminated = { exitCode: 1, reason: "Error", startedAt: stamp(at), finishedAt: stamp(at + 30) };
    return [
      version(at, index, { running: { startedAt: stamp(at) } }),
      version(at + 40, index, { waiting: { reason: "ErrImagePull" } }, { terminated }),
      event(at + 40, `pull-${index}`, pod, "Failed", "Error: ErrImagePull", { fieldPath: "spec.containers{main}" }),
    ];
  };
  return [job, ...times(count, restart)];
}

function events(count) {
  const lines = jobLines({ name: "train", gpus: 8, message: NO_ROOM, ranks: [{}] });
  const [job, pod] = lines.map((line) => JSON.parse(line).object);
  const pair = (index) => [
    event(
      index,
      `rejected-${index}`,
      pod,
      "FailedScheduling",
      `0/${index} nodes are available: ${index} Insufficient ${GPU}.`,
    ),
    event(
      index,
      `refused-${index}`,
      job,
      "FailedCreate",
      `Error creating: pods "train-${index}" is forbidden: exceeded quota: gpus`,
    ),
  ];
  return [...lines, ...times(count / 2, pair)];
}

const openJobs = () => times(20, (index) => jobLines({ name: `open-${index}`, ranks: [{ placedAt: 0 }] }));
const tickAndGap = (index, period) => [
  mark("TICK", index * period, (index + 1) * period),
  mark("GAP", index * period + 100, index * period + 130),
];

function days(count) {
  const short = (index) =>
    jobLines({
      name: `short-${index}`,
      createdAt: 600 * index,
      ranks: [{ placedAt: 600 * index, doneAt: 600 * index + 60 }],
    });
  return inOrder([
    ...openJobs(),
    ...times(144 * count, short),
    ...times(72 * count, (index) => tickAndGap(index, 1200)),
  ]);
}

function suspended(parallelism) {
  const job = (index) => {
    const metadata = { name: `wide-${index}`, namespace: "ml", uid: `wide-${index}`, creationTimestamp: stamp(0) };
    return seen(60, {
      apiVersion: "batch/v1",
      kind: "Job",
      metadata,
      spec: { suspend: true, parallelism },
      status: {},
    });
  };
  return times(50, job);
}

function gang(length) {
  const ranks = times(length, (index) => ({ placedAt: 1 + ((index * 7) % 600), doneAt: 2000 + (index % 60) }));
  return jobLines({ name: "llama", gang: true, gpus: 8, ranks, message: NO_ROOM });
}

const waiters = () => times(20, (index) => waiter(index, 100 + index, 3000));

/** For each dimension its smaller size, the log of a size, and how many workloads that has. */
export const SHAPES = {
  pods: { size: 2000, linesOf: gang, workloads: () => 1 },
  restarts: { size: 1000, linesOf: restarts, workloads: () => 1 },
  Events: { size: 10_000, linesOf: events, workloads: () => 1 },
  gaps: {
    size: 1000,
    linesOf: (count) => [...openJobs(), ...times(count, (index) => tickAndGap(index, 300))],
    workloads: () => 20,
  },
  nodes: {
    size: 1000,
    linesOf: (count) => inOrder([...times(count, (index) => node(index, index % 3000)), ...waiters()]),
    workloads: () => 20,
  },
  holders: {
    size: 1000,
    linesOf: (count) =>
      inOrder([...times(9, node), ...times(count, (index) => holder(index, 9, index % 3000, 600)), ...waiters()]),
    workloads: (count) => count + 20,
  },
  "nodes, holders and waiters at once": {
    size: 300,
    linesOf: (count) =>
      inOrder(
        times(count, (index) => [
          node(index),
          ...holder(index, count, index % 600, 2400),
          ...waiter(index, 600 + (index % 900), 3000),
        ]),
      ),
    workloads: (count) => 2 * count,
  },
  days: { size: 9, linesOf: days, workloads: (count) => 144 * count + 20 },
  parallelism: { size: 10_000, linesOf: suspended, workloads: () => 50 },
};

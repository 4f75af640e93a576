// A fleet of varied Jobs over some days: their watch lines, and the rows that a warehouse would hold of them.
export const START_MS = Date.UTC(2026, 0, 1);
const NAMESPACES = 100;
const CRON_JOBS = 1000;
const NODES = 500;
const MODELS = ["NVIDIA-H100-80GB-HBM3", "NVIDIA-A100-SXM4-40GB", "NVIDIA-L4"];
const SHORTAGES = ["Insufficient nvidia.com/gpu", "Insufficient cpu", "node(s) had untolerated taint {spot: true}"];

export const ROW_COLUMNS = "workload,namespace,owner,team,node,state,cause,start,seconds,gpus";

function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return ((mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61))) >>> 0) / 2 ** 32;
  };
}

const stamp = (second) => new Date(START_MS + second * 1000).toISOString().replace(".000", "");
const condition = (type, status, second, more) => ({ type, status, lastTransitionTime: stamp(second), ...more });
const hex = (random, digits) =>
  Math.floor(random() * 16 ** digits)
    .toString(16)
    .padStart(digits, "0");
const uidFrom = (random) => [8, 4, 4, 4, 12].map((digits) => hex(random, digits)).join("-");

let version = 0;
function lineOf(second, object, type = "MODIFIED") {
  const metadata = { ...object.metadata, resourceVersion: String(++version) };
  return `${JSON.stringify({ time: stamp(second), type, object: { ...object, metadata } })}\n`;
}

export const nodeLines = () =>
  Array.from({ length: NODES }, (_, number) => {
    const labels = { "nvidia.com/gpu.product": MODELS[number % MODELS.length] };
    const metadata = { name: `node-${number}`, uid: `node-${number}`, creationTimestamp: stamp(0), labels };
    return lineOf(0, { apiVersion: "v1", kind: "Node", metadata, status: { allocatable: { "nvidia.com/gpu": "8" } } });
  }).join("");

/** Seven in ten belong to a CronJob, four wait for a node, four hold GPUs, and one runs out of memory once. */
export function jobAt(number, createdAt, seed) {
  const random = randomFrom(number * 7919 + seed);
  const below = (count) => Math.floor(random() * count);
  const cron = random() < 0.7 ? below(CRON_JOBS) : undefined;
  const team = (cron ?? below(NAMESPACES)) % NAMESPACES;
  const namespace = `team-${team}`;
  const owner = cron === undefined ? "" : `cron-${cron}`;
  const name = `${owner || "train"}-${number}`;
  const uid = uidFrom(random);
  const gpus = random() < 0.4 ? 2 ** below(4) : 0;
  const containers = [{ name: "main", resources: gpus ? { limits: { "nvidia.com/gpu": `${gpus}` } } : {} }];
  const made = { namespace, creationTimestamp: stamp(createdAt) };
  const lines = [];
  const rows = [];
  let now = createdAt;
  const spend = (state, seconds, node = "", cause = "") => {
    rows.push([number, namespace, owner, team % 20, node, state, cause, stamp(now), seconds, node ? gpus : 0].join());
    now += seconds;
  };

  for (const [attempt, exitCode] of (random() < 0.1 ? [137, 0] : [0]).entries()) {
    const ownerReferences = [{ apiVersion: "batch/v1", kind: "Job", name, uid, controller: true }];
    const metadata = { namespace, creationTimestamp: stamp(now), name: `${name}-${attempt}`, uid: uidFrom(random) };
    const pod = (nodeName, status) => ({
      ...{ apiVersion: "v1", kind: "Pod", metadata: { ...metadata, ownerReferences } },
      ...{ spec: { restartPolicy: "Never", containers, nodeName }, status },
    });
    if (random() < 0.4) {
      const shortage = SHORTAGES[below(SHORTAGES.length)];
      const message = `0/${NODES} nodes are available: ${NODES} ${shortage}.`;
      const conditions = [condition("PodScheduled", "False", now, { reason: "Unschedulable", message })];
      lines.push(lineOf(now, pod(undefined, { phase: "Pending", conditions })));
      spend("blocked", 5 + Math.floor(random() ** 3 * 1800), "", shortage);
    }
    const node = `node-${below(NODES)}`;
    const conditions = [condition("PodScheduled", "True", now)];
    spend("starting", 2 + below(30), node);
    const startedAt = stamp(now);
    spend("running", 20 + Math.floor(random() ** 2 * 3600), node, exitCode ? "out-of-memory" : "");
    const terminated = { exitCode, reason: exitCode ? "OOMKilled" : "Completed", startedAt, finishedAt: stamp(now) };
    const containerStatuses = [{ name: "main", restartCount: 0, state: { terminated } }];
    lines.push(lineOf(now, pod(node, { phase: exitCode ? "Failed" : "Succeeded", conditions, containerStatuses })));
    spend(exitCode ? "backoff" : "finishing", exitCode ? 10 : 2);
  }

  const labels = { team: `group-${team % 20}`, "batch.kubernetes.io/controller-uid": uid };
  const ownerReferences = owner
    ? [{ apiVersion: "batch/v1", kind: "CronJob", name: owner, uid: owner, controller: true }]
    : undefined;
  lines.push(
    lineOf(now, {
      ...{ apiVersion: "batch/v1", kind: "Job", metadata: { ...made, name, uid, labels, ownerReferences } },
      spec: { parallelism: 1, activeDeadlineSeconds: 21_600 },
      status: { startTime: stamp(createdAt), conditions: [condition("Complete", "True", now)] },
    }),
  );
  return { lines: lines.join(""), rows: `${rows.join("\n")}\n` };
}

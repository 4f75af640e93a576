// Random clusters in which a pod cannot be placed, and which know why. The model has its own scheduler, written from
// Kubernetes' order of filters, and shares no code with the engine.
import * as fc from "fast-check";
import { Story } from "./story.ts";

/** The pod waits across the turn of an hour, at which the engine's surveys are cut. */
export const WAIT = { from: 3000, to: 4200 };
const STEP = 100;

const step = fc.integer({ min: 28, max: 44 }).map((n) => n * STEP);
const spell = fc.option(
  fc.tuple(step, step).map((ends) => ends.sort((a, b) => a - b)),
  { freq: 2 },
);

const holder = fc.record({
  namespace: fc.constantFrom("ml", "vision"),
  gpus: fc.integer({ min: 1, max: 8 }),
  isJob: fc.boolean(),
  during: spell.map((ends) => ends ?? [0, Infinity]),
});

const node = fc.record({
  pool: fc.constantFrom("a100", "a100", "t4"),
  gpus: fc.constantFrom(0, 4, 8, 8, 8),
  cordoned: fc.oneof(fc.constant(null), spell),
  tainted: fc.oneof(fc.constant(null), spell),
  holders: fc.array(holder, { maxLength: 3 }),
});

const plan = fc.record({
  nodes: fc.array(node, { minLength: 1, maxLength: 4 }),
  gpus: fc.constantFrom(2, 4, 6, 6, 8, 16),
  pool: fc.constantFrom(undefined, "a100", "a100", "t4", "h100"),
  tolerates: fc.boolean(),
  isNewScheduler: fc.boolean(),
});

const isOn = (ends, second) => ends !== null && ends[0] <= second && second < ends[1];

/** Names the nodes and the holders, and drops the holders for which a node has no room. */
function settled(plan) {
  const nodes = plan.nodes.map((node, n) => {
    const heldUpTo = (h) => node.holders.slice(0, h + 1).reduce((sum, { gpus }) => sum + gpus, 0);
    const holders = node.holders.filter(({ during }, h) => during[0] < during[1] && heldUpTo(h) <= node.gpus);
    return { ...node, name: `node-${n}`, holders: holders.map((one, h) => ({ ...one, name: `holder-${n}-${h}` })) };
  });
  return { ...plan, nodes };
}

function nodesAt({ nodes, pool, tolerates }, second) {
  return nodes.map((node) => {
    const holders = node.holders.filter(({ during }) => isOn(during, second));
    return {
      gpus: node.gpus,
      holders,
      free: holders.reduce((free, { gpus }) => free - gpus, node.gpus),
      isCordoned: isOn(node.cordoned, second),
      isTainted: isOn(node.tainted, second) && !tolerates,
      matches: pool === undefined || pool === node.pool,
    };
  });
}

/** Undefined if the pod fits. */
function refusalAt(plan, second) {
  const nodes = nodesAt(plan, second);
  const taint = plan.isNewScheduler ? "taint(s)" : "taint {burn-in: true}";
  const reasons = nodes.map(({ isCordoned, isTainted, matches, free }) => {
    if (isCordoned) return "node(s) were unschedulable";
    if (isTainted) return `node(s) had untolerated ${taint}`;
    if (!matches) return "node(s) didn't match Pod's node affinity/selector";
    return free < plan.gpus ? "Insufficient nvidia.com/gpu" : undefined;
  });
  if (reasons.includes(undefined)) return undefined;
  const tally = (all) =>
    `0/${nodes.length} nodes are available: ${[...new Set(all)]
      .map((one) => `${all.filter((other) => other === one).length} ${one}`)
      .sort()
      .join(", ")}.`;
  const mayHelp = (reason, n) =>
    reason.startsWith("Insufficient") && (!plan.isNewScheduler || nodes[n].gpus >= plan.gpus);
  const preemption = reasons.map((reason, n) =>
    mayHelp(reason, n) ? "No preemption victims found for incoming pod" : "Preemption is not helpful for scheduling",
  );
  return `${tally(reasons)} preemption: ${tally(preemption)}`;
}

/**
 * `exact` holds the causes that the whole input must give. `true` adds those whose row in the table of causes is true
 * as well, though it says less. `holders` were on nodes that the pod could have used.
 */
export function truthAt(plan, second) {
  const nodes = nodesAt(plan, second);
  const matching = nodes.filter(({ matches }) => matches);
  const open = matching.filter(({ isCordoned, isTainted }) => !isCordoned && !isTainted);
  const large = matching.filter(({ gpus }) => gpus >= plan.gpus);
  const usable = open.filter((one) => large.includes(one));
  const closures = (some) => some.map(({ isCordoned }) => (isCordoned ? "cordoned" : "tainted"));
  const free = usable.reduce((sum, one) => sum + one.free, 0);

  let exact = [free >= plan.gpus ? "fragmented" : "no-room"];
  if (!matching.length) exact = ["no-matching-node"];
  else if (!large.length) exact = ["too-big"];
  else if (!usable.length) exact = closures(large);
  const isAllClosed = nodes.every(({ isCordoned, isTainted }) => isCordoned || isTainted);
  const also = open.length ? ["no-room"] : isAllClosed ? closures(nodes) : closures(matching);
  return { exact, true: [...exact, ...also], holders: open.flatMap(({ holders }) => holders.map(({ name }) => name)) };
}

function stage(plan) {
  const story = new Story();
  for (const { name, pool, gpus, cordoned, tainted, holders } of plan.nodes) {
    const status = { allocatable: { cpu: "64", ...(gpus && { "nvidia.com/gpu": String(gpus) }) } };
    const node = story.create(0, "v1", "Node", name, { metadata: { namespace: null, labels: { pool } }, status });
    for (const second of [...new Set([...(cordoned ?? []), ...(tainted ?? [])])].sort((a, b) => a - b)) {
      const taints = isOn(tainted, second) ? [{ key: "burn-in", value: "true", effect: "NoSchedule" }] : null;
      node.update(second, { spec: { unschedulable: isOn(cordoned, second), taints } });
    }
    for (const {
      name: holder,
      namespace,
      gpus,
      isJob,
      during: [from, to],
    } of holders) {
      const pod = isJob
        ? story.job(from, holder, {}, { namespace }).pod(from, `${holder}-a`, { gpus })
        : story.pod(from, holder, { gpus, namespace, spec: { restartPolicy: "Always" } });
      pod.run(from, name);
      if (to < Infinity) isJob ? pod.exit(to) : pod.delete(to);
    }
  }
  const spec = {
    nodeSelector: plan.pool && { pool: plan.pool },
    tolerations: plan.tolerates ? [{ key: "burn-in", operator: "Exists" }] : undefined,
  };
  const pod = story.job(WAIT.from, "train").pod(WAIT.from, "train-a", { gpus: plan.gpus, spec });
  let second = WAIT.from;
  for (; second < WAIT.to && refusalAt(plan, second); second += STEP) pod.reject(second, refusalAt(plan, second));
  if (second < WAIT.to) pod.delete(second);
  return { plan, story, blockedTo: second };
}

export const blockedClusters = plan
  .map(settled)
  .filter((plan) => refusalAt(plan, WAIT.from) !== undefined)
  .map(stage);

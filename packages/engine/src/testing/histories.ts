// Random cluster histories that know their own true ledger. The truth is counted second by second from the plan,
// by the rules of docs/accounting.md, and shares no code with the engine.
import * as fc from "fast-check";
import { iso, Story } from "./story.ts";

const BEST_FIRST = ["running", "starting", "stuck", "blocked", "queued", "gated", "backoff"];
const WORST_FIRST = ["queued", "blocked", "gated", "stuck", "backoff", "starting", "running"];

const seconds = (min, max) => fc.integer({ min, max });
const sometimes = (max) => fc.oneof(fc.constant(0), seconds(1, max));

const attempt = fc.record({
  gated: sometimes(40),
  /** The gate is Kueue's, which has a Workload for this pod alone. */
  isQueued: fc.boolean(),
  blocked: sometimes(400),
  starting: seconds(1, 20),
  stuck: sometimes(60),
  running: seconds(3, 200),
  lost: sometimes(50),
  backoff: seconds(1, 30),
});

/** From a start or a resume, until the next hold or the end. */
const period = fc.record({
  heldBefore: seconds(3, 300),
  untilPods: seconds(0, 4),
  length: seconds(6, 700),
  slots: fc.array(fc.array(attempt, { minLength: 1, maxLength: 3 }), { minLength: 4, maxLength: 4 }),
});

const plan = fc.record({
  shape: fc.constantFrom("Job", "gang Job", "elastic Job", "JobSet", "TrainJob"),
  kueue: fc.boolean(),
  bornHeld: fc.boolean(),
  size: seconds(1, 4),
  minimum: seconds(1, 3),
  periods: fc.array(period, { minLength: 1, maxLength: 3 }),
  end: fc.constantFrom("succeeded", "failed", "deleted", "open"),
  finishing: seconds(0, 4),
});

/** The owner chain, down to the Job. */
function ownersOf(story, { shape, size, minimum }, suspend) {
  const spec = { parallelism: size, completions: size, completionMode: "Indexed", suspend };
  if (shape === "elastic Job") {
    return [story.job(0, "train", { ...spec, scheduling: { schedulingPolicy: { gang: { minCount: minimum } } } })];
  }
  if (shape.endsWith("Job") && shape !== "TrainJob") {
    return [story.job(0, "train", spec, { annotations: { "jobclock.dev/gang": String(shape !== "Job") } })];
  }
  const set = ["jobset.x-k8s.io/v1alpha2", "JobSet", "train", { spec: { suspend } }];
  const above =
    shape === "TrainJob"
      ? [story.create(0, "trainer.kubeflow.org/v1alpha1", "TrainJob", "train", { spec: { suspend } })]
      : [];
  const jobSet = above[0] ? above[0].child(0, ...set) : story.create(0, ...set);
  return [
    ...above,
    jobSet,
    jobSet.job(0, "train-node-0", spec, { labels: { "jobset.sigs.k8s.io/replicatedjob-name": "node" } }),
  ];
}

/** Plays one slot's attempts until `cut`. Gives its state in each second, with none once it has succeeded. */
function playSlot(job, index, attempts, from, cut) {
  const states = [];
  let now = from;
  let pod = null;
  let made = 0;
  const spend = (state, length) => {
    for (const end = Math.min(cut, now + length); now < end; now++) states[now] = state;
  };
  const step = (act, state, length) => {
    if (now >= cut) return;
    act();
    spend(state, length);
  };
  for (const [turn, { gated, isQueued, blocked, starting, stuck, running, lost, backoff }] of attempts.entries()) {
    let admission = null;
    const create = () => {
      const labels = { "batch.kubernetes.io/job-completion-index": String(index) };
      pod = job.pod(now, `train-${index}-at${now}`, {
        labels,
        gpus: 2,
        spec: gated ? { schedulingGates: [{ name: "quota" }] } : {},
      });
      if (gated && isQueued) admission = pod.child(now, "kueue.x-k8s.io/v1beta2", "Workload", `pod-${index}-at${now}`);
      made++;
    };
    const open = () => {
      admission?.condition(now, { Admitted: {} });
      pod.update(now, { spec: { schedulingGates: null } });
    };
    step(create, isQueued ? "queued" : "gated", gated);
    if (gated) step(open, "starting", 0);
    // Garbage collection takes it with its pod.
    if (admission && now >= cut && !admission.object.status) pod.dependent = admission;
    if (blocked) step(() => pod.reject(now), "blocked", blocked);
    step(() => pod.place(now), "starting", starting);
    if (stuck) step(() => pod.wait(now, "ErrImagePull", "not found"), "stuck", stuck);
    const isLast = turn === attempts.length - 1;
    step(() => pod.start(now), "running", isLast && cut < Infinity ? Infinity : running);
    if (isLast) break;
    if (lost) step(() => pod.loseNode(now), "blocked", lost);
    const end = () => {
      if (lost) pod.delete(now, 30);
      else pod.exit(now, 1);
      pod = null;
    };
    step(end, "backoff", backoff);
  }
  if (cut === Infinity) pod.exit(now, 0);
  return { states, now, pod, made };
}

/** From the states of the slots that have yet to succeed. A gang is in that of the last slot that it needs. */
function stateOfAll({ shape, minimum }, size, states) {
  if (shape === "Job") return BEST_FIRST.find((state) => states.includes(state));
  const bestFirst = states.toSorted((a, b) => WORST_FIRST.indexOf(b) - WORST_FIRST.indexOf(a));
  const stillNeeded = Math.max(1, minimum - (size - states.length));
  return bestFirst.slice(0, shape === "elastic Job" ? stillNeeded : Infinity).at(-1);
}

function play({ kueue, bornHeld, size, periods, end, finishing, ...rest }) {
  const story = new Story();
  const startsHeld = kueue || bornHeld;
  const owners = ownersOf(story, { ...rest, size }, startsHeld);
  const root = owners[0];
  const job = owners.at(-1);
  const admission =
    kueue && root.child(0, "kueue.x-k8s.io/v1beta2", "Workload", "train", { spec: { queueName: "gpus" } });
  const truth = [];
  const attempts = Array(size).fill(0);
  const pass = (state, length) => truth.push(...Array(length).fill(state));
  const setSuspend = (suspend) => {
    const now = truth.length;
    const changes = suspend
      ? { Evicted: { reason: "Preempted" }, Admitted: { status: "False" } }
      : { Admitted: {}, Evicted: { status: "False" } };
    if (!suspend && !admission.object?.status) delete changes.Evicted;
    if (admission) admission.condition(now, changes);
    for (const owner of owners) {
      owner.update(now, { spec: { suspend } });
      owner.condition(
        now,
        { Suspended: { status: suspend ? "True" : "False" } },
        { startTime: suspend ? null : iso(now) },
      );
    }
  };

  for (const [turn, { heldBefore, untilPods, length, slots }] of periods.entries()) {
    if (turn > 0 || startsHeld) {
      pass(kueue ? "queued" : "suspended", heldBefore);
      setSuspend(false);
    }
    const isLast = turn === periods.length - 1;
    const cut = isLast && end === "succeeded" ? Infinity : truth.length + length;
    pass("starting", untilPods);
    const played = slots.slice(0, size).map((plans, index) => playSlot(job, index, plans, truth.length, cut));
    for (const [index, { made }] of played.entries()) attempts[index] += made;
    while (truth.length < Math.max(...played.map(({ now }) => now))) {
      truth.push(
        stateOfAll(
          rest,
          size,
          played.flatMap(({ states }) => states[truth.length] ?? []),
        ),
      );
    }
    if (!isLast) setSuspend(true);
    if (cut < Infinity && !(isLast && end === "open")) {
      for (const { pod } of played)
        for (const object of [pod, pod?.dependent]) object?.delete(cut, object === pod ? 30 : 0);
    }
  }

  if (end === "succeeded") pass("finishing", finishing);
  const now = truth.length;
  if (end === "succeeded")
    for (const owner of owners)
      owner.condition(now, { [owner.object.kind === "JobSet" ? "Completed" : "Complete"]: {} });
  if (end === "failed") root.condition(now, { Failed: { reason: "BackoffLimitExceeded" } });
  if (end === "deleted") for (const owner of owners) owner.delete(now);
  return { story, truth, attempts, result: end === "open" ? undefined : end, until: end === "open" ? now : now + 60 };
}

export const histories = plan.map(play);

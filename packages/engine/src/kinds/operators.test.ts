import { describe, expect, test } from "vitest";
import { clock, codes, iso, ledgersOf, ms, only, Story, slots, timeline } from "../testing/story.ts";

const root = (apiVersion, kind, body = {}) => {
  const story = new Story();
  return { story, root: story.create(0, apiVersion, kind, "llm", body) };
};
const role = (name) => ({ labels: { "jobset.sigs.k8s.io/replicatedjob-name": name } });
const JOBSET = ["jobset.x-k8s.io/v1alpha2", "JobSet", "llm"];

describe("Kubeflow v1", () => {
  test.each([
    ["PyTorchJob", "pytorchReplicaSpecs"],
    ["TFJob", "tfReplicaSpecs"],
  ])("a %s is a gang, whose deadline only the message names", (kind, field) => {
    const spec = { runPolicy: { activeDeadlineSeconds: 100 }, [field]: { Master: {}, Worker: { replicas: 1 } } };
    const { story, root: job } = root("kubeflow.org/v1", kind, { spec });
    job.update(0, { status: { startTime: iso(0) } });
    job.pod(0, "llm-master-0", { gpus: 4 }).run(0);
    job.pod(0, "llm-worker-0", { gpus: 4 }).reject(0).run(80);
    const Failed = {
      reason: `${kind}Failed`,
      message: "Job llm has failed because it was active longer than specified deadline",
    };
    job.condition(100, { Failed: { ...Failed, lastTransitionTime: iso(0) } }, { completionTime: iso(100) });
    const ledger = story.ledger(200);
    expect([timeline(ledger), ledger.outcome.killedBy]).toEqual(["blocked 80, running 20", "activeDeadlineSeconds"]);
    expect(ledger.intervals[0].heldUpBy).toBe("worker/0");
    expect(ledger.findings.find(({ code }) => code === "idle-gpus").message).toContain("320 GPU-seconds");
  });

  test("an MPIJob's launcher Job is a part of it, with one slot and one clock", () => {
    const spec = {
      runPolicy: { activeDeadlineSeconds: 100 },
      mpiReplicaSpecs: { Launcher: {}, Worker: { replicas: 1 } },
    };
    const { story, root: job } = root("kubeflow.org/v2beta1", "MPIJob", { spec });
    job.update(0, { status: { startTime: iso(0) } });
    job.pod(0, "llm-worker-0", { labels: { "training.kubeflow.org/replica-index": "1" } }).run(0);
    job.job(0, "llm-launcher", { activeDeadlineSeconds: 100 }).begin(0).pod(0, "llm-launcher-abcde").place(0).start(5);
    const ledger = story.ledger(50);
    expect(slots(ledger)).toEqual(["launcher/0 llm-launcher-abcde x1", "worker/0 llm-worker-0 x1"]);
    expect([timeline(ledger), ledger.clocks.map(({ name }) => name)]).toEqual([
      "starting 5, running 45",
      ["fair", "activeDeadlineSeconds"],
    ]);
  });
});

describe("JobSet and TrainJob", () => {
  test("a TrainJob runs while its initializer does, and its deadline counts from its creation", () => {
    const { story, root: train } = root("trainer.kubeflow.org/v1alpha1", "TrainJob", {
      spec: { activeDeadlineSeconds: 500 },
    });
    const set = train.child(0, ...JOBSET);
    const initializer = set.job(0, "llm-init-0", {}, role("dataset-initializer")).begin(0);
    initializer.pod(0, "init-a").run(0).exit(10, 1);
    initializer.pod(20, "init-b").run(20).exit(50);
    initializer.complete(50);
    set.job(50, "llm-node-0", {}, role("node")).begin(50).pod(50, "node-a").reject(50);
    const ledger = story.ledger(100);
    expect(timeline(ledger)).toBe("running 10, backoff 10, running 30, blocked 50");
    expect(slots(ledger)).toEqual(["dataset-initializer/0 init-b x2", "node/0 node-a x1"]);
    expect(clock(ledger, "activeDeadlineSeconds").expiresAtMs).toBe(ms(500));
  });

  test("a restart of the whole set gives a fresh deadline", () => {
    const { story, root: set } = root(JOBSET[0], JOBSET[1], { spec: { activeDeadlineSeconds: 100 } });
    set.update(0, { status: { startTime: iso(0) } }).update(42, { status: { startTime: iso(42), restarts: 1 } });
    const first = set.job(0, "llm-node-0", {}, role("node")).begin(0);
    first.pod(0, "node-a").run(0).exit(40, 1);
    first.fail(41, "BackoffLimitExceeded").delete(42);
    set.job(45, "llm-node-0", {}, role("node")).begin(45).pod(45, "node-b").run(45);
    const ledger = story.ledger(60);
    expect([timeline(ledger), codes(ledger)]).toEqual(["running 40, backoff 5, running 15", ["deadline-reset"]]);
    expect(clock(ledger, "activeDeadlineSeconds")).toMatchObject({ chargedSeconds: 18, expiresAtMs: ms(142) });
  });
});

describe("RayJob", () => {
  function running() {
    const { story, root: job } = root("ray.io/v1", "RayJob", { spec: { activeDeadlineSeconds: 100 } });
    const enter = (second, jobDeploymentStatus, more = {}) =>
      job.update(second, { status: { jobDeploymentStatus, ...more } });
    const attempt = (second) => {
      enter(second, "Initializing", { startTime: iso(second) });
      const head = job
        .child(second, "ray.io/v1", "RayCluster", `llm-${second}`)
        .pod(second, `llm-${second}-head`)
        .run(second);
      enter(second + 10, "Running");
      return { head, submitter: job.job(second + 10, "llm").begin(second + 10) };
    };
    return { story, job, enter, attempt, ...attempt(0) };
  }

  test("Suspending completes even if the flag is flipped back", () => {
    const { story, job, enter, attempt, head } = running();
    job.update(30, { spec: { suspend: true } });
    enter(30, "Suspending").update(32, { spec: { suspend: false } });
    head.delete(31);
    enter(50, "Suspended");
    attempt(51);
    expect(timeline(story.ledger(70))).toBe("starting 10, running 20, suspended 21, starting 10, running 9");
  });

  test("its submitter does not end it, and a retry gives a fresh deadline", () => {
    const { story, enter, attempt, head, submitter } = running();
    submitter.complete(20).delete(41);
    enter(40, "Retrying");
    head.delete(42);
    attempt(50);
    const ledger = story.ledger(70);
    expect([timeline(ledger), ledger.outcome]).toEqual([
      "starting 10, running 30, backoff 10, starting 10, running 10",
      undefined,
    ]);
    expect(clock(ledger, "activeDeadlineSeconds").expiresAtMs).toBe(ms(150));
  });

  test("once finished it cannot be suspended", () => {
    const { story, enter } = running();
    enter(40, "Complete", { jobStatus: "SUCCEEDED", endTime: iso(40) }).update(60, { spec: { suspend: true } });
    expect(timeline(story.ledger(90))).toBe("starting 10, running 30");
  });
});

describe("Kueue", () => {
  test.each([
    ["v1beta1", "accumulatedPastExexcutionTimeSeconds"],
    ["v1beta2", "accumulatedPastExecutionTimeSeconds"],
  ])("its %s clock accumulates across an eviction", (version, field) => {
    const story = new Story();
    const job = story.job(0, "llm", { suspend: true });
    const spec = { queueName: "gpus", maximumExecutionTimeSeconds: 100 };
    const workload = job
      .child(0, `kueue.x-k8s.io/${version}`, "Workload", "job-llm", { spec })
      .condition(10, { Admitted: {} });
    job.resume(10).pod(10, "llm-a").run(10).delete(40);
    job.suspend(40);
    workload.condition(40, { Evicted: { reason: "Preempted" }, Admitted: { status: "False" } }, { [field]: 30 });
    workload.condition(100, { Evicted: { status: "False" }, Admitted: {} });
    job.resume(100).pod(100, "llm-b").run(100);
    const ledger = story.ledger(120);
    expect([timeline(ledger), ledger.queue, codes(ledger)]).toEqual([
      "queued 10, running 30, queued 60, running 20",
      "gpus",
      ["preempted"],
    ]);
    expect(clock(ledger, "kueue")).toMatchObject({ chargedSeconds: 50, expiresAtMs: ms(170) });
  });

  test("a pod group is one workload, and its gate is a wait in the queue", () => {
    const story = new Story();
    const options = {
      labels: { "kueue.x-k8s.io/pod-group-name": "llm" },
      spec: { schedulingGates: [{ name: "kueue.x-k8s.io/admission" }] },
    };
    const pods = ["a", "b"].map((name) => story.pod(0, name, options));
    const metadata = { ownerReferences: pods.map((pod) => pod.reference) };
    const group = story
      .create(0, "kueue.x-k8s.io/v1beta2", "Workload", "llm", { metadata })
      .condition(60, { Admitted: {} });
    for (const pod of pods)
      pod
        .update(60, { spec: { schedulingGates: null } })
        .run(60)
        .exit(90);
    group.condition(91, { Finished: { reason: "Succeeded" } });
    const ledger = story.ledger(100);
    expect([timeline(ledger), ledger.outcome.result, ledger.slots.length]).toEqual([
      "queued 60, running 30, finishing 1",
      "succeeded",
      2,
    ]);
  });
});

test("NVIDIA's Job is the root above its TrainJob, and its clock pauses while it is blocked", () => {
  const spec = { orchestration: { execution: { timeoutPerJob: "2m0s" } } };
  const { story, root: workflow } = root("nvcre.nvidia.com/v1alpha1", "Workflow", { spec });
  const job = workflow.child(0, "nvcre.nvidia.com/v1alpha1", "Job", "nccl", {
    spec: { schedulingStallGraceSeconds: 20 },
  });
  const ranks = job
    .child(0, "trainer.kubeflow.org/v1alpha1", "TrainJob", "nccl")
    .child(0, ...JOBSET)
    .job(0, "nccl-node-0")
    .begin(0);
  job.update(0, { status: { workloadStartTime: iso(0) } }).update(10, { status: { schedulingBlockedSince: iso(10) } });
  ranks.pod(0, "rank-a").run(0).delete(10);
  const pod = ranks.pod(10, "rank-b").reject(10);

  const blocked = story.ledger(50);
  expect([blocked.name, blocked.reason]).toEqual(["nccl", "WorkloadSchedulingBlocked"]);
  expect(clock(blocked, "timeoutPerJob").chargedSeconds).toBe(10);
  expect(clock(blocked, "timeoutPerJob").expiresAtMs).toBeUndefined();
  expect(clock(blocked, "timeoutPerJob while blocked").expiresAtMs).toBe(ms(130));

  pod.run(100);
  job.update(100, {
    status: { workloadStartTime: iso(90), schedulingBlockedSince: null, schedulingResumedTime: iso(100) },
  });
  job.condition(210, { Failed: { reason: "JobTimedOut" } });
  const killed = story.ledger(300);
  expect(clock(killed, "timeoutPerJob")).toMatchObject({ chargedSeconds: 120, expiresAtMs: ms(210) });
  expect([killed.outcome.killedBy, codes(killed)]).toEqual(["timeoutPerJob", []]);
});

test("a Volcano Job is queued while its PodGroup is pending, and suspended while aborted", () => {
  const { story, root: job } = root("batch.volcano.sh/v1alpha1", "Job", {
    spec: { queue: "q", tasks: [{ name: "worker", replicas: 2 }] },
  });
  const enter = (second, phase) => {
    const conditions = [...(job.object.status?.conditions ?? []), { status: phase, lastTransitionTime: iso(second) }];
    job.update(second, { status: { state: { phase, lastTransitionTime: iso(second) }, conditions } });
  };
  enter(0, "Pending");
  job.child(0, "scheduling.volcano.sh/v1beta1", "PodGroup", "llm").update(60, { status: { phase: "Inqueue" } });
  job.pod(60, "llm-worker-0").run(60).delete(100);
  job.pod(60, "llm-worker-1").reject(60).run(70).delete(100);
  enter(100, "Aborting");
  enter(105, "Aborted");
  enter(200, "Restarting");
  enter(201, "Running");
  for (const index of [0, 1]) job.pod(200, `llm-worker-${index}`).run(200).exit(230);
  enter(231, "Completing");
  enter(240, "Completed");
  const ledger = story.ledger(300);
  expect(timeline(ledger)).toBe("queued 60, blocked 10, running 30, suspended 100, running 30, finishing 1");
  expect([ledger.queue, slots(ledger)]).toEqual(["q", ["worker/0 llm-worker-0 x2", "worker/1 llm-worker-1 x2"]]);
  expect(only(story.dump(300), 300).endedAtMs).toBe(ms(231));
});

test("an Argo Workflow goes from step to step, and a long time with no pod is unknown", () => {
  const { story, root: workflow } = root("argoproj.io/v1alpha1", "Workflow", { spec: { activeDeadlineSeconds: 1000 } });
  workflow.update(0, { status: { phase: "Running", startedAt: iso(0) } });
  const options = {
    labels: { "workflows.argoproj.io/workflow": "llm" },
    spec: { containers: [{ name: "wait" }, { name: "main" }] },
  };
  const step = (second, name) => workflow.pod(second, `llm-${name}-12345`, options);
  step(0, "fetch").place(0).start(1, "wait").start(5).exit(20);
  step(30, "check").run(30).exit(40);
  step(600, "train").reject(600);
  workflow.update(1001, { status: { phase: "Failed", finishedAt: iso(1001) } });
  const ledger = story.ledger(2000);
  expect(timeline(ledger)).toBe("starting 5, running 15, starting 10, running 10, unknown 560, blocked 401");
  expect([ledger.outcome.killedBy, ledger.slots.map(({ role }) => role)]).toEqual([
    "activeDeadlineSeconds",
    ["check", "fetch", "train"],
  ]);
});

test("a StatefulSet is a workload only if it is run-once, and succeeds when every ordinal has exited 0", () => {
  const story = new Story();
  for (const annotations of [{}, { "jobclock.dev/run-once": "true" }]) {
    const set = story.create(0, "apps/v1", "StatefulSet", "w", { metadata: { annotations }, spec: { replicas: 2 } });
    set
      .pod(0, "w-0", { spec: { restartPolicy: "Always" } })
      .run(0)
      .exit(10)
      .start(11)
      .exit(15, 1);
    set
      .pod(0, "w-1", { spec: { restartPolicy: "Always" } })
      .run(0)
      .exit(30);
  }
  const ledger = story.ledger(100);
  expect([timeline(ledger), ledger.outcome.result, codes(ledger)]).toEqual([
    "running 30",
    "succeeded",
    ["run-once-restarted"],
  ]);
});

test("an unknown operator's Jobs are workloads that show it, and its own pods make it one", () => {
  const { story, root: owner } = root("example.com/v1", "Sweep");
  owner.job(0, "trial").begin(0).pod(0, "trial-a").run(0);
  expect(story.ledger(10)).toMatchObject({ name: "trial", owner: { kind: "Sweep", name: "llm" } });
  owner.pod(0, "report").run(0);
  owner.pod(0, "dashboard", { spec: { restartPolicy: "Always" } }).run(0);
  expect(ledgersOf(story.watch(), 10).map((ledger) => [ledger.kind, ledger.outcome, slots(ledger)])).toEqual([
    ["Sweep", undefined, ["main/0 report x1"]],
    ["Job", undefined, ["main/0 trial-a x1"]],
  ]);
});

test("owners that own each other each stand alone", () => {
  const story = new Story();
  const first = story.create(0, "batch/v1", "Job", "a");
  first.update(1, { metadata: { ownerReferences: [{ ...first.job(0, "b").reference, controller: true }] } });
  expect(ledgersOf(story.watch(), 10).map(({ name }) => name)).toEqual(["a", "b"]);
});

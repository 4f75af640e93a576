// Waits that only an owner's status, or the absence of a word, can show.
import { describe, expect, test } from "vitest";
import { clock, codes, iso, ledgersOf, ms, only, Story, timeline } from "../testing/story.ts";

function begin(apiVersion, kind, body = {}) {
  const story = new Story();
  return { story, root: story.create(0, apiVersion, kind, "llm", body) };
}

describe("a RayJob", () => {
  function withHead(spec) {
    const { story, root } = begin("ray.io/v1", "RayJob", { spec });
    const enter = (second, jobDeploymentStatus) =>
      root.update(second, { status: { jobDeploymentStatus, startTime: iso(0) } });
    enter(0, "Initializing").child(0, "ray.io/v1", "RayCluster", "llm-c").pod(0, "llm-c-head").run(0);
    return { story, root, enter };
  }

  test("is stuck once its submitter has failed for good, and names it", () => {
    const { story, root, enter } = withHead({});
    enter(10, "Running");
    const submitter = root.job(10, "llm", { backoffLimit: 0 }).begin(10);
    submitter.pod(10, "llm-abcde").run(10).exit(15, 1);
    submitter.fail(15, "BackoffLimitExceeded");
    const ledger = story.ledger(200);
    expect([timeline(ledger), ledger.reason]).toEqual(["starting 10, running 5, stuck 185", "SubmitterFailed"]);
    expect(ledger.message).toContain("Job llm");
  });

  test("that waits for its user has not run, and is not foretold a kill", () => {
    const { story, enter } = withHead({ activeDeadlineSeconds: 100, submissionMode: "InteractiveMode" });
    enter(10, "Waiting");
    const ledger = story.ledger(300);
    expect([ledger.totalsMs.running, ledger.outcome, codes(ledger)]).toEqual([0, undefined, []]);
  });
});

test("an Argo step's sidecar does not keep it running", () => {
  const { story, root } = begin("argoproj.io/v1alpha1", "Workflow");
  root.update(0, { status: { phase: "Running", startedAt: iso(0) } });
  const containers = [{ name: "wait" }, { name: "main" }, { name: "database" }];
  const pod = root.pod(0, "llm-step-1", { spec: { containers } }).place(0).start(0, "wait").start(0, "database");
  pod.start(10).exit(40, 0, { phase: "Running" });
  expect(story.ledger(70).totalsMs.running).toBe(30_000);
});

test("a PipelineRun takes the state of its TaskRuns, and is killed by its own timeout", () => {
  const { story, root } = begin("tekton.dev/v1", "PipelineRun", { spec: { timeouts: { pipeline: "5m0s" } } });
  root.condition(0, { Succeeded: { status: "Unknown", reason: "Running" } }, { startTime: iso(0) });
  const task = (second, name) =>
    root
      .child(second, "tekton.dev/v1", "TaskRun", name)
      .condition(second, { Succeeded: { status: "Unknown" } }, { startTime: iso(second) });
  const build = task(0, "llm-build");
  build.pod(0, "llm-build-pod").run(0).exit(60);
  build.condition(60, { Succeeded: { reason: "Succeeded" } }, { completionTime: iso(60) });
  task(60, "llm-train").pod(60, "llm-train-pod", { gpus: 8 }).reject(60);
  root.condition(300, { Succeeded: { status: "False", reason: "PipelineRunTimeout" } }, { completionTime: iso(300) });
  const ledger = story.ledger(400);
  expect([timeline(ledger), ledger.outcome.killedBy]).toEqual(["running 60, blocked 240", "timeout"]);
  expect(clock(ledger, "timeout").expiresAtMs).toBe(ms(300));
  expect(codes(ledger)).toContain("deadline-spent-waiting");
});

test.each([
  ["batch/v1", "Job", (managedBy) => ({ managedBy })],
  ["jobset.x-k8s.io/v1alpha2", "JobSet", (managedBy) => ({ managedBy })],
  ["trainer.kubeflow.org/v1alpha1", "TrainJob", (managedBy) => ({ managedBy })],
  ["ray.io/v1", "RayJob", (managedBy) => ({ managedBy })],
  ["kubeflow.org/v1", "PyTorchJob", (managedBy) => ({ runPolicy: { managedBy } })],
  ["workload.codeflare.dev/v1beta2", "AppWrapper", (managedBy) => ({ managedBy })],
  ["tekton.dev/v1", "PipelineRun", (managedBy) => ({ managedBy })],
])("a %s %s that runs in another cluster is unknown here", (apiVersion, kind, specWith) => {
  const ledger = begin(apiVersion, kind, { spec: specWith("kueue.x-k8s.io/multikueue") }).story.ledger(1800);
  expect([timeline(ledger), codes(ledger)]).toEqual(["unknown 1800", ["runs-elsewhere"]]);
});

test("an Indexed Job of which some pods never get a node may be a gang", () => {
  const story = new Story();
  const job = story.job(0, "train", { completionMode: "Indexed", parallelism: 2, completions: 2 });
  const indexed = (index) => ({ gpus: 8, labels: { "batch.kubernetes.io/job-completion-index": String(index) } });
  job.pod(0, "train-0-a", indexed(0)).run(0);
  job.pod(0, "train-1-a", indexed(1)).reject(0);
  const { findings } = story.ledger(3600);
  expect(findings.find(({ code }) => code === "partly-unschedulable").message).toContain("jobclock.dev/gang");
});

test("a pod is a workload only if it runs to completion and never had a controller", () => {
  const story = new Story();
  story.pod(0, "task").run(0).exit(30);
  story.pod(0, "server", { gpus: 1, spec: { restartPolicy: "Always" } }).run(0);
  story.pod(0, "orphan", { labels: { "batch.kubernetes.io/controller-uid": "of-a-deleted-job" } }).run(0);
  expect(ledgersOf(story.watch(), 60).map((one) => [one.name, one.outcome.result])).toEqual([["task", "succeeded"]]);
});

test("a pod whose own timestamp shows one wait has one stall, whatever gaps the watch had", () => {
  const story = new Story();
  story.job(0, "train").pod(0, "train-a").reject(0);
  const tick = (from, to) => ({ type: "TICK", cluster: "default", fromMs: ms(from), atMs: ms(to) });
  const gap = { type: "GAP", cluster: "default", fromMs: ms(500), atMs: ms(556), reason: "410 Gone" };
  const ledger = only([...story.watch(), tick(0, 200), tick(230, 500), gap, tick(556, 660)], 660);
  expect([timeline(ledger), ledger.stalls.length, ledger.reason]).toEqual([
    "blocked 660",
    1,
    "WorkloadSchedulingBlocked",
  ]);
});

const TICK = { type: "TICK", cluster: "default", fromMs: ms(0), atMs: ms(60) };

test("a Job that its recorder never saw may be a gang, so it is unknown while its pods differ", () => {
  const story = new Story();
  const job = story.job(0, "train", { parallelism: 2 });
  job.pod(0, "train-a").run(0);
  job.pod(0, "train-b").reject(0).run(40);
  const pods = story.watch().filter(({ object }) => object.kind === "Pod");
  expect(timeline(only([...pods, TICK], 60))).toBe("unknown 40, running 20");
  expect(timeline(only([...story.watch(), TICK], 60))).toBe("running 60");
});

test.each([
  [{}, "running 60"],
  [{ "jobclock.dev/gang": "true" }, "running 20, unknown 40"],
])("a status with one of two pods ready proves a run only of a Job that is no gang: %j", (annotations, expected) => {
  const story = new Story();
  const job = story.job(0, "train", { parallelism: 2, completions: 2 }, { annotations });
  job.update(0, { status: { active: 2, ready: 2 } });
  job.update(20, { status: { active: 1, ready: 1, failed: 1 } });
  expect(timeline(only([...story.watch(), TICK], 60))).toBe(expected);
});

// The ways in which Kubernetes objects mislead a ledger.
import { expect, test } from "vitest";
import { lanesOf } from "./index.ts";
import { clock, codes, foldOf, iso, ledgersOf, ms, NO_GPU, only, Story, slots, timeline } from "./testing/story.ts";

function aJob(spec = {}, metadata = {}) {
  const story = new Story();
  return { story, job: story.job(0, "train", spec, metadata) };
}

const INDEX_0 = { labels: { "batch.kubernetes.io/job-completion-index": "0" } };
const EVERY_SECOND = (fromMs, atMs) => ({ type: "TICK", cluster: "default", fromMs, atMs });

test("a deadline spent waiting is charged to blocked time, and nothing ran", () => {
  const { story, job } = aJob({ activeDeadlineSeconds: 420 });
  job.pod(0, "train-a").reject(0).delete(420);
  job.fail(420, "DeadlineExceeded");
  const ledger = story.ledger(500);
  expect(timeline(ledger)).toBe("blocked 420");
  expect(clock(ledger, "fair")).toMatchObject({ limitSeconds: 420, chargedSeconds: 0, expiresAtMs: undefined });
  expect(clock(ledger, "activeDeadlineSeconds")).toMatchObject({ chargedSeconds: 420, expiresAtMs: ms(420) });
  expect(ledger.stalls).toEqual([
    { fromMs: ms(0), toMs: ms(420), reason: "Unschedulable", message: NO_GPU, surfacedAtMs: ms(300) },
  ]);
  expect(codes(ledger)).toEqual(["deadline-spent-waiting", "never-ran"]);
});

test("after a resume whose status write is rejected, the spec and the pods are trusted", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a").run(0).delete(10);
  job.suspend(10).update(70, { spec: { suspend: false } });
  job.pod(70, "train-b").run(70);
  expect(timeline(story.ledger(100))).toBe("running 10, suspended 60, running 30");
});

test("a deadline that passed during a suspension is foretold, and kills on resume", () => {
  const { story, job } = aJob({ activeDeadlineSeconds: 60 });
  job.pod(0, "train-a").run(0).delete(10);
  job.suspend(10);
  expect(codes(story.ledger(90))).toContain("would-be-killed-on-resume");
  job.update(100, { spec: { suspend: false } }).fail(100, "DeadlineExceeded");
  expect(timeline(story.ledger(200))).toBe("running 10, suspended 90");
  expect(codes(story.ledger(200))).toEqual(["deadline-spent-waiting", "killed-on-resume"]);
});

test("a refused pod is blocked with the Event, and unknown without it", () => {
  const { story, job } = aJob();
  expect(timeline(story.ledger(100))).toBe("unknown 100");
  job.event(0, "FailedCreate", "Error creating: exceeded quota: gpus");
  expect(story.ledger(100).intervals).toMatchObject([{ state: "blocked", reason: "PodCreateFailed", toMs: ms(100) }]);
});

test("a container that started in 1970 never started", () => {
  const { story, job } = aJob();
  const terminated = { reason: "StartError", exitCode: 128, startedAt: "1970-01-01T00:00:00Z", finishedAt: iso(5) };
  job.pod(0, "train-a").place(0).container(5, "main", { state: { terminated } }, { phase: "Failed" });
  job.fail(8, "BackoffLimitExceeded");
  expect(timeline(story.ledger(10))).toBe("starting 5, backoff 3");
  expect(codes(story.ledger(10))).toEqual(["never-ran"]);
});

test("a finished pod keeps its first phase, and the contradiction is told", () => {
  const { story, job } = aJob();
  job
    .pod(0, "train-a")
    .run(0)
    .exit(20)
    .update(22, { status: { phase: "Failed", reason: "UnexpectedAdmissionError" } });
  job.complete(24);
  expect(timeline(story.ledger(30))).toBe("running 20, finishing 4");
  expect(codes(story.ledger(30))).toEqual(["phase-changed"]);
});

test("an evicted pod that exits 0 succeeds, and is flagged", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a").run(0).exit(20).event(19, "Evicted", "Usage of EmptyDir volume exceeds the limit");
  job.complete(20);
  expect(story.ledger(30).outcome.result).toBe("succeeded");
  expect(codes(story.ledger(30))).toEqual(["interrupted"]);
});

test("OOMKilled with exit 0 keeps both the reason and the code", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a").run(0).exit(20, 0, { reason: "OOMKilled" });
  const fold = foldOf(story.watch());
  const [lane] = lanesOf(fold.factsOf(fold.workloads()[0]), ms(30));
  expect(lane.attempts[0].ending).toEqual({ succeeded: true, reason: "OOMKilled", exitCode: 0 });
  expect(codes(story.ledger(30))).toEqual(["oom-killed"]);
});

test("a pod that its kubelet rejects is an attempt, and keeps the time that it was seen to run", () => {
  const { story, job } = aJob();
  job
    .pod(0, "train-a")
    .place(0)
    .update(1, { status: { phase: "Failed", reason: "OutOfcpu" } });
  const rebooted = { phase: "Failed", reason: "UnexpectedAdmissionError", containerStatuses: null };
  job.pod(11, "train-b").run(11).update(51, { status: rebooted });
  const ledger = story.ledger(60);
  expect(timeline(ledger)).toBe("starting 1, backoff 10, running 40, backoff 9");
  expect(slots(ledger)).toEqual(["main/0 train-b x2"]);
  expect(codes(ledger)).toEqual(["rejected-by-node"]);
});

test("a proxy that outlives the work is finishing, with a finding once it lasts", () => {
  const { story, job } = aJob();
  const pod = job.pod(0, "train-a", { spec: { containers: [{ name: "main" }, { name: "istio-proxy" }] } });
  pod.place(0).start(2, "istio-proxy").start(10).exit(30, 0, { phase: "Running" });
  expect(timeline(story.ledger(1000))).toBe("starting 10, running 20, finishing 970");
  expect([codes(story.ledger(40)), codes(story.ledger(1000))]).toEqual([[], ["sidecar-outlives-work"]]);
});

test("a native sidecar's exit code is no failure", () => {
  const { story, job } = aJob();
  const pod = job.pod(0, "train-a", { spec: { initContainers: [{ name: "logs", restartPolicy: "Always" }] } });
  const terminated = { exitCode: 143, reason: "Error", startedAt: iso(1), finishedAt: iso(21) };
  pod
    .place(0)
    .start(5)
    .exit(20)
    .update(21, { status: { initContainerStatuses: [{ name: "logs", state: { terminated } }] } });
  job.complete(23);
  expect(timeline(story.ledger(30))).toBe("starting 5, running 15, finishing 3");
});

test("conditions are matched by type and status, and the interim one is the end", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a").run(0).exit(20);
  job.condition(1, { Suspended: { status: "False" }, Failed: { status: "False" } });
  job.condition(20, { SuccessCriteriaMet: {} }).condition(50, { Complete: {} });
  expect(story.ledger(60)).toMatchObject({ endedAtMs: ms(20), outcome: { result: "succeeded" } });
});

test("a failure with no completion time ends at its condition's time", () => {
  const { story, job } = aJob();
  job.condition(45, { Failed: { reason: "BackoffLimitExceeded" } });
  expect(only(story.dump(900), 900).endedAtMs).toBe(ms(45));
});

test("an active pod that cannot pull or mount is stuck", () => {
  const pulling = aJob();
  pulling.job.pod(0, "train-a").place(0).wait(5, "ErrImagePull").wait(9, "ImagePullBackOff");
  expect(pulling.story.ledger(100).intervals[1]).toMatchObject({
    fromMs: ms(5),
    toMs: ms(100),
    state: "stuck",
    reason: "ImagePull",
  });

  const mounting = aJob();
  mounting.job
    .pod(0, "train-a")
    .place(0)
    .wait(1, "ContainerCreating")
    .event(3, "FailedMount", 'configmap "x" not found');
  expect(mounting.story.ledger(100).intervals[1]).toMatchObject({
    fromMs: ms(3),
    state: "stuck",
    reason: "VolumeMount",
  });
});

test("a gated pod is charged, and never surfaces", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a", { spec: { schedulingGates: [{ name: "quota" }] } }).reject(0, "", "SchedulingGated");
  const ledger = story.ledger(1000);
  expect([timeline(ledger), ledger.stalls, clock(ledger, "fair").chargedSeconds]).toEqual(["gated 1000", [], 1000]);
});

test("a pod that vanished in a gap of the watch makes the gap unknown", () => {
  const { story, job } = aJob();
  const pod = job.pod(0, "train-a").run(0);
  const gap = { type: "GAP", cluster: "default", fromMs: ms(60), atMs: ms(240), reason: "410 Gone" };
  const vanished = { type: "VANISHED", cluster: "default", atMs: ms(240), object: pod.object };
  job.pod(240, "train-b").run(240);
  const ledger = only([...story.watch(), gap, vanished, EVERY_SECOND(ms(0), ms(300))], 300);
  expect([timeline(ledger), ledger.missing]).toEqual(["running 60, unknown 180, running 60", ["watch"]]);
});

test("time after the last tick is unknown, so a dead recorder advances no clock", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a").run(0);
  const ledger = only([...story.watch(), EVERY_SECOND(ms(0), ms(50))], 300, { timeoutSeconds: 100 });
  expect([timeline(ledger), clock(ledger, "fair").expiresAtMs]).toEqual(["running 50, unknown 250", undefined]);
});

test("a Job made again under its name has none of its predecessor's pods", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a").run(0).delete(20, 30);
  job.delete(20);
  story.job(21, "train").pod(21, "train-b").reject(21);
  expect(ledgersOf(story.watch(), 60).map(timeline)).toEqual(["running 20", "blocked 39"]);
});

test("silence after pull errors proves nothing about a pod that is gone", () => {
  const { story, job } = aJob();
  const pod = job.pod(0, "train-a").place(0);
  job.event(0, "SuccessfulCreate", "Created pod: train-a");
  pod.event(0, "Scheduled", "Successfully assigned ml/train-a to node-1");
  pod.event(5, "Failed", "Failed to pull image").update(60, { count: 25, lastTimestamp: iso(60) });
  pod.start(100).delete(2000);
  job.fail(2000, "DeadlineExceeded").event(2000, "SuccessfulDelete", "Deleted pod: train-a");
  const ledger = only(story.dump(2100), 2100);
  expect([timeline(ledger), codes(ledger)]).toEqual(["starting 5, stuck 55, unknown 1940", []]);
});

test("a merged Event is not one long state", () => {
  const { story, job } = aJob();
  const refusal = job.event(0, "FailedCreate", "exceeded quota");
  job.pod(10, "train-a").run(10).exit(500, 1);
  refusal.update(510, { count: 439, lastTimestamp: iso(510) });
  expect(timeline(story.ledger(600))).toBe("blocked 10, running 490, backoff 10, blocked 90");
});

test("a scheduler Event is dated by eventTime and its series", () => {
  const { story, job } = aJob();
  job.event(0, "SuccessfulCreate", "Created pod: train-a");
  const pod = job.pod(0, "train-a").delete(500);
  const times = { firstTimestamp: null, lastTimestamp: null, count: null, eventTime: iso(1).replace("Z", ".123456Z") };
  pod.event(1, "FailedScheduling", NO_GPU, times).update(301, { series: { count: 2, lastObservedTime: iso(301) } });
  expect(timeline(only(story.dump(600), 600))).toBe("starting 1, blocked 300, unknown 299");
});

test("a lost node blocks, but a failed readiness probe does not", () => {
  const lost = aJob();
  lost.job.pod(0, "train-a").run(0).loseNode(50);
  expect(lost.story.ledger(400).intervals[1]).toMatchObject({ fromMs: ms(50), state: "blocked", reason: "NodeLost" });

  const probed = aJob();
  probed.job
    .pod(0, "train-a")
    .run(0)
    .condition(50, { Ready: { status: "False" }, ContainersReady: { status: "False" } });
  expect(timeline(probed.story.ledger(400))).toBe("running 400");
});

test("a start before the creation is clamped, and flagged", () => {
  const { story, job } = aJob();
  job
    .pod(0, "train-a")
    .place(0)
    .container(2, "main", { state: { running: { startedAt: iso(-40) } } }, { phase: "Running" });
  expect([timeline(story.ledger(30)), codes(story.ledger(30))]).toEqual(["running 30", ["clock-skew"]]);
});

test("time whose pods are gone is unknown, and the outcome stands", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a").run(0).exit(90).delete(200);
  job.update(90, { status: { succeeded: 1 } }).complete(90);
  const ledger = only(story.dump(300), 300);
  expect([timeline(ledger), ledger.outcome.result]).toEqual(["unknown 90", "succeeded"]);
  expect(ledger.missing).toEqual(["pods", "events", "history"]);
});

test("a Job that is managed elsewhere is not blocked", () => {
  const { story, job } = aJob({ managedBy: "kueue.x-k8s.io/multikueue" });
  job.update(5, { status: { active: 1 } }).event(0, "Resumed");
  expect([timeline(story.ledger(900)), codes(story.ledger(900))]).toEqual(["unknown 900", ["runs-elsewhere"]]);
});

test("a replacement that overlaps its predecessor stands for the slot, and time counts once", () => {
  const { story, job } = aJob({ completionMode: "Indexed", completions: 1 });
  job.pod(0, "train-0-a", INDEX_0).run(0).delete(20, 30);
  job.pod(20, "train-0-b", INDEX_0).place(20).start(25);
  expect([timeline(story.ledger(40)), slots(story.ledger(40))]).toEqual([
    "running 20, starting 5, running 15",
    ["main/0 train-0-b x2"],
  ]);
});

test("a disruption that never happens changes nothing", () => {
  const { story, job } = aJob();
  job
    .pod(0, "train-a")
    .run(0)
    .condition(10, { DisruptionTarget: {} })
    .condition(130, { DisruptionTarget: { status: "False" } });
  expect(timeline(story.ledger(200))).toBe("running 200");
});

test("a pod that is deleted with no condition was deleted, and did not fail", () => {
  const { story, job } = aJob();
  job
    .pod(0, "train-a")
    .run(0)
    .update(20, { metadata: { deletionTimestamp: iso(50), deletionGracePeriodSeconds: 30 } })
    .exit(23, 143);
  expect(story.ledger(30).intervals[1]).toMatchObject({ fromMs: ms(20), state: "backoff", reason: "Deleted" });
});

test("failures that the Job ignores are attempts, and its deadline runs on", () => {
  const { story, job } = aJob({ activeDeadlineSeconds: 100 });
  job.pod(0, "train-a").run(0).exit(10, 42);
  job.pod(20, "train-b").run(20);
  const ledger = story.ledger(50);
  expect(slots(ledger)).toEqual(["main/0 train-b x2"]);
  expect(clock(ledger, "activeDeadlineSeconds")).toMatchObject({ chargedSeconds: 50, expiresAtMs: ms(100) });
});

test("a deletion is dated by its first timestamp, less the grace period", () => {
  const { story, job } = aJob();
  const pod = job.pod(0, "train-a").run(0);
  pod.update(20, { metadata: { deletionTimestamp: iso(620), deletionGracePeriodSeconds: 600 } }).delete(45);
  expect(timeline(story.ledger(50))).toBe("running 20, backoff 30");
});

test("a deadline that is shortened runs out when it is edited, and not before", () => {
  const story = new Story();
  const job = story.job(0, "train", { activeDeadlineSeconds: 6000 }).begin(0);
  job.pod(0, "train-a").run(0);
  job.update(3000, { spec: { activeDeadlineSeconds: 1 } }).fail(3000, "DeadlineExceeded");
  expect(story.ledger(3010).clocks[1]).toMatchObject({ limitSeconds: 1, expiresAtMs: ms(3000) });
});

test("the largest deadline that the API takes is no deadline", () => {
  const story = new Story();
  story
    .job(0, "train", { activeDeadlineSeconds: 2 ** 63 })
    .begin(0)
    .pod(0, "train-a")
    .run(0);
  expect(story.ledger(10).clocks).toMatchObject([{ name: "fair", limitSeconds: undefined, expiresAtMs: undefined }]);
});

test("a deletion that arrives after that of its pod leaves no backoff, and no run on the last status", () => {
  const { story, job } = aJob();
  job.pod(0, "train-a").run(0).delete(20);
  job.update(1, { status: { active: 1, ready: 1 } });
  job.emit(22, "DELETED");
  expect(timeline(story.ledger(30))).toBe("running 20, unknown 2");
});

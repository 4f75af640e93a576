import { checkDeadlineKill } from "./pause-checks.ts";

const NAMESPACE = "ml";
const NO_ROOM = "0/1 nodes are available: 1 Insufficient nvidia.com/gpu.";
const NO_QUOTA =
  'Error creating: pods "job-x" is forbidden: exceeded quota: gpus, requested: pods=1, used: pods=1, limited: pods=1';

/** The ledger state that each phase truly is. */
const STATE_OF = {
  refused: "blocked",
  unschedulable: "blocked",
  pulling: "starting",
  running: "running",
  failed: "backoff",
  suspended: "suspended",
};

/** A Job of one pod, with its controller, scheduler and kubelet. It moves once a second, and keeps the truth. */
export class ModelJob {
  readonly #world;
  readonly #store;
  #pod;
  #pods = 0;
  #refusal;
  #phase;
  #secondsLeft = 0;
  readonly object;
  readonly createdAtMs: number;
  /** The state in each second of its life. */
  readonly truth: string[] = [];
  /** Set at its end. */
  result: string | undefined;
  resumes = 0;
  /** How often a GitOps tool has undone a raise of its deadline. */
  putBacks = 0;

  constructor(world, name, { annotations, activeDeadlineSeconds }) {
    this.#world = world;
    this.#store = world.server.store;
    const uid = `uid-${name}`;
    this.object = this.#store.create({
      apiVersion: "batch/v1",
      kind: "Job",
      metadata: { name, namespace: NAMESPACE, uid, annotations },
      spec: { parallelism: 1, completions: 1, activeDeadlineSeconds, selector: { matchLabels: { job: uid } } },
    });
    this.createdAtMs = Date.parse(this.object.metadata.creationTimestamp);
    this.#setStatus({ startTime: this.#store.timestamp });
    this.#askForPod();
    this.truth.push(STATE_OF[this.#phase]);
  }

  get name(): string {
    return this.object.metadata.name;
  }

  /** As the API server has it now. */
  get live() {
    return this.#store.current(this.object);
  }

  step(): void {
    if (this.result) return;
    const { random } = this.#world;
    if (random.chance(0.01)) this.#putDeadlineBack();
    if (this.#isPastDeadline()) this.#kill();
    else if (random.chance(0.003)) this.#delete();
    else if (this.#phase !== "suspended" && random.chance(0.005)) this.#suspend();
    else if (--this.#secondsLeft <= 0) this.#nextOf[this.#phase]();
    else if (this.#phase === "refused" && this.#secondsLeft % 10 === 0) this.#refuseAgain();
    if (!this.result) this.truth.push(STATE_OF[this.#phase]);
  }

  readonly #nextOf = {
    refused: () => this.#createPod(),
    unschedulable: () => this.#place(),
    pulling: () => this.#startContainer(),
    running: () => this.#exit(this.#world.random.chance(0.25) ? 1 : 0),
    failed: () => this.#createPod(),
    suspended: () => this.#resume(),
  };

  #enter(phase, leastSeconds, mostSeconds): void {
    this.#phase = phase;
    this.#secondsLeft = this.#world.random.between(leastSeconds, mostSeconds);
    this.#world.trace(`${this.name}: ${phase}`);
  }

  #isPastDeadline(): boolean {
    const { spec, status } = this.live;
    const ageMs = this.#world.clock.nowMs - Date.parse(status.startTime);
    return !spec.suspend && ageMs >= (spec.activeDeadlineSeconds ?? Infinity) * 1000;
  }

  #kill(): void {
    checkDeadlineKill(this.#world, this);
    this.#end("failed", "FailureTarget", "Failed", "DeadlineExceeded");
  }

  #putDeadlineBack(): void {
    const { activeDeadlineSeconds } = this.object.spec;
    if (!(this.live.spec.activeDeadlineSeconds > activeDeadlineSeconds)) return;
    this.#store.patch(this.object, { spec: { activeDeadlineSeconds } });
    this.putBacks++;
    this.#world.count("raises undone");
    this.#world.trace(`${this.name}: its deadline is put back`);
  }

  #askForPod() {
    if (!this.#world.random.chance(0.3)) return this.#createPod();
    this.#refusal = this.#event(this.object, "FailedCreate", NO_QUOTA, "Warning");
    this.#enter("refused", 5, 50);
  }

  #refuseAgain(): void {
    this.#refusal = this.#store.patch(this.#refusal, {
      count: this.#refusal.count + 1,
      lastTimestamp: this.#store.timestamp,
    });
  }

  #createPod() {
    const { name, uid } = this.object.metadata;
    const ownerReferences = [{ apiVersion: "batch/v1", kind: "Job", name, uid, controller: true }];
    this.#pod = this.#store.create({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: `${name}-${this.#pods++}`, namespace: NAMESPACE, labels: { job: uid }, ownerReferences },
      spec: { restartPolicy: "Never", containers: [{ name: "main" }] },
      status: { phase: "Pending" },
    });
    this.#event(this.object, "SuccessfulCreate", `Created pod: ${this.#pod.metadata.name}`);
    this.#setStatus({ active: 1 });
    if (this.#world.random.chance(0.3)) return this.#place();
    const conditions = [this.#condition("PodScheduled", "False", { reason: "Unschedulable", message: NO_ROOM })];
    this.#store.patch(this.#pod, { status: { conditions } });
    this.#event(this.#pod, "FailedScheduling", NO_ROOM, "Warning");
    this.#enter("unschedulable", 2, 50);
  }

  #place(): void {
    const conditions = [this.#condition("PodScheduled", "True")];
    this.#store.patch(this.#pod, { spec: { nodeName: "node" }, status: { conditions } });
    this.#event(this.#pod, "Scheduled", `Successfully assigned ml/${this.#pod.metadata.name} to node`);
    this.#enter("pulling", 1, 5);
  }

  #startContainer(): void {
    this.#setContainer("Running", { running: { startedAt: this.#store.timestamp } });
    this.#event(this.#pod, "Started", "Started container main");
    this.#setStatus({ ready: 1 });
    this.#enter("running", 5, 60);
  }

  #exit(exitCode) {
    const { startedAt } = this.#store.current(this.#pod).status.containerStatuses[0].state.running;
    const terminated = { exitCode, startedAt, finishedAt: this.#store.timestamp };
    this.#setContainer(exitCode ? "Failed" : "Succeeded", { terminated });
    this.#pod = undefined;
    if (exitCode === 0) {
      this.#setStatus({ active: null, ready: 0, succeeded: 1 });
      return this.#end("succeeded", "SuccessCriteriaMet", "Complete", "CompletionsReached");
    }
    this.#setStatus({ active: null, ready: 0, failed: (this.live.status.failed ?? 0) + 1 });
    this.#enter("failed", 10, 10);
  }

  #suspend(): void {
    this.#store.patch(this.object, { spec: { suspend: true } });
    this.#deletePod();
    this.#setStatus({ conditions: [this.#condition("Suspended", "True", { reason: "JobSuspended" })] });
    this.#event(this.object, "Suspended", "Job suspended");
    this.#enter("suspended", 3, 25);
  }

  #resume() {
    this.#store.patch(this.object, { spec: { suspend: false } });
    this.resumes++;
    // The real controller tests the old start before it sets a new one.
    if (this.#isPastDeadline()) return this.#kill();
    const conditions = [this.#condition("Suspended", "False", { reason: "JobResumed" })];
    this.#setStatus({ conditions, startTime: this.#store.timestamp });
    this.#event(this.object, "Resumed", "Job resumed");
    this.#askForPod();
  }

  #end(result, decision, final, reason): void {
    const conditions = [decision, final].map((type) => this.#condition(type, "True", { reason }));
    this.#deletePod();
    this.#setStatus({ conditions: [...(this.live.status.conditions ?? []), ...conditions] });
    this.result = result;
    this.#world.trace(`${this.name}: ${result}`);
  }

  #delete(): void {
    this.#store.delete(this.object);
    this.result = "deleted";
    this.#deletePod();
    this.#world.trace(`${this.name}: deleted`);
  }

  #deletePod(): void {
    const pod = this.#pod;
    if (!pod) return;
    this.#pod = undefined;
    this.#store.patch(pod, { metadata: { deletionTimestamp: this.#store.timestamp, deletionGracePeriodSeconds: 0 } });
    if (this.#phase === "running") this.#event(pod, "Killing", "Stopping container main");
    this.#store.delete(pod);
    if (this.result) return;
    this.#event(this.object, "SuccessfulDelete", `Deleted pod: ${pod.metadata.name}`);
    this.#setStatus({ active: null, ready: 0 });
  }

  #setStatus(status): void {
    this.#store.patch(this.object, { status });
  }

  #setContainer(phase, state): void {
    this.#store.patch(this.#pod, { status: { phase, containerStatuses: [{ name: "main", restartCount: 0, state }] } });
  }

  #condition(type, status, more = {}) {
    return { type, status, lastTransitionTime: this.#store.timestamp, ...more };
  }

  #event({ apiVersion, kind, metadata: { name, namespace, uid } }, reason, message, type = "Normal") {
    const { timestamp, version } = this.#store;
    const fieldPath = reason === "Started" || reason === "Killing" ? "spec.containers{main}" : undefined;
    return this.#store.create({
      apiVersion: "v1",
      kind: "Event",
      metadata: { name: `${name}.${version}`, namespace },
      involvedObject: { apiVersion, kind, namespace, name, uid, fieldPath },
      ...{ reason, message, type, count: 1, firstTimestamp: timestamp, lastTimestamp: timestamp },
    });
  }
}

import { conditionAt, NAMESPACE, recordEvent } from "./objects.ts";

const NO_ROOM = "0/1 nodes are available: 1 Insufficient nvidia.com/gpu.";

/** The ledger state that each phase truly is. A slot that is `done` has none. */
const STATE_OF = { unschedulable: "blocked", pulling: "starting", running: "running", failed: "backoff" };

/** One index of a Job, with the scheduler and the kubelet of its pods. */
export class ModelSlot {
  readonly #world;
  readonly #store;
  readonly #job;
  readonly #index: number;
  #pod;
  #pods = 0;
  #secondsLeft = 0;
  /** Undefined while its Job asks for no pod. */
  phase: string | undefined;
  failures = 0;

  constructor(world, job, index) {
    this.#world = world;
    this.#store = world.server.store;
    this.#job = job;
    this.#index = index;
  }

  get state(): string | undefined {
    return STATE_OF[this.phase];
  }

  get hasPod(): boolean {
    return this.#pod !== undefined;
  }

  step(): void {
    if (this.state && --this.#secondsLeft <= 0) this.#nextOf[this.phase]();
  }

  readonly #nextOf = {
    unschedulable: () => this.#place(),
    pulling: () => this.#startContainer(),
    running: () => this.#exit(this.#world.random.chance(0.25) ? 1 : 0),
    failed: () => this.createPod(),
  };

  createPod() {
    if (this.phase === "done") return;
    const { name, uid } = this.#job.metadata;
    const ownerReferences = [{ apiVersion: "batch/v1", kind: "Job", name, uid, controller: true }];
    const isIndexed = this.#job.spec.completionMode === "Indexed";
    this.#pod = this.#store.create({
      apiVersion: "v1",
      kind: "Pod",
      metadata: {
        ...{ name: `${name}-${this.#index}-${this.#pods++}`, namespace: NAMESPACE, ownerReferences },
        labels: { job: uid },
        annotations: isIndexed ? { "batch.kubernetes.io/job-completion-index": String(this.#index) } : undefined,
      },
      spec: { restartPolicy: "Never", containers: [{ name: "main" }] },
      status: { phase: "Pending" },
    });
    recordEvent(this.#store, this.#job, "SuccessfulCreate", `Created pod: ${this.#pod.metadata.name}`);
    if (this.#world.random.chance(0.3)) return this.#place();
    const rejected = conditionAt(this.#store, "PodScheduled", "False", { reason: "Unschedulable", message: NO_ROOM });
    this.#store.patch(this.#pod, { status: { conditions: [rejected] } });
    recordEvent(this.#store, this.#pod, "FailedScheduling", NO_ROOM, "Warning");
    this.#enter("unschedulable", 2, 50);
  }

  /** The garbage collector, which takes the pods of a deleted Job, records no Event. */
  deletePod({ isByController = true } = {}): void {
    const [pod, phase] = [this.#pod, this.phase];
    this.#pod = undefined;
    if (phase !== "done") this.phase = undefined;
    if (!pod) return;
    this.#store.patch(pod, { metadata: { deletionTimestamp: this.#store.timestamp, deletionGracePeriodSeconds: 0 } });
    if (phase === "running") recordEvent(this.#store, pod, "Killing", "Stopping container main");
    this.#store.delete(pod);
    if (isByController) recordEvent(this.#store, this.#job, "SuccessfulDelete", `Deleted pod: ${pod.metadata.name}`);
  }

  #enter(phase, leastSeconds, mostSeconds): void {
    this.phase = phase;
    this.#secondsLeft = this.#world.random.between(leastSeconds, mostSeconds);
    this.#world.trace(`${this.#job.metadata.name}/${this.#index}: ${phase}`);
  }

  #place(): void {
    const conditions = [conditionAt(this.#store, "PodScheduled", "True")];
    this.#store.patch(this.#pod, { spec: { nodeName: "node" }, status: { conditions } });
    recordEvent(this.#store, this.#pod, "Scheduled", `Successfully assigned ml/${this.#pod.metadata.name} to node`);
    this.#enter("pulling", 1, 5);
  }

  #startContainer(): void {
    this.#setContainer("Running", { running: { startedAt: this.#store.timestamp } });
    recordEvent(this.#store, this.#pod, "Started", "Started container main");
    this.#enter("running", 5, 60);
  }

  #exit(exitCode): void {
    const { startedAt } = this.#store.current(this.#pod).status.containerStatuses[0].state.running;
    const terminated = { exitCode, startedAt, finishedAt: this.#store.timestamp };
    this.#setContainer(exitCode ? "Failed" : "Succeeded", { terminated });
    this.#pod = undefined;
    if (exitCode) this.failures++;
    this.#enter(exitCode ? "failed" : "done", 10, 10);
  }

  #setContainer(phase, state): void {
    this.#store.patch(this.#pod, { status: { phase, containerStatuses: [{ name: "main", restartCount: 0, state }] } });
  }
}

import { ModelSlot } from "./model-slot.ts";
import { conditionAt, NAMESPACE, recordEvent } from "./objects.ts";
import { checkDeadlineKill } from "./pause-checks.ts";

const NO_QUOTA =
  'Error creating: pods "job-x" is forbidden: exceeded quota: gpus, requested: pods=1, used: pods=1, limited: pods=1';

/** The ledger state that each phase truly is. With none, its pods decide. */
const STATE_OF = { refused: "blocked", suspended: "suspended" };
const BEST_FIRST = ["running", "starting", "blocked", "backoff"];
const WORST_FIRST = ["blocked", "backoff", "starting", "running"];

/** A Job with its controller. It moves once a second, and keeps the truth. */
export class ModelJob {
  readonly #world;
  readonly #store;
  readonly #slots: ModelSlot[];
  #refusal;
  #phase: "refused" | "suspended" | undefined;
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

  constructor(world, name, { annotations, activeDeadlineSeconds, pods }) {
    this.#world = world;
    this.#store = world.server.store;
    const uid = `uid-${name}`;
    const size = { parallelism: pods, completions: pods, completionMode: pods > 1 ? "Indexed" : undefined };
    this.object = this.#store.create({
      apiVersion: "batch/v1",
      kind: "Job",
      metadata: { name, namespace: NAMESPACE, uid, annotations },
      spec: { ...size, backoffLimit: 100, activeDeadlineSeconds, selector: { matchLabels: { job: uid } } },
    });
    this.#slots = Array.from({ length: pods }, (_, index) => new ModelSlot(world, this.object, index));
    this.createdAtMs = Date.parse(this.object.metadata.creationTimestamp);
    this.#setStatus({ startTime: this.#store.timestamp });
    this.#askForPods();
    this.#endSecond();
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
    else if (!this.#phase) for (const slot of this.#slots) slot.step();
    else if (--this.#secondsLeft <= 0) this.#phase === "refused" ? this.#createPods() : this.#resume();
    else if (this.#phase === "refused" && this.#secondsLeft % 10 === 0) this.#refuseAgain();
    if (!this.result) this.#endSecond();
  }

  #endSecond() {
    this.#countPods();
    const order = this.object.metadata.annotations["jobclock.dev/gang"] ? WORST_FIRST : BEST_FIRST;
    const state = STATE_OF[this.#phase] ?? order.find((some) => this.#slots.some((slot) => slot.state === some));
    if (state) this.truth.push(state);
    else this.#end("succeeded", "SuccessCriteriaMet", "Complete", "CompletionsReached");
  }

  #countPods(): void {
    const sum = (count) => this.#slots.reduce((total, slot) => total + Number(count(slot)), 0);
    const counts = {
      active: sum(({ hasPod }) => hasPod),
      ready: sum(({ phase }) => phase === "running"),
      succeeded: sum(({ phase }) => phase === "done"),
      failed: sum(({ failures }) => failures),
    };
    if (Object.entries(counts).some(([name, count]) => count !== (this.live.status[name] ?? 0)))
      this.#setStatus(counts);
  }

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

  #askForPods() {
    if (!this.#world.random.chance(0.3)) return this.#createPods();
    this.#refusal = recordEvent(this.#store, this.object, "FailedCreate", NO_QUOTA, "Warning");
    this.#enter("refused", 5, 50);
  }

  #refuseAgain(): void {
    this.#refusal = this.#store.patch(this.#refusal, {
      count: this.#refusal.count + 1,
      lastTimestamp: this.#store.timestamp,
    });
  }

  #createPods(): void {
    this.#phase = undefined;
    for (const slot of this.#slots) slot.createPod();
  }

  #suspend(): void {
    this.#store.patch(this.object, { spec: { suspend: true } });
    for (const slot of this.#slots) slot.deletePod();
    this.#setStatus({ conditions: [conditionAt(this.#store, "Suspended", "True", { reason: "JobSuspended" })] });
    recordEvent(this.#store, this.object, "Suspended", "Job suspended");
    this.#enter("suspended", 3, 25);
  }

  #resume() {
    this.#store.patch(this.object, { spec: { suspend: false } });
    this.resumes++;
    // The real controller tests the old start before it sets a new one.
    if (this.#isPastDeadline()) return this.#kill();
    const conditions = [conditionAt(this.#store, "Suspended", "False", { reason: "JobResumed" })];
    this.#setStatus({ conditions, startTime: this.#store.timestamp });
    recordEvent(this.#store, this.object, "Resumed", "Job resumed");
    this.#askForPods();
  }

  #end(result, decision, final, reason): void {
    const conditions = [decision, final].map((type) => conditionAt(this.#store, type, "True", { reason }));
    for (const slot of this.#slots) slot.deletePod();
    this.#setStatus({ conditions: [...(this.live.status.conditions ?? []), ...conditions] });
    this.result = result;
    this.#world.trace(`${this.name}: ${result}`);
  }

  #delete(): void {
    this.#store.delete(this.object);
    this.result = "deleted";
    for (const slot of this.#slots) slot.deletePod({ isByController: false });
    this.#world.trace(`${this.name}: deleted`);
  }

  #setStatus(status): void {
    this.#store.patch(this.object, { status });
  }
}

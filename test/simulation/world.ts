import { FakeApiServer, VirtualClock } from "../../packages/kube/src/testing/index.ts";
import { checkEvent, checkLedgers, checkLog, checkRecovery, checkStop } from "./checks.ts";
import { Disk } from "./disk.ts";
import { FAULTS, someSkewMs } from "./faults.ts";
import { takeOverMachine } from "./machine.ts";
import { ModelJob } from "./model-job.ts";
import { checkDeadlineWrite } from "./pause-checks.ts";
import { Random } from "./random.ts";
import { OPTIONS, Service } from "./service.ts";

const STORM_SECONDS = 80;
/** Longer than a back-off, a frozen connection and a proof together. */
const CALM_SECONDS = 20;
const JOBS = 4;
const FAULTS_MAX = 5;
const FAULT_SECONDS_MAX = 40;
const LEDGER_CHECK_SECONDS = 4;

/** One seed's cluster, machine and service. */
class World {
  readonly clock = new VirtualClock();
  readonly server = new FakeApiServer(this.clock);
  readonly #startMs = this.clock.nowMs;
  readonly random: Random;
  readonly disk: Disk;
  readonly service: Service;
  readonly jobs: ModelJob[] = [];
  readonly lines: string[] = [];
  readonly failures: string[] = [];
  /** What happened, so that a test can tell that the checks had something to check. */
  readonly counts: Record<string, number> = {};
  /** While there is one, nobody starts the service again. */
  holds = 0;
  hasFaults = false;
  readonly options;
  crashesAfterWrite = false;

  constructor(seed: number) {
    this.random = new Random(seed);
    this.options = {
      ...OPTIONS,
      pauseDeadlines: this.random.chance(0.7),
      maxPause: this.random.pick([30, 86_400, 86_400]),
    };
    this.disk = new Disk(this.random);
    this.service = new Service(this);
    this.server.onWrite = (object, before) => this.#onWrite(object, before);
  }

  trace = (text: string): void => {
    this.lines.push(`${((this.clock.nowMs - this.#startMs) / 1000).toFixed(1).padStart(6)} ${text}`);
  };

  fail(text: string): void {
    this.trace(`FAILED: ${text}`);
    this.failures.push(text);
  }

  count(what: string, more = 1): void {
    this.counts[what] = (this.counts[what] ?? 0) + more;
  }

  async run(): Promise<void> {
    const { clock, random, service } = this;
    if (random.chance(0.3)) clock.skewMs = someSkewMs(random);
    await clock.advance(random.between(0, 999));
    for (let left = random.between(0, FAULTS_MAX); left > 0; left--) this.#planFault();
    const births = Array.from({ length: JOBS }, () => random.between(1, STORM_SECONDS / 2));

    for (let second = 0; second < STORM_SECONDS + CALM_SECONDS && !this.failures.length; second++) {
      if (service.isDown && this.holds === 0) service.start();
      for (const job of this.jobs) job.step();
      for (const birth of births) if (birth === second) this.#createJob();
      await clock.advance(1000);
      if (service.folded && second % LEDGER_CHECK_SECONDS === 0) checkLedgers(this, service.folded);
    }
    if (!this.failures.length) checkRecovery(this);
    if (!this.failures.length) {
      const { known, unknown } = checkLedgers(this, service.folded);
      this.count("seconds known", known);
      this.count("seconds unknown", unknown);
    }
    service.stop();
    await clock.advance(60_000, () => service.isDown);
    if (service.isDown) await checkLog(this);
    else this.fail("the service does not stop");
  }

  #planFault(): void {
    const name = this.random.pick(Object.keys(FAULTS));
    const fromMs = this.random.between(0, STORM_SECONDS * 1000);
    const lastsMs = Math.min(this.random.between(500, FAULT_SECONDS_MAX * 1000), STORM_SECONDS * 1000 - fromMs);
    this.clock.after(fromMs, () => {
      this.trace(`fault: ${name}`);
      this.count(name);
      this.hasFaults = true;
      const end = FAULTS[name](this);
      this.clock.after(lastsMs, () => {
        this.trace(`over: ${name}`);
        end();
      });
    });
  }

  #createJob(): void {
    const { random } = this;
    const annotations = {};
    if (random.chance(0.6)) annotations["jobclock.dev/timeout"] = `${random.between(10, 45)}s`;
    if (random.chance(0.5)) annotations["jobclock.dev/max-wait"] = `${random.between(10, 45)}s`;
    if (random.chance(0.1)) annotations["jobclock.dev/pause-deadline"] = "false";
    const pods = random.pick([1, 1, 2, 3]);
    if (pods > 1 && random.chance(0.5)) annotations["jobclock.dev/gang"] = "true";
    const activeDeadlineSeconds = random.chance(0.6) ? random.between(10, 50) : undefined;
    this.jobs.push(new ModelJob(this, `job${this.jobs.length}`, { annotations, activeDeadlineSeconds, pods }));
  }

  /** Each write that the service makes to the cluster. */
  #onWrite(object, before): void {
    const job = this.jobs.find(({ name }) => name === (object.involvedObject ?? object.metadata).name);
    if (object.kind === "Event") {
      this.trace(`${job.name}: Event ${object.reason} ${before ? "again " : ""}${object.message}`);
      this.count("Events");
      checkEvent(this, job, object);
    } else {
      this.#onDeadlineWrite(job, object.spec.activeDeadlineSeconds, before.spec.activeDeadlineSeconds);
    }
    if (this.crashesAfterWrite) this.service.crash();
  }

  #onDeadlineWrite(job, written: number, before: number): void {
    this.trace(`${job.name}: its deadline is set to ${written}`);
    this.count(written === 1 ? "stops" : written < before ? "lowerings" : "raises");
    if (written === 1) checkStop(this, job);
    else checkDeadlineWrite(this, job, written, before);
  }
}

/** Runs one seed. The same seed gives the same run. */
export async function simulate(seed: number) {
  const world = new World(seed);
  const giveBack = takeOverMachine(world);
  try {
    await world.run();
  } catch (error) {
    world.fail(error.stack);
  } finally {
    giveBack();
    world.disk.remove();
  }
  const { failures, lines, counts } = world;
  return { failures, trace: lines.join("\n"), counts, batches: world.service.acknowledged };
}

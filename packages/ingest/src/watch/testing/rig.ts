import { Fold, type LogRecord, ledgerOf, UserError } from "@jobclock/engine";
import { FakeApiServer, VirtualClock } from "@jobclock/kube/testing";
import { expect, onTestFinished } from "vitest";
import { type WatchOptions, watchCluster } from "../watcher.ts";

const CLUSTER = "default";

/** A watcher between a fake API server and a log in memory, on a virtual clock. */
export class Rig {
  readonly clock = new VirtualClock();
  readonly server = new FakeApiServer(this.clock);
  readonly store = this.server.store;
  readonly records: LogRecord[] = [];
  readonly fold = new Fold();
  readonly said: string[] = [];
  versions: Record<string, string> = {};
  spots: unknown[] = [];
  isFull = false;
  #stop = async () => {};

  constructor() {
    onTestFinished(() => this.stop());
  }

  get vouchedToMs(): number {
    return this.fold.vouchedToMs(CLUSTER) ?? 0;
  }

  get gaps() {
    return this.records.filter((record) => record.type === "GAP");
  }

  pass(seconds: number): Promise<void> {
    return this.clock.advance(seconds * 1000);
  }

  log(...records: LogRecord[]): void {
    this.records.push(...records);
    for (const record of records) this.fold.apply(record);
  }

  start(options: Partial<WatchOptions> = {}): void {
    const stopping = new AbortController();
    const say = (text: string) => this.said.push(text);
    const append = async (records: LogRecord[], resume?: { versions: Record<string, string> }) => {
      if (this.isFull) throw new UserError("the disk is full");
      this.log(...records);
      this.versions = resume?.versions ?? this.versions;
    };
    let isOver = false;
    const running = watchCluster({
      api: this.server.connect(),
      writer: { append, resumeVersions: () => this.versions },
      cluster: CLUSTER,
      present: this.fold.present(CLUSTER),
      past: { vouchedToMs: this.fold.vouchedToMs(CLUSTER), lastKnownMs: () => undefined },
      logger: { info: say, warn: say },
      onBlindSpots: (spots) => (this.spots = spots),
      signal: stopping.signal,
      ...options,
    }).finally(() => (isOver = true));
    this.#stop = async () => {
      stopping.abort();
      await this.clock.advance(10_000, () => isOver);
      expect(isOver).toBe(true);
      await running;
    };
  }

  stop(): Promise<void> {
    return this.#stop();
  }

  /** A Job with one pod that cannot be scheduled. */
  addBlockedJob(name: string) {
    const job = this.addJob(name);
    return { job, pod: this.addBlockedPod(job) };
  }

  addJob(name: string) {
    return this.store.create({
      apiVersion: "batch/v1",
      kind: "Job",
      metadata: { name, namespace: "ml" },
      spec: { parallelism: 1, completions: 1 },
      status: { startTime: this.store.timestamp },
    });
  }

  addBlockedPod(job: { metadata: { name: string; namespace: string; uid: string } }) {
    const { timestamp } = this.store;
    const { name, namespace, uid } = job.metadata;
    const owner = { apiVersion: "batch/v1", kind: "Job", name, uid, controller: true };
    const rejected = { type: "PodScheduled", status: "False", reason: "Unschedulable", lastTransitionTime: timestamp };
    const pod = this.store.create({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: `${name}-0`, namespace, ownerReferences: [owner] },
      spec: { restartPolicy: "Never", containers: [{ name: "main" }] },
      status: { phase: "Pending", conditions: [rejected] },
    });
    this.store.patch(job, { status: { active: 1 } });
    return pod;
  }

  run(pod: object): void {
    const { timestamp } = this.store;
    const conditions = [{ type: "PodScheduled", status: "True", lastTransitionTime: timestamp }];
    const containerStatuses = [{ name: "main", state: { running: { startedAt: timestamp } } }];
    this.store.patch(pod, { spec: { nodeName: "a" }, status: { phase: "Running", conditions, containerStatuses } });
  }

  /** Up to the last tick. */
  ledgerOf({ metadata: { uid } }: { metadata: { uid: string } }) {
    const facts = this.fold.factsOf({ cluster: CLUSTER, uid });
    return facts && ledgerOf(facts, this.vouchedToMs);
  }

  statesOf(job: { metadata: { uid: string } }) {
    return this.ledgerOf(job)?.intervals.map(({ state }) => state);
  }
}

/** A rig that has been recording one blocked Job for ten seconds. */
export async function recording() {
  const rig = new Rig();
  rig.start();
  await rig.pass(1);
  const made = rig.addBlockedJob("train");
  await rig.pass(10);
  return { rig, ...made };
}

// Writes a cluster's history as a watch would have seen it. Times are seconds from the story's start.

import { Fold, ledgerOf, vouchedUntil } from "../index.ts";
import { restateMessages } from "../reducer/restate.ts";

const START_MS = Date.UTC(2026, 2, 1, 12);

export const ms = (second) => START_MS + second * 1000;
export const iso = (second) => new Date(ms(second)).toISOString().replace(".000", "");

export const NO_GPU = "0/3 nodes are available: 3 Insufficient nvidia.com/gpu.";

const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** As a JSON merge patch does it. */
function patched(target, patch) {
  const result = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = isMap(value) ? patched(result[key], value) : value;
  }
  return result;
}

class Actor {
  constructor(story, object) {
    this.story = story;
    this.object = object;
  }

  get reference() {
    const { apiVersion, kind, metadata } = this.object;
    return { apiVersion, kind, name: metadata.name, namespace: metadata.namespace, uid: metadata.uid };
  }

  emit(second, type) {
    this.story.log.push({ type, cluster: "default", atMs: ms(second), object: this.object });
    return this;
  }

  update(second, patch) {
    this.object = patched(this.object, patch);
    return this.emit(second, "MODIFIED");
  }

  /** As Kubernetes does it: the time moves only with the status. */
  conditionsWith(second, changes) {
    const byType = new Map(this.object.status?.conditions?.map((found) => [found.type, found]));
    for (const [type, change] of Object.entries(changes)) {
      const next = { type, status: "True", ...change };
      const before = byType.get(type);
      byType.set(type, {
        lastTransitionTime: before?.status === next.status ? before.lastTransitionTime : iso(second),
        ...next,
      });
    }
    return [...byType.values()];
  }

  /** `{ Failed: { reason: "DeadlineExceeded" } }`. The status is True unless it is given. */
  condition(second, changes, status = {}) {
    return this.update(second, { status: { ...status, conditions: this.conditionsWith(second, changes) } });
  }

  delete(second, graceSeconds = 0) {
    const metadata = { deletionTimestamp: iso(second + graceSeconds), deletionGracePeriodSeconds: graceSeconds };
    return this.update(second, { metadata }).emit(second + graceSeconds, "DELETED");
  }

  /** Returns the Event, which can be updated in its turn. */
  event(second, reason, message = "", more = {}) {
    const times = { firstTimestamp: iso(second), lastTimestamp: iso(second), count: 1 };
    const body = patched({ involvedObject: this.reference, reason, message, ...times }, more);
    return this.story.create(second, "v1", "Event", `event-${this.story.log.length}`, body);
  }

  child(second, apiVersion, kind, name, body = {}, Class = Actor) {
    const ownerReferences = [{ ...this.reference, namespace: undefined, controller: true }];
    const metadata = { namespace: this.object.metadata.namespace, ownerReferences };
    return this.story.create(second, apiVersion, kind, name, patched({ metadata }, body), Class);
  }

  job(second, name, spec = {}, metadata = {}) {
    return this.child(second, "batch/v1", "Job", name, { spec, metadata }, JobActor);
  }

  pod(second, name, options = {}) {
    return this.child(second, "v1", "Pod", name, podBody(options), PodActor);
  }
}

function podBody({ gpus = 0, spec = {}, ...metadata }) {
  const containers = [{ name: "main", resources: gpus ? { limits: { "nvidia.com/gpu": String(gpus) } } : {} }];
  return { metadata, spec: { restartPolicy: "Never", containers, ...spec }, status: { phase: "Pending" } };
}

class JobActor extends Actor {
  begin(second) {
    return this.update(second, { status: { startTime: iso(second) } });
  }

  suspend(second, status = {}) {
    return this.update(second, { spec: { suspend: true } }).condition(second, { Suspended: {} }, status);
  }

  resume(second) {
    this.update(second, { spec: { suspend: false } });
    return this.condition(second, { Suspended: { status: "False" } }, { startTime: iso(second) });
  }

  fail(second, reason) {
    return this.condition(second, { FailureTarget: { reason } });
  }

  complete(second) {
    return this.condition(second, { SuccessCriteriaMet: { reason: "CompletionsReached" }, Complete: {} });
  }
}

class PodActor extends Actor {
  reject(second, message = NO_GPU, reason = "Unschedulable") {
    return this.condition(second, { PodScheduled: { status: "False", reason, message } });
  }

  place(second, nodeName = "node-1") {
    const conditions = this.conditionsWith(second, { PodScheduled: {} });
    return this.update(second, { spec: { nodeName }, status: { conditions } });
  }

  statusOf(name) {
    return this.object.status.containerStatuses?.find((status) => status.name === name);
  }

  container(second, name, change, status = {}) {
    const others = this.object.status.containerStatuses?.filter((other) => other.name !== name) ?? [];
    const containerStatuses = [...others, { name, restartCount: 0, ...this.statusOf(name), ...change }];
    return this.update(second, { status: { ...status, containerStatuses } });
  }

  wait(second, reason, message = undefined, name = "main") {
    const { state } = this.statusOf(name) ?? {};
    return this.container(second, name, {
      state: { waiting: { reason, message } },
      ...(state?.terminated && { lastState: state }),
    });
  }

  /** Starts a container, or starts it again. */
  start(second, name = "main") {
    const { state, lastState, restartCount = 0 } = this.statusOf(name) ?? {};
    const last = state?.terminated ? state : lastState;
    const change = {
      state: { running: { startedAt: iso(second) } },
      ...(last && { lastState: last, restartCount: restartCount + 1 }),
    };
    const conditions = this.conditionsWith(second, { Ready: {}, ContainersReady: {} });
    return this.container(second, name, change, { phase: "Running", conditions });
  }

  run(second, nodeName = undefined) {
    return this.place(second, nodeName).start(second);
  }

  exit(second, exitCode = 0, { name = "main", reason = exitCode ? "Error" : "Completed", phase = undefined } = {}) {
    const { restartPolicy } = this.object.spec;
    const restarts = restartPolicy === "Always" || (restartPolicy === "OnFailure" && exitCode);
    const { startedAt } = this.statusOf(name).state.running;
    const state = { terminated: { exitCode, reason, startedAt, finishedAt: iso(second) } };
    const conditions = this.conditionsWith(second, {
      Ready: { status: "False" },
      ContainersReady: { status: "False" },
    });
    phase ??= restarts ? "Running" : exitCode ? "Failed" : "Succeeded";
    return this.container(second, name, { state }, { phase, conditions });
  }

  loseNode(second) {
    return this.condition(second, { Ready: { status: "False" } });
  }
}

export class Story {
  log = [];

  create(second, apiVersion, kind, name, body = {}, Class = Actor) {
    const uid = `uid-${String(this.log.length).padStart(5, "0")}`;
    const metadata = { name, namespace: "ml", uid, creationTimestamp: iso(second) };
    return new Class(this, patched({ apiVersion, kind, metadata }, body)).emit(second, "ADDED");
  }

  /** A Job that its controller takes up at once. */
  job(second, name, spec = {}, metadata = {}) {
    const job = this.create(second, "batch/v1", "Job", name, { spec, metadata }, JobActor);
    return spec.suspend ? job.condition(second, { Suspended: {} }) : job.begin(second);
  }

  pod(second, name, options = {}) {
    return this.create(second, "v1", "Pod", name, podBody(options), PodActor);
  }

  /** Every change, in order. */
  watch() {
    return this.log
      .toSorted((a, b) => a.atMs - b.atMs)
      .map((record, n) => ({
        ...record,
        object: patched(record.object, { metadata: { resourceVersion: String(n + 1) } }),
      }));
  }

  /** What `kubectl get` would have shown at that second. */
  dump(second) {
    const seen = this.watch().filter(({ atMs }) => atMs <= ms(second));
    const last = [...new Map(seen.map((record) => [record.object.metadata.uid, record])).values()];
    return last
      .filter(({ type }) => type !== "DELETED")
      .map(({ cluster, object }) => ({ type: "LISTED", cluster, object }));
  }

  /** The ledger of the only workload. */
  ledger(second, policy = undefined) {
    return only(this.watch(), second, policy);
  }
}

/** With only the words that a log would keep. */
export function asStored(records) {
  const stored = structuredClone(records);
  for (const { object } of stored) restateMessages(object);
  return stored;
}

export function foldOf(records, fold = new Fold()) {
  for (const record of records) fold.apply(record);
  return fold;
}

export const ledgersIn = (fold, atMs, policy = undefined) =>
  fold
    .workloads()
    .flatMap((id) => ledgerOf(vouchedUntil(fold.factsOf(id), atMs), atMs, policy) ?? [])
    .sort((a, b) => (a.uid < b.uid ? -1 : 1));

export const ledgersOf = (records, second, policy = undefined) => ledgersIn(foldOf(records), ms(second), policy);

export function only(records, second, policy = undefined) {
  const ledgers = ledgersOf(records, second, policy);
  if (ledgers.length !== 1) throw new Error(`expected one workload, found: ${ledgers.map(({ name }) => name)}`);
  return ledgers[0];
}

/** `starting 5, blocked 60, running 30`. Reasons are left out. */
export function timeline({ intervals }) {
  const parts = [];
  for (const { state, fromMs, toMs } of intervals) {
    if (parts.at(-1)?.state !== state) parts.push({ state, seconds: 0 });
    parts.at(-1).seconds += (toMs - fromMs) / 1000;
  }
  return parts.map(({ state, seconds }) => `${state} ${seconds}`).join(", ");
}

export const clock = ({ clocks }, name) => clocks.find((found) => found.name === name);
export const codes = ({ findings }) => findings.map(({ code }) => code);
export const slots = (ledger) =>
  ledger.slots.map(({ role, index, pod, attempts }) => `${role}/${index} ${pod} x${attempts}`);

import {
  type Attempt,
  getOrAdd,
  type Interval,
  KINDS,
  type Ledger,
  type LossCode,
  type LostWork,
  ledgerOf,
  lengthOf,
  overlapping,
  SKEW_MS_MAX,
  type WorkloadFacts,
} from "@jobclock/engine";
import { deadlinesOf, firstToExpire } from "./deadlines.ts";
import { killOf } from "./kill.ts";
import type { Attempts, DeviceUse, End, Loss, Retries, Span, Stalled, Summary } from "./summary.ts";

const secondsAt = ({ createdAtMs }: Ledger, ms: number): number => (ms - createdAtMs) / 1000;

const endAt = (ledger: Ledger, ms: number): End =>
  ledger.state !== "ended" && ms >= ledger.drawnToMs ? null : secondsAt(ledger, Math.min(ms, ledger.drawnToMs));

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);

/** As JSON would give it back, but with no nulls at the end. */
function trimmed<Tuple extends unknown[]>(tuple: Tuple): Tuple {
  return tuple.slice(0, tuple.findLastIndex((item) => item != null) + 1).map((item) => item ?? null) as Tuple;
}

function spansOf({ intervals, causes, attempts, gang }: Ledger): Span[] {
  const bySlot = Map.groupBy(gang ? attempts : [], ({ slot }) => slot);
  const nodeHolding = (interval: Interval) => {
    const held = bySlot.get(interval.heldUpBy ?? "") ?? [];
    return overlapping(held, interval).findLast(({ placedAtMs = Infinity }) => placedAtMs < interval.toMs)?.node;
  };
  const spans: Span[] = [];
  for (const interval of intervals) {
    const { state, reason, cause } = interval;
    const side = cause && (causes.find(({ code }) => code === cause)?.side ?? "unknown");
    const span = trimmed<Span>([state, lengthOf(interval), reason, cause, side, nodeHolding(interval)]);
    const last = spans.at(-1);
    if (last?.length === span.length && span.every((item, at) => at === 1 || item === last[at])) last[1] += span[1];
    else spans.push(span);
  }
  // They were summed in whole milliseconds.
  for (const span of spans) span[1] /= 1000;
  return spans;
}

function attemptsOf(ledger: Ledger): Attempts[] {
  const merged = new Map<string, Attempts>();
  for (const { node, placedAtMs, toMs } of ledger.attempts) {
    if (node === undefined || placedAtMs === undefined || placedAtMs > ledger.drawnToMs) continue;
    const [from, to] = [secondsAt(ledger, placedAtMs), endAt(ledger, toMs)];
    getOrAdd(merged, `${from} ${to} ${node}`, (): Attempts => [from, to, node, 0])[3]++;
  }
  return [...merged.values()];
}

function retriesOf(ledger: Ledger): Retries[] {
  const { attempts } = ledger;
  if (!ledger.lostWork.length && attempts.length === ledger.slots.length) return [];
  const lostBy = lostWorkBy(ledger);
  const merged = new Map<string, Retries>();
  const count = (atMs: number, node: string | undefined, code: LossCode | undefined) => {
    const same = trimmed<Retries>([secondsAt(ledger, atMs), node ?? null, 0, code]);
    getOrAdd(merged, same.join(), () => same)[2]++;
  };
  for (const [index, attempt] of attempts.entries()) {
    const { slot, node, ending, toMs } = attempt;
    const lost = lostBy(attempt);
    // A container that restarts in place loses work while its pod goes on.
    for (const { atMs, code } of lost) if (atMs < toMs) count(atMs, node, code);
    const next = attempts[index + 1];
    // In a Job with no indexes, the next pod of a slot may be the next piece of work.
    if (next?.slot === slot && !ending?.succeeded) count(next.fromMs, node, lost.at(-1)?.code);
  }
  return [...merged.values()];
}

/** A gang's ranks stop one after the other. What the later ones add is the same loss, and the first one's node's. */
function lossesOf(ledger: Ledger): Loss[] {
  const losses: Loss[] = [];
  let last: LostWork | undefined;
  for (const lost of ledger.lostWork) {
    const { atMs, node, ms, code, slot } = lost;
    if (!ms) continue;
    const follows = ledger.gang && last?.code === code && last.slot !== slot && atMs - ms <= last.atMs + SKEW_MS_MAX;
    const earlier = follows ? losses.pop() : undefined;
    losses.push([
      secondsAt(ledger, atMs),
      earlier ? earlier[1] : (node ?? null),
      ms / 1000 + (earlier?.[2] ?? 0),
      code,
    ]);
    last = lost;
  }
  return losses;
}

const devicesOf = (ledger: Ledger): DeviceUse[] =>
  ledger.accelerators.map(({ fromMs, toMs, node, amount, use, resource, model, lostTo }) =>
    trimmed<DeviceUse>([secondsAt(ledger, fromMs), endAt(ledger, toMs), node, amount, use, resource, model, lostTo]),
  );

function gpuOf({ accelerators, drawnToMs, state }: Ledger): Summary["gpu"] {
  if (!accelerators.length) return undefined;
  const gpu = { runningSeconds: 0, idleSeconds: 0, runningNow: 0, idleNow: 0 };
  for (const { use, amount, fromMs, toMs } of accelerators) {
    if (use === "unknown") continue;
    gpu[`${use}Seconds`] += (amount * (toMs - fromMs)) / 1000;
    if (state !== "ended" && toMs >= drawnToMs) gpu[`${use}Now`] += amount;
  }
  return gpu;
}

const stallsOf = (ledger: Ledger): Stalled[] =>
  ledger.stalls.map(({ fromMs, toMs, surfacedAtMs }) => {
    const stalled: Stalled = [secondsAt(ledger, fromMs), toMs === undefined ? null : secondsAt(ledger, toMs)];
    return surfacedAtMs === undefined ? stalled : [stalled[0], stalled[1], secondsAt(ledger, surfacedAtMs)];
  });

/** A queue that takes workloads of any kind by a label is named within their namespace. */
const hasLocalQueue = ({ admission, labels }: Ledger): boolean =>
  admission !== undefined || KINDS.some(({ queues }) => queues && Object.hasOwn(labels, queues.label));

export const labelsOf = ({ namespaceLabels, ownerLabels, labels }: Ledger): Record<string, string> =>
  namespaceLabels || ownerLabels ? { ...namespaceLabels, ...ownerLabels, ...labels } : labels;

/** Finds the work that one attempt lost. A StatefulSet gives a pod's name to its successor. */
export function lostWorkBy({ lostWork }: Ledger): (attempt: Attempt) => LostWork[] {
  const byPod = Map.groupBy(lostWork, ({ pod }) => pod);
  return ({ pod, fromMs, toMs }) => byPod.get(pod)?.filter(({ atMs }) => fromMs < atMs && atMs <= toMs) ?? [];
}

export function summaryOf(ledger: Ledger): Summary {
  const { outcome } = ledger;
  const isOpen = ledger.state !== "ended";
  const labels = labelsOf(ledger);
  const deadlines = deadlinesOf(ledger);
  const isQueueLocal = ledger.queue !== undefined && hasLocalQueue(ledger);
  return {
    cluster: ledger.cluster,
    uid: ledger.uid,
    apiVersion: ledger.apiVersion,
    kind: ledger.kind,
    namespace: ledger.namespace,
    name: ledger.name,
    owner: ledger.owner,
    queue: ledger.queue,
    clusterQueue: isQueueLocal ? ledger.clusterQueue : ledger.queue,
    isQueueLocal: isQueueLocal || undefined,
    labels: Object.keys(labels).length ? labels : undefined,
    createdAtMs: ledger.createdAtMs,
    endedAtMs: ledger.endedAtMs,
    drawnToMs: ledger.drawnToMs,
    state: ledger.state,
    reason: ledger.reason,
    outcome: outcome && { result: outcome.result, reason: outcome.reason, killedBy: outcome.killedBy },
    spans: spansOf(ledger),
    attempts: unlessEmpty(attemptsOf(ledger)),
    retries: unlessEmpty(retriesOf(ledger)),
    losses: unlessEmpty(lossesOf(ledger)),
    devices: unlessEmpty(devicesOf(ledger)),
    gpu: gpuOf(ledger),
    stall: isOpen ? ledger.stalls.find(({ toMs }) => toMs === undefined) : undefined,
    stuck: ledger.stuck,
    stalls: unlessEmpty(stallsOf(ledger)),
    graceSeconds: ledger.declared.graceSeconds,
    deadlines: unlessEmpty(deadlines),
    deadline: isOpen ? firstToExpire(deadlines) : undefined,
    kill: killOf(ledger),
    missedRuns: ledger.findings.find(({ code }) => code === "missed-runs")?.count,
    findings: [...new Set(ledger.findings.map(({ code }) => code))],
  };
}

/** Under each workload's own policy, less those that did not exist yet. */
export function* summariesOf(workloads: Iterable<WorkloadFacts>, atMs: number): Generator<Summary> {
  for (const facts of workloads) {
    const ledger = ledgerOf(facts, atMs);
    if (ledger) yield summaryOf(ledger);
  }
}

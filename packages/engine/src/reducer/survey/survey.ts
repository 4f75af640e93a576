import type { Demand } from "../../context/demand.ts";
import { standingOf } from "../../context/node-fit.ts";
import { getOrAdd } from "../../model/collections.ts";
import type { OwnerFacts } from "../../model/facts.ts";
import type { Period } from "../../model/ledger.ts";
import { HOLDERS_MAX } from "../../model/limits.ts";
import type { Holder, Room, Survey } from "../../model/neighbours.ts";
import { overlapMs } from "../../model/spans.ts";
import { bisect, earliest, joinPeriods } from "../../model/time.ts";
import { workloadOf } from "../pod-allocation.ts";
import { type ClusterState, HOUR_MS, hourOf } from "../state.ts";
import { cacheOf } from "./cache.ts";
import { nodeSpellsOf } from "./candidates.ts";
import { hourFor, largestFirst, type Obstruction } from "./hour.ts";
import { addRooms, withinLimit } from "./rooms.ts";

/** The workload that waits. */
export interface Waiter {
  createdAtMs: number;
  /** The UIDs of its objects. */
  own: Set<string>;
  /** What was found for it before the cluster's past was pruned. */
  remembered: Survey[];
}

/** An hour in which nothing changed went as the one before it ended. */
function hoursOf({ eventfulHours }: ClusterState, { fromMs, toMs }: Period): number[] {
  const first = hourOf(fromMs);
  const last = hourOf(toMs - 1);
  const later = last > first ? [...eventfulHours].filter((hour) => hour > first && hour <= last) : [];
  return [first, ...later.sort((a, b) => a - b)];
}

function dueAtMsOf(cluster: ClusterState, uid: string): number | undefined {
  const deadlines = (cluster.objects.get(uid) as OwnerFacts | undefined)?.history.at(-1)?.snapshot.deadlines ?? [];
  return earliest(
    deadlines.map(({ startMs, limitSeconds, usedSeconds = 0, partial, unchecked }) =>
      startMs === undefined || partial || unchecked ? undefined : startMs + (limitSeconds - usedSeconds) * 1000,
    ),
  );
}

/** An earlier hour's list does not know of an end that came after it. */
function holderOf(cluster: ClusterState, obstruction: Obstruction, keptFromMs: number): Holder {
  const allocation = cluster.allocations.get(obstruction.uid) ?? obstruction.allocation;
  const { uid, namespace, name, node, driver } = allocation;
  const workload = workloadOf(cluster, allocation);
  const dueAtMs = workload && allocation.toMs === undefined ? dueAtMsOf(cluster, workload.uid) : undefined;
  const fromMs = Math.max(obstruction.fromMs, keptFromMs);
  const toMs = obstruction.toMs === Infinity ? allocation.toMs : obstruction.toMs;
  return { uid, namespace, name, node, driver, amount: obstruction.amount, workload, fromMs, toMs, dueAtMs };
}

/** A holder has several entries only if its node was closed to the pod in between. Later news replaces earlier. */
function addHolder(holders: Map<string, Holder[]>, holder: Holder): void {
  const known = getOrAdd(holders, holder.uid, () => []);
  const touched = known.findIndex(
    ({ fromMs, toMs = Infinity }) => fromMs <= (holder.toMs ?? Infinity) && holder.fromMs <= toMs,
  );
  if (touched < 0) known.push(holder);
  else known[touched] = { ...holder, fromMs: Math.min(holder.fromMs, known[touched]?.fromMs ?? Infinity) };
}

/** When a node first matched and was large enough, be it closed. */
function suitableAtMsOf(cluster: ClusterState, { key, pod }: Demand, fromMs: number): number | undefined {
  if (!pod) return undefined;
  const periods = cacheOf(cluster).ofContext(
    key,
    () =>
      joinPeriods(
        nodeSpellsOf(cluster).filter(({ name, snapshot }) => !/unmatched|small/.test(standingOf(pod, name, snapshot))),
      ),
    (joined) => joined.length,
  );
  const first = periods[bisect(periods, ({ toMs }) => toMs > fromMs)];
  return first && Math.max(first.fromMs, fromMs);
}

/** The part of a wait that lies before what the cluster has kept, as it was found then. */
function recalled(earlier: Survey[], wait: Period): Omit<Survey, "key" | "fromMs"> {
  const rooms: Room[] = [];
  const holders = earlier
    .flatMap((survey) => survey.holders)
    .filter(({ fromMs, toMs = Infinity }) => overlapMs({ fromMs, toMs }, wait))
    .map((holder) => ({ ...holder, toMs: Math.min(holder.toMs ?? Infinity, wait.toMs) }));
  for (const room of earlier.flatMap((survey) => survey.rooms)) if (room.fromMs < wait.toMs) rooms.push(room);
  return {
    nodes: Math.max(0, ...earlier.map(({ nodes }) => nodes)),
    matching: Math.max(0, ...earlier.map(({ matching }) => matching)),
    suitableAtMs: earliest(earlier.map(({ suitableAtMs }) => suitableAtMs)),
    hasMoreHolders: earlier.some(({ hasMoreHolders }) => hasMoreHolders) || undefined,
    holdsItself: earlier.some(({ holdsItself }) => holdsItself) || undefined,
    rooms,
    holders,
  };
}

/** How the cluster stood during a wait. Its cost follows its own size, and not the cluster's. */
export function surveyOf(cluster: ClusterState, demand: Demand, wait: Period, waiter: Waiter): Survey {
  const { key, resource } = demand;
  const pruned = { fromMs: wait.fromMs, toMs: Math.min(wait.toMs, cluster.prunedBeforeMs) };
  const earlier = waiter.remembered.filter(
    (other) => other.key === key && overlapMs({ fromMs: other.fromMs, toMs: other.toMs ?? Infinity }, pruned),
  );
  const survey: Survey = {
    key,
    resource,
    fromMs: wait.fromMs,
    toMs: wait.toMs === Infinity ? undefined : wait.toMs,
    ...recalled(earlier, pruned),
  };
  const kept = { fromMs: earlier.length ? pruned.toMs : wait.fromMs, toMs: wait.toMs };
  const holders = Map.groupBy(survey.holders, ({ uid }) => uid);

  for (const hour of kept.fromMs < kept.toMs ? hoursOf(cluster, kept) : []) {
    const { nodes, matching, runs, obstructions } = hourFor(cluster, demand, hour);
    const period = { fromMs: Math.max(kept.fromMs, hour * HOUR_MS), toMs: Math.min(kept.toMs, (hour + 1) * HOUR_MS) };
    survey.nodes = Math.max(survey.nodes, nodes);
    survey.matching = Math.max(survey.matching, matching);
    addRooms(survey.rooms, runs, period);
    let found = 0;
    for (const obstruction of obstructions) {
      if (!overlapMs(obstruction, period)) continue;
      const { uid, workload } = obstruction.allocation;
      if (waiter.own.has(uid) || waiter.own.has(workload?.uid ?? "")) survey.holdsItself = true;
      else if (found++ > HOLDERS_MAX) break;
      else addHolder(holders, holderOf(cluster, obstruction, kept.fromMs));
    }
  }
  if (holders.size > HOLDERS_MAX) survey.hasMoreHolders = true;
  survey.holders = [...holders.values()].flat().sort(largestFirst).slice(0, HOLDERS_MAX);
  survey.rooms = withinLimit(survey.rooms);
  survey.suitableAtMs ??= suitableAtMsOf(
    cluster,
    demand,
    Math.max(waiter.createdAtMs, earlier.length ? pruned.toMs : 0),
  );
  return survey;
}

import { ofKind } from "../../context/adapter.ts";
import { deviceClaim, deviceResource } from "../../context/claims.ts";
import { type Demand, demandFor, demandsOf, quotaResourceOf } from "../../context/demand.ts";
import { WAITS_SURVEYED_MAX } from "../../context/limits.ts";
import { refusalIn } from "../../context/messages/refusal.ts";
import { objectionsOf, rejectionIn } from "../../context/messages/scheduler.ts";
import { queueWaitsIn } from "../../context/queue-waits.ts";
import { compareText, getOrAdd } from "../../model/collections.ts";
import { eventsOf, type ObjectFacts, type OwnerFacts, type PodFacts } from "../../model/facts.ts";
import type { Period } from "../../model/ledger.ts";
import type { ContextFacts } from "../../model/neighbours.ts";
import { ascending, earliest, firstFrom, joinPeriods } from "../../model/time.ts";

type Note = (demand: Demand, period: Period) => void;

/** The scheduler's distinct words about a pod. */
function rejectionsOf(pod: PodFacts): (string | undefined)[] {
  const words: (string | undefined)[] = [];
  for (const { snapshot, message } of pod.history) if (snapshot.unplaced && message) words.push(message);
  for (const { signal, message } of eventsOf(pod)) if (signal.did === "reject") words.push(message);
  return words.every((said) => said === words[0]) ? words.slice(0, 1) : [...new Set(words)];
}

function notePod(
  pod: PodFacts,
  claims: Map<string, ContextFacts<{ asked: object }>>,
  endedAtMs: number | undefined,
  note: Note,
): void {
  const words = rejectionsOf(pod);
  const placement = pod.head?.placement;
  if (!words.length || !placement) return;
  const placedAtMs = pod.history.find(({ snapshot }) => snapshot.node !== undefined)?.snapshot.scheduledAtMs;
  const wait = {
    fromMs: pod.createdAtMs ?? 0,
    toMs: earliest([placedAtMs, pod.deletedAtMs, pod.gone?.atMs, endedAtMs]) ?? Infinity,
  };
  for (const message of words) {
    const rejection = rejectionIn(message);
    for (const demand of demandsOf(placement, rejection)) note(demand, wait);
    if (!objectionsOf(rejection, "device").length) continue;
    for (const name of placement.deviceClaims ?? []) {
      for (const deviceClass in claims.get(name)?.history[0]?.snapshot.asked)
        note(demandFor(deviceResource(deviceClass)), wait);
    }
  }
}

export const quotasNamedBy = (owner: ObjectFacts) =>
  eventsOf(owner).flatMap(({ signal, message, timesMs }) => {
    const refusal = signal.did === "fail-to-create" ? refusalIn(message) : undefined;
    return refusal?.by === "quota" ? { ...refusal, timesMs } : [];
  });

/** What a workload's objects were refused for, and when. Each demand has ascending, disjoint periods. */
export function waitsOf(objects: ObjectFacts[], context: ContextFacts[]): { demand: Demand; periods: Period[] }[] {
  const waits = new Map<string, { demand: Demand; periods: Period[] }>();
  const note: Note = (demand, period) => {
    if (period.toMs > period.fromMs) getOrAdd(waits, demand.key, () => ({ demand, periods: [] })).periods.push(period);
  };
  const root = objects[0] as OwnerFacts;
  const endedAtMs = root.history.at(-1)?.snapshot.outcome?.atMs ?? root.deletedAtMs ?? root.gone?.atMs;
  const claims = new Map(ofKind(deviceClaim, context).map((claim) => [claim.name, claim]));
  let podsMadeMs: number[] | undefined;
  for (const object of objects) {
    if (object.kind === "Pod") notePod(object as PodFacts, claims, endedAtMs, note);
    else {
      for (const { resource, timesMs } of quotasNamedBy(object)) {
        podsMadeMs ??= ascending(objects.map(({ kind, createdAtMs }) => (kind === "Pod" ? createdAtMs : undefined)));
        const toMs = firstFrom(podsMadeMs, (timesMs.at(-1) ?? 0) + 1) ?? endedAtMs ?? Infinity;
        note(demandFor(quotaResourceOf(resource), object.namespace), { fromMs: timesMs[0] ?? 0, toMs });
      }
    }
  }
  for (const { demand, fromMs, toMs } of queueWaitsIn(context))
    note(demand, { fromMs, toMs: Math.min(toMs, endedAtMs ?? Infinity) });

  return [...waits.values()]
    .sort((a, b) => compareText(a.demand.key, b.demand.key))
    .map(({ demand, periods }) => {
      const joined = joinPeriods(periods);
      const hull = { fromMs: joined[0]?.fromMs ?? 0, toMs: joined.at(-1)?.toMs ?? 0 };
      return { demand, periods: joined.length > WAITS_SURVEYED_MAX ? [hull] : joined };
    });
}

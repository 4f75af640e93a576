import { type Fold, isStanding, type LogRecord } from "@jobclock/engine";
import { BATCH_RECORDS_MAX, type Expired } from "@jobclock/log";
import { Coverage } from "../extract/coverage.ts";
import { Needs } from "../extract/needs.ts";
import { subjectOf } from "../extract/subject.ts";
import type { SqliteStore } from "../sqlite/sqlite-store.ts";

/**
 * Adds what a future workload may need: the context that still exists, and the pods that still hold resources.
 * Returns the pods that only Events have told of so far.
 */
function addUnattached(fold: Fold, needs: Needs): Set<string> {
  const awaited = new Set<string>();
  for (const { cluster, object, allocation, context } of fold.save()) {
    if (context && isStanding(context)) needs.addContext(cluster, context.uid);
    if (allocation && allocation.toMs === undefined) needs.addContext(cluster, allocation.uid);
    if (!object || object.gone) continue;
    if (object.history.length > 0) needs.addLastState(cluster, object.uid);
    else if (object.kind === "Pod") awaited.add(`${cluster}/${object.uid}`);
  }
  return awaited;
}

async function* carry(expired: Expired, needs: Needs, stays: (key: string) => boolean): AsyncGenerator<LogRecord[]> {
  const coverage = new Coverage();
  const carried: LogRecord[] = [];
  for await (const { records } of expired.read()) {
    for (const record of records) {
      if (record.type === "TICK" || record.type === "GAP") coverage.add(record);
      else if (stays(`${record.cluster}/${subjectOf(record)}`) || needs.takes(record)) carried.push(record);
    }
    while (carried.length >= BATCH_RECORDS_MAX) yield carried.splice(0, BATCH_RECORDS_MAX);
  }
  const fromMs = Math.min(needs.fromMs, expired.beforeMs);
  const rest = [...carried, ...needs.lastStates(), ...coverage.records(fromMs)];
  while (rest.length > 0) yield rest.splice(0, BATCH_RECORDS_MAX);
}

/**
 * The history and the log lose the same workloads: those that are finished and have no record that stays.
 * The expired records of all others are carried forward, so no workload is ever left with half of its past.
 */
export async function expire(
  expired: Expired,
  folded: Pick<SqliteStore, "workloads"> & { fold: Fold; history: SqliteStore; factsOf: Fold["factsOf"] },
): Promise<void> {
  const { fold, history } = folded;
  const { beforeMs, beforeEra } = expired;
  const needs = new Needs();
  const preemptors = [];
  for (const facts of folded.workloads({ untilMs: beforeMs, sinceEra: beforeEra }))
    for (const { cluster, uid } of needs.addWithPreemptors(facts, (id) => folded.factsOf(id)))
      preemptors.push({ cluster, uid });
  const awaited = addUnattached(fold, needs);
  for (const id of preemptors) history.touch(id, beforeEra);
  await expired.replaceWith(carry(expired, needs, (key) => awaited.has(key) || history.mayHave(key, beforeEra)));
  history.removeUntouchedSince(beforeEra);
  fold.pruneCoverage(Math.min(needs.fromMs, beforeMs));
}

import {
  Fold,
  type GapRecord,
  isSameJson,
  type LogRecord,
  ledgerOf,
  newestIn,
  type Period,
  type TickRecord,
  UserError,
  type WorkloadFacts,
  type WorkloadId,
} from "@jobclock/engine";
import type { ReadOptions } from "@jobclock/log";
import { END_OF_TIME_MS, EXPORT_MARGIN_MS } from "../limits.ts";
import type { Selection } from "../projector/selection.ts";
import { Coverage } from "./coverage.ts";
import { Needs } from "./needs.ts";

/** Records, and the workloads that they fold into. */
export interface ExportSource {
  workloads(selection: Selection): Iterable<WorkloadFacts>;
  factsOf(id: WorkloadId): WorkloadFacts | undefined;
  read(hints: Pick<ReadOptions, "cluster" | "during">): AsyncIterable<{ records: LogRecord[] }>;
}

export interface Exported {
  chosen: WorkloadFacts[];
  /** The workloads that the chosen ones were preempted for, whose records are included. */
  preemptors: WorkloadFacts[];
  records: LogRecord[];
}

const PLACES_SHOWN_MAX = 5;

export const nameOf = ({ objects: [root] }: WorkloadFacts): string => `${root?.namespace}/${root?.name}`;

/** All runs under one name go together. Namesakes elsewhere may be another team's. */
function choose(source: ExportSource, selection: Selection): WorkloadFacts[] {
  const chosen = [...source.workloads(selection)];
  const places = [...new Set(chosen.map((facts) => `${nameOf(facts)} in cluster ${facts.cluster}`))];
  if (places.length === 1) return chosen;
  if (places.length === 0) throw new UserError(`no workload "${selection.workload}" was found`);
  const shown = `${places.slice(0, PLACES_SHOWN_MAX).join(", ")}${places.length > PLACES_SHOWN_MAX ? ", …" : ""}`;
  throw new UserError(`"${selection.workload}" can mean ${shown}: choose with --namespace or --cluster`);
}

/** A gap can be about another team's namespace or objects, and then names them. */
function coverageOf(workloads: WorkloadFacts[]): (record: TickRecord | GapRecord) => LogRecord[] {
  const objects = workloads.flatMap((facts) => facts.objects);
  const namespaces = new Set(objects.map(({ namespace }) => namespace));
  const own = new Set(objects.map(({ uid }) => uid));
  return (record) => {
    if (record.type === "TICK") return [record];
    const uids = record.uids?.filter((uid) => own.has(uid));
    const isOurs = (record.namespace === undefined || namespaces.has(record.namespace)) && uids?.length !== 0;
    return isOurs ? [{ ...record, uids }] : [];
  };
}

async function gather(source: ExportSource, chosen: WorkloadFacts[], during?: Period): Promise<Exported> {
  const cluster = chosen[0]?.cluster;
  const needs = new Needs();
  const preemptors = chosen.flatMap((facts) => needs.addWithPreemptors(facts, (id) => source.factsOf(id)));
  const coverage = new Coverage();
  const taken: LogRecord[] = [];
  for await (const { records } of source.read({ cluster, during })) {
    for (const record of records) {
      if (record.cluster !== cluster) continue;
      if (record.type === "TICK" || record.type === "GAP") coverage.add(record);
      else if (needs.takes(record)) taken.push(record);
    }
  }
  const covering = [...coverage.records(needs.fromMs)].flatMap(coverageOf([...chosen, ...preemptors]));
  return { chosen, preemptors, records: [...needs.lastStates(), ...taken, ...covering] };
}

/** When the records of workloads that have ended were most likely received. Undefined if one is open. */
function periodOf(workloads: WorkloadFacts[]): Period | undefined {
  const period = { fromMs: Infinity, toMs: 0 };
  for (const facts of workloads) {
    const ledger = ledgerOf(facts, END_OF_TIME_MS);
    if (ledger?.endedAtMs === undefined) return undefined;
    period.fromMs = Math.min(period.fromMs, ledger.createdAtMs - EXPORT_MARGIN_MS);
    period.toMs = Math.max(period.toMs, (newestIn(facts.objects) ?? ledger.endedAtMs) + EXPORT_MARGIN_MS);
  }
  return period;
}

function givesTheSameLedgers({ chosen, preemptors, records }: Exported): boolean {
  const fold = new Fold();
  for (const record of records) fold.apply(record);
  const isSame = (facts: WorkloadFacts) => {
    const exported = fold.factsOf(facts);
    return exported && isSameJson(ledgerOf(exported, END_OF_TIME_MS), ledgerOf(facts, END_OF_TIME_MS));
  };
  return chosen.every(isSame) && preemptors.every((facts) => fold.factsOf(facts));
}

/** The records that one workload's ledger depends on. All others are read only if those of its own time are not enough. */
export async function exportRecords(source: ExportSource, selection: Selection): Promise<Exported> {
  const chosen = choose(source, selection);
  const during = periodOf(chosen);
  const nearby = during && (await gather(source, chosen, during));
  return nearby && givesTheSameLedgers(nearby) ? nearby : gather(source, chosen);
}

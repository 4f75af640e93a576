import {
  asHolder,
  contextAdapterOf,
  contextUidOf,
  getOrAdd,
  isPod,
  type ObjectRecord,
  type Period,
  type Pod,
  type Reference,
  requestsOf,
  type WorkloadFacts,
} from "@jobclock/engine";

interface Wanted {
  /** Its versions from this instant on are needed, and the one that stood then. */
  fromMs: number;
  /** It is needed as it is, and not only for what it holds. */
  isWhole?: boolean;
  workload?: Reference | undefined;
}

const isEnd = ({ type }: ObjectRecord): boolean => type === "DELETED" || type === "VANISHED";
const versionOf = (record: ObjectRecord | undefined): number => Number(record?.object.metadata.resourceVersion);

/** A pod's last record has the whole of its hold, unless it is that of a relist which missed the pod. */
function latestOfPod(known: ObjectRecord[], record: ObjectRecord): ObjectRecord[] {
  if (record.type === "VANISHED") return [...known.slice(0, 1), record];
  return versionOf(record) < versionOf(known[0]) ? known : [record];
}

function standingFrom(fromMs: number, known: ObjectRecord[], record: ObjectRecord): ObjectRecord[] {
  if ((record.atMs ?? 0) >= fromMs || isEnd(record)) return [...known, record];
  if (versionOf(record) < versionOf(known[0])) return known;
  return [record, ...known.filter((other) => (other.atMs ?? 0) >= fromMs || isEnd(other))];
}

/** Picks, from one cluster's records, those of the context and the holders that some workloads refer to. */
export class ContextNeeds {
  readonly #wanted = new Map<string, Wanted>();
  /** Waits in which every node counts. Where not all holders were named, so does each holder of `resource`. */
  readonly #surveyed: (Period & { resource?: string | undefined })[] = [];
  #surveyedFromMs = Infinity;
  readonly #kept = new Map<string, ObjectRecord[]>();

  addReferencesOf({ objects: [root], neighbours = {} }: WorkloadFacts): void {
    const { context = [], hosts = [], surveys = [], preemptors = [] } = neighbours;
    const fromMs = root?.createdAtMs ?? 0;
    for (const { uid } of [...context, ...hosts]) this.add(uid, { fromMs, isWhole: true });
    for (const { uid } of preemptors) this.add(uid, { fromMs });
    for (const { nodes, holders, hasMoreHolders, resource, toMs = Infinity } of surveys) {
      for (const { uid, workload } of holders) this.add(uid.replace(/#\d+$/, ""), { fromMs, workload });
      if (!nodes && !hasMoreHolders) continue;
      this.#surveyed.push({ fromMs, toMs, resource: hasMoreHolders ? resource : undefined });
      this.#surveyedFromMs = Math.min(this.#surveyedFromMs, fromMs);
    }
  }

  add(uid: string, wanted: Wanted): void {
    const known = getOrAdd(this.#wanted, uid, () => ({ ...wanted }));
    known.fromMs = Math.min(known.fromMs, wanted.fromMs);
    known.isWhole ||= wanted.isWhole;
    known.workload ??= wanted.workload;
  }

  offer(record: ObjectRecord): void {
    const { object } = record;
    const adapter = contextAdapterOf(object);
    if (!adapter && !isPod(object)) return;
    const uid = contextUidOf(object);
    const wanted = this.#wanted.get(uid);
    const known = this.#kept.get(uid);
    const isSurveyed = adapter ? adapter.isSurveyed : this.#holdsSurveyed(record);
    if (!wanted && !known && !isSurveyed) return;
    const fromMs = Math.min(wanted?.fromMs ?? Infinity, isSurveyed ? this.#surveyedFromMs : Infinity);
    const kept = adapter ? standingFrom(fromMs, known ?? [], record) : latestOfPod(known ?? [], record);
    if (wanted || !isEnd(record) || this.#wasSurveyed(kept)) this.#kept.set(uid, kept);
    else this.#kept.delete(uid);
  }

  records(): ObjectRecord[] {
    return [...this.#kept].flatMap(([uid, kept]) => {
      const wanted = this.#wanted.get(uid);
      if (!wanted && !this.#wasSurveyed(kept)) return [];
      return kept.map((record) => {
        const isHolder = isPod(record.object) || (contextAdapterOf(record.object)?.holds && !wanted?.isWhole);
        return isHolder ? asHolder(record, wanted?.workload) : record;
      });
    });
  }

  #holdsSurveyed({ object }: ObjectRecord): boolean {
    if (!this.#surveyed.length) return false;
    const requests = requestsOf((object as Pod).spec ?? {});
    return this.#surveyed.some(({ resource }) => resource !== undefined && requests?.[resource] !== undefined);
  }

  #wasSurveyed(records: ObjectRecord[]): boolean {
    const createdAtMs = Date.parse(records[0]?.object.metadata.creationTimestamp ?? "") || 0;
    const endedAtMs = records.find(isEnd)?.atMs ?? Infinity;
    return this.#surveyed.some(({ fromMs, toMs }) => createdAtMs < toMs && endedAtMs >= fromMs);
  }
}

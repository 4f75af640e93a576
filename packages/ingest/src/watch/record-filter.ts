import {
  acceleratorsOf,
  adapterOf,
  type Event,
  getOrAdd,
  groupKindOf,
  type Identity,
  isPod,
  isWorthKeeping,
  type KubeObject,
  type ObjectRecord,
  type Pod,
  signalOf,
} from "@jobclock/engine";
import { ChangeFilter } from "./change-filter.ts";
import { PendingEvents } from "./pending-events.ts";

/** Most objects of such a kind, StatefulSet, are services. */
const isOptIn = (typed: { apiVersion?: string; kind: string }): boolean => Boolean(adapterOf(typed)?.runOnce);

/** Decides which of a cluster's records are stored, and knows which stored objects still exist. */
export class RecordFilter {
  readonly #changes = new ChangeFilter();
  readonly #present = new Map<string, Map<string, Identity>>();
  /** The kinds that stored objects name as their owners, and stored Events as their subjects. */
  readonly #namedKinds = new Set<string>();
  readonly pendingEvents = new PendingEvents();
  /** Where a StatefulSet has turned out to be batch work. Pods that came before it were passed over. */
  readonly namespacesToRevisit = new Set<string>();

  constructor(present: Iterable<Identity> = []) {
    for (const identity of present) this.presentOf(groupKindOf(identity)).set(identity.uid, identity);
  }

  /** By UID. Events are not followed, since their deletion changes no ledger. */
  presentOf(groupKind: string): Map<string, Identity> {
    return getOrAdd(this.#present, groupKind, () => new Map());
  }

  /** Whether the log has an object of this kind, or is waiting for one. */
  isInUse(groupKind: string): boolean {
    return this.presentOf(groupKind).size > 0 || this.#namedKinds.has(groupKind);
  }

  /** What to store now: perhaps this record, and perhaps Events that were waiting for it. */
  select(record: ObjectRecord, versionBefore?: string): ObjectRecord[] {
    const { object, type } = record;
    if (object.kind === "Event") return type === "DELETED" ? [] : this.#selectEvent(record, versionBefore);
    const { apiVersion, kind } = object;
    const { namespace = "", name, uid = "" } = object.metadata;
    const present = this.presentOf(groupKindOf(object));
    // What was stored once is followed to its end, also a pod that is orphaned.
    const isPresent = present.has(uid);
    if (!isPresent && !this.#isWanted(object)) return [];

    if (type === "DELETED" || type === "VANISHED") present.delete(uid);
    else if (!isPresent) {
      present.set(uid, { apiVersion, kind, namespace, name, uid });
      for (const owner of object.metadata.ownerReferences ?? []) this.#namedKinds.add(groupKindOf(owner));
      if (isOptIn(object)) this.namespacesToRevisit.add(namespace);
    }
    if (!this.#changes.isNews(record)) return [];
    // Events can also come after a deletion.
    const comesOrGoes = !(isPresent && type === "MODIFIED") && (isPod(object) || isOptIn(object));
    return comesOrGoes ? [record, ...this.#admit(namespace, kind, name)] : [record];
  }

  #isWanted(object: KubeObject): boolean {
    const owners = object.metadata.ownerReferences ?? [];
    if (isOptIn(object)) {
      return owners.some(adapterOf) || Boolean(adapterOf(object)?.isWorkload?.({ head: object.metadata, history: [] }));
    }
    const service = owners.find((owner) => isOptIn(owner) && !this.presentOf(groupKindOf(owner)).has(owner.uid));
    return service && isPod(object) ? Boolean(acceleratorsOf((object as Pod).spec ?? {})) : isWorthKeeping(object);
  }

  #selectEvent(record: ObjectRecord, versionBefore?: string): ObjectRecord[] {
    if (!isWorthKeeping(record.object)) return [];
    const event = record.object as Event;
    const { apiVersion, kind = "", name = "", uid = "", namespace = "" } = event.involvedObject ?? {};
    const about = { apiVersion, kind };
    const isInDoubt = (isPod(about) || isOptIn(about)) && !this.presentOf(groupKindOf(about)).has(uid);
    if (isInDoubt && this.pendingEvents.detains(`${namespace}/${kind}/${name}`, record, versionBefore)) return [];
    this.#namedKinds.add(groupKindOf(about));

    // "Created pod: train-x7k2p" may be the only sign that a pod which is gone was a workload's.
    const signal = signalOf(event);
    const child = signal && "child" in signal ? signal.child : undefined;
    return child?.kind === "Pod" ? [record, ...this.#admit(namespace, "Pod", child.name)] : [record];
  }

  #admit(namespace: string, kind: string, name: string): ObjectRecord[] {
    return this.pendingEvents.admit(`${namespace}/${kind}/${name}`).flatMap((event) => this.#selectEvent(event));
  }
}

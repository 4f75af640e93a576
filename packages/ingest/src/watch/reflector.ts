import type { GapRecord, KubeObject, ObjectRecord } from "@jobclock/engine";
import { type ApiClient, ApiError, hasCode, type Page, pathOf, type Resource, type WatchEvent } from "@jobclock/kube";
import { slim } from "../redact/slim.ts";
import type { ApiHeartbeat } from "./api-heartbeat.ts";
import { backdated } from "./late.ts";
import type { Pace } from "./limits.ts";
import type { Outbox } from "./outbox.ts";
import type { RecordFilter } from "./record-filter.ts";
import type { Place } from "./resume.ts";
import { EVENTS, type Kind, NODES, PODS } from "./watched-kinds.ts";

export interface Subject {
  kind: Kind;
  namespace: string | undefined;
  filter: RecordFilter;
}

export interface Surroundings {
  api: ApiClient;
  cluster: string;
  outbox: Outbox;
  heartbeat: ApiHeartbeat;
  pace: Pace;
}

/** The items of a list do not say what they are. */
export function listed(cluster: string, atMs: number, { apiVersion }: Resource, { kind }: Kind, items: KubeObject[]) {
  const objects = items.flatMap((item) => slim({ ...item, apiVersion, kind }) ?? []);
  return objects.map((object): ObjectRecord => ({ type: "LISTED", cluster, atMs, object }));
}

/** Turns lists and watches of one kind, in one namespace or all, into records. Its caller deals with failures. */
export class Reflector {
  readonly #subject: Subject;
  readonly #around: Surroundings;
  /** Moves only together with the records that it covers. */
  readonly place: Place;
  readonly groupKind: string;
  /** A ledger stands without these kinds, so their watches hold back no tick and log no gap. */
  readonly isAside: boolean;
  #isOpen = false;
  #heardAtMs = 0;
  /** While we catch up: changes up to this version were made when we were not listening. */
  #backlogTo: number | undefined;

  constructor(subject: Subject, around: Surroundings, place: Place) {
    this.#subject = subject;
    this.#around = around;
    this.place = place;
    this.groupKind = `${subject.kind.group}/${subject.kind.kind}`;
    this.isAside = subject.kind === EVENTS || subject.kind === NODES;
  }

  /** A server sends its backlog at once, so a short silence ends it. */
  isCurrent(nowMs: number): boolean {
    return this.#isOpen && (this.#backlogTo === undefined || nowMs - this.#heardAtMs > this.#around.pace.lateMs);
  }

  lose(): void {
    this.#isOpen = false;
  }

  gapUpTo(atMs: number, reason: string): GapRecord[] {
    const [{ cluster }, { namespace }, fromMs] = [this.#around, this.#subject, this.place.confirmedAtMs];
    if (this.isAside || fromMs >= atMs) return [];
    return [{ type: "GAP", cluster, fromMs, atMs, reason, groupKind: this.groupKind, namespace }];
  }

  /** `gapReason` is absent where nothing was vouched for. Events up to `loggedVersion` are in the log already. */
  async list(resource: Resource, signal: AbortSignal, gapReason?: string, loggedVersion?: string): Promise<void> {
    const [{ api, cluster, outbox }, { kind, namespace, filter }] = [this.#around, this.#subject];
    const missing = new Map(filter.presentOf(this.groupKind));
    const isLogged = ({ metadata }: KubeObject) =>
      kind === EVENTS && Number(metadata.resourceVersion) <= Number(loggedVersion);
    let first: Place | undefined;
    for await (const { metadata, items } of api.list(pathOf(resource, namespace), { signal })) {
      // Every page shows the instant of the first.
      first ??= { version: metadata.resourceVersion, confirmedAtMs: Date.now() };
      const news = items.filter((item) => !isLogged(item));
      for (const record of listed(cluster, first.confirmedAtMs, resource, kind, news)) {
        missing.delete(record.object.metadata.uid ?? "");
        outbox.push(filter.sift(record));
      }
      await outbox.room(signal);
    }
    await this.#revisit(signal);
    if (first) this.settle(first, gapReason, missing.values());
  }

  /** Moves to a new place without having seen the way there. */
  settle(place: Place, gapReason?: string, missing = this.#subject.filter.presentOf(this.groupKind).values()): void {
    const [{ cluster, outbox }, atMs] = [this.#around, place.confirmedAtMs];
    if (gapReason) outbox.push(this.gapUpTo(atMs, gapReason));
    for (const { apiVersion, kind, ...metadata } of missing) {
      outbox.push(
        this.#subject.filter.sift({ type: "VANISHED", cluster, atMs, object: { apiVersion, kind, metadata } }),
      );
    }
    Object.assign(this.place, place);
  }

  /** One connection, until the server ends it as it was asked to. `onHeldUp` is called if the log keeps it waiting. */
  async watch(resource: Resource, signal: AbortSignal, onHeldUp: () => void): Promise<void> {
    const { api, outbox, pace } = this.#around;
    const path = pathOf(resource, this.#subject.namespace);
    if (Date.now() - this.place.confirmedAtMs > pace.lateMs) await this.#measureBacklog(path, signal);

    const timeoutSeconds = Math.round(pace.watchSeconds * (1 + Math.random() / 2));
    const endsAtMs = Date.now() + timeoutSeconds * 1000;
    const timeoutMs = timeoutSeconds * 1000 + pace.watchOverdueMs;
    const query = { resourceVersion: this.place.version, timeoutSeconds };
    for await (const events of api.watch(path, { query, signal, timeoutMs })) {
      signal.throwIfAborted();
      [this.#isOpen, this.#heardAtMs] = [true, Date.now()];
      for (const event of events) this.#take(event, this.#heardAtMs);
      await this.#revisit(signal);
      const timer = setTimeout(onHeldUp, pace.lateMs);
      await outbox.room(signal).finally(() => clearTimeout(timer));
    }

    // A server also hangs up on a reader that is too slow, with changes still unsent.
    const nowMs = Date.now();
    if (nowMs < endsAtMs - pace.lateMs) throw new ApiError(`${api.server} ended a watch early`);
    if (!this.isCurrent(nowMs) || nowMs > endsAtMs + pace.watchOverdueMs) return this.lose();
    [this.place.confirmedAtMs, this.#backlogTo] = [nowMs, undefined];
  }

  /** Fetches the pods that were passed over before their StatefulSet was known to be batch work. */
  async #revisit(signal: AbortSignal): Promise<void> {
    const [{ api, cluster, outbox }, { kind, filter }] = [this.#around, this.#subject];
    const resource = { apiVersion: "v1", plural: PODS.plural };
    for (const namespace of kind.runOnce ? filter.namespacesToRevisit : []) {
      try {
        for await (const { items } of api.list(pathOf(resource, namespace), { signal })) {
          const unseen = items.filter(({ metadata }) => !filter.presentOf("/Pod").has(metadata.uid ?? ""));
          for (const record of listed(cluster, Date.now(), resource, PODS, unseen)) outbox.push(filter.sift(record));
        }
      } catch (error) {
        // The watch of pods reports that.
        if (!hasCode(error, 403)) throw error;
      }
      filter.namespacesToRevisit.delete(namespace);
    }
  }

  async #measureBacklog(path: string, signal: AbortSignal): Promise<void> {
    const { api } = this.#around;
    const newest = Number((await api.get<Page>(path, { query: { limit: 1 }, signal })).metadata?.resourceVersion);
    const ours = Number(this.place.version);
    if (newest < ours) {
      // As after a restore of etcd. A watch from our version would be silent.
      this.place.version = undefined;
      throw new ApiError(`${api.server} is behind the version that the log has`, 410);
    }
    this.#backlogTo = newest > ours ? newest : undefined;
  }

  #take({ type, object: raw }: WatchEvent, nowMs: number): void {
    const [{ cluster, outbox, heartbeat }, { place }] = [this.#around, this];
    const version = raw.metadata.resourceVersion;
    const isLate = Number(version) <= (this.#backlogTo ?? 0) || !heartbeat.isFresh(nowMs);
    const object = type === "BOOKMARK" ? undefined : slim(raw);
    if (object && type !== "BOOKMARK") {
      const received = { type, cluster, atMs: nowMs, object };
      const record = isLate ? backdated(received, raw, place.confirmedAtMs) : received;
      if (record.type === "VANISHED")
        outbox.push(this.gapUpTo(nowMs, "an object was deleted while the watch was away"));
      else place.confirmedAtMs = record.atMs;
      outbox.push(this.#subject.filter.sift(record, place.version));
    } else if (!isLate) place.confirmedAtMs = nowMs;
    place.version = version;
    if (Number(version) >= (this.#backlogTo ?? 0)) this.#backlogTo = undefined;
  }
}

import type { GapRecord, Identity, KubeObject, ObjectRecord } from "@jobclock/engine";
import { ApiError, type Page, pathOf, type Resource, type WatchEvent } from "@jobclock/kube";
import { slimVersion } from "../parse/versions.ts";
import type { AppendQueue } from "./append-queue.ts";
import { backdated, writtenAtMs } from "./late.ts";
import { EVENT_TTL_MS, GAP_UIDS_MAX } from "./limits.ts";
import { listed } from "./listed.ts";
import type { WatchPosition } from "./resume-state.ts";
import { revisitPods } from "./revisit.ts";
import type { Setting } from "./setting.ts";
import { WatchConnection } from "./watch-connection.ts";
import type { WatchTarget } from "./watch-target.ts";
import { EVENTS } from "./watched-kinds.ts";

const uidOf = ({ metadata }: KubeObject): string => metadata.uid ?? "";

/** Turns the lists and watches of one target into records. Its caller deals with failures. */
export class Reflector {
  readonly #target: WatchTarget;
  readonly #setting: Setting;
  readonly #queue: AppendQueue;
  /** Moves only together with the records that it covers. */
  readonly position: WatchPosition;
  /** It has shown that it has every change, and has not been interrupted since. */
  isCaughtUp = false;
  /** Its last connection froze, and no later one has yet shown that it brings changes on time. */
  wasFrozen = false;
  /** While we catch up: changes up to this version were made when we were not listening. */
  #backlogTo = 0;
  /** On the monotonic clock. */
  #versionMovedAtMs: number;

  constructor(target: WatchTarget, setting: Setting, queue: AppendQueue, position: WatchPosition) {
    this.#target = target;
    this.#setting = setting;
    this.#queue = queue;
    this.position = position;
    this.#versionMovedAtMs = setting.api.clock.monotonicMs();
  }

  /** The time since the last proof, as a gap for these objects or for the whole kind. */
  gapUpTo(atMs: number, reason: string, uids?: string[]): GapRecord[] {
    const { kind, groupKind, namespace } = this.#target;
    const fromMs = this.position.confirmedAtMs;
    if (kind.isContext || fromMs >= atMs || uids?.length === 0) return [];
    const gap: GapRecord = { type: "GAP", cluster: this.#setting.cluster, fromMs, atMs, reason, groupKind, namespace };
    return [uids && uids.length <= GAP_UIDS_MAX ? { ...gap, uids } : gap];
  }

  /** `gapReason` is absent where nothing was vouched for. An object no newer than our version has missed nothing. */
  async list(resource: Resource, signal: AbortSignal, gapReason?: string): Promise<void> {
    const { api, cluster } = this.#setting;
    const { kind, groupKind, namespace, filter } = this.#target;
    const missing = new Map(filter.presentOf(groupKind));
    const changed: string[] = [];
    const isNewer = ({ metadata }: KubeObject) => !(Number(metadata.resourceVersion) <= Number(this.position.version));
    // Every page shows the instant of the first, which is no earlier than this.
    const askedAtMs = api.serverClock.nowMs();
    let first: { version: string; atMs: number } | undefined;
    for await (const { metadata, items } of api.list(pathOf(resource, namespace), { signal })) {
      first ??= { version: metadata.resourceVersion, atMs: api.serverClock.nowMs() };
      for (const record of listed(
        cluster,
        first.atMs,
        resource,
        kind,
        kind === EVENTS ? items.filter(isNewer) : items,
      )) {
        const uid = uidOf(record.object);
        missing.delete(uid);
        this.#queue.push(filter.select(record));
        if (isNewer(record.object) && filter.presentOf(groupKind).has(uid)) changed.push(uid);
      }
      await this.#queue.room(signal);
    }
    await this.#revisit(signal);
    if (!first) return;
    if (gapReason) this.#queue.push(this.#gapOfList(first.atMs, gapReason, [...changed, ...missing.keys()]));
    this.#vanish(missing.values(), first.atMs);
    this.#moveTo(first.version);
    this.#confirm(Math.max(askedAtMs, first.atMs - this.#setting.pace.lateMs));
  }

  /** The kind is not served, and was not at this instant. */
  noteAbsence(atMs: number, gapReason?: string): void {
    if (gapReason) this.#queue.push(this.gapUpTo(atMs, gapReason));
    this.#vanish(this.#target.filter.presentOf(this.#target.groupKind).values(), atMs);
    this.position.version = undefined;
    this.#confirm(atMs);
  }

  /** One connection, until the server ends it as it was asked to, or the log has kept it waiting. */
  async watch(resource: Resource, timeoutSeconds: number, signal: AbortSignal): Promise<void> {
    const { api, pace } = this.#setting;
    const path = pathOf(resource, this.#target.namespace);
    const wasAway = !this.isCaughtUp && api.serverClock.nowMs() - this.position.confirmedAtMs > pace.lateMs;
    if (wasAway) await this.#measureBacklog(path, signal);
    const isVersionOld = api.clock.monotonicMs() - this.#versionMovedAtMs > pace.eventVersionAgeMs;
    const wantsNewer = isVersionOld && this.isCaughtUp && this.#target.kind === EVENTS;
    const newest = wantsNewer ? await this.#newestVersion(path, signal) : 0;

    const connection = new WatchConnection(this.#setting, timeoutSeconds);
    const query = { resourceVersion: this.position.version, timeoutSeconds };
    const { parser } = this.#setting;
    const timeoutMs = timeoutSeconds * 1000 + pace.watchOverdueMs;
    for await (const events of api.watch(path, { query, signal, timeoutMs }, (line) => parser.parse(line))) {
      signal.throwIfAborted();
      const nowMs = api.serverClock.nowMs();
      const heardAtMs = api.clock.monotonicMs();
      for (const event of events) this.#take(event, connection, nowMs);
      await this.#revisit(signal);
      await this.#queue.room(signal);
      connection.noteEvents();
      this.wasFrozen &&= events.length === 0 || connection.wasLate;
      if (api.clock.monotonicMs() - heardAtMs <= pace.lateMs) continue;
      this.isCaughtUp = false;
      return;
    }
    this.wasFrozen = false;
    const provedToMs = connection.provedByEnd();
    if (provedToMs === undefined) this.isCaughtUp = false;
    else this.#confirm(provedToMs);
    if (this.isCaughtUp && newest > Number(this.position.version)) this.#moveTo(String(newest));
  }

  #moveTo(version: string | undefined): void {
    this.position.version = version;
    this.#versionMovedAtMs = this.#setting.api.clock.monotonicMs();
  }

  #confirm(atMs: number): void {
    this.position.confirmedAtMs = Math.max(this.position.confirmedAtMs, atMs);
    this.isCaughtUp = true;
    this.#backlogTo = 0;
    this.#queue.nudge();
  }

  #gapOfList(atMs: number, reason: string, uids: string[]): GapRecord[] {
    if (this.#target.kind === EVENTS) return this.gapUpTo(atMs - EVENT_TTL_MS, reason);
    return this.gapUpTo(atMs, reason, this.position.version === undefined ? undefined : uids);
  }

  #vanish(missing: Iterable<Identity>, atMs: number): void {
    const { cluster } = this.#setting;
    for (const { apiVersion, kind, ...metadata } of missing) {
      const object = { apiVersion, kind, metadata };
      this.#queue.push(this.#target.filter.select({ type: "VANISHED", cluster, atMs, object }));
    }
  }

  async #revisit(signal: AbortSignal): Promise<void> {
    const { kind, filter } = this.#target;
    if (kind.runOnce) await revisitPods(this.#setting, filter, this.#queue, signal);
  }

  async #newestVersion(path: string, signal: AbortSignal): Promise<number> {
    const { api, pace } = this.#setting;
    const page = await api.get<Page>(path, { query: { limit: 1 }, signal, timeoutMs: pace.patienceMs });
    return Number(page.metadata?.resourceVersion);
  }

  async #measureBacklog(path: string, signal: AbortSignal): Promise<void> {
    const { api } = this.#setting;
    const askedAtMs = api.serverClock.nowMs();
    const newest = await this.#newestVersion(path, signal);
    const ours = Number(this.position.version);
    if (newest < ours) {
      // As after a restore of etcd. A watch from our version would be silent, and versions no longer compare.
      this.position.version = undefined;
      throw new ApiError(`${api.server} is behind the version that the log has`, 410);
    }
    if (newest === ours) this.#confirm(askedAtMs);
    else this.#backlogTo = newest;
  }

  #take({ type, object: raw }: WatchEvent, connection: WatchConnection, nowMs: number): void {
    if (type !== "BOOKMARK") this.#takeChange(type, raw, connection, nowMs);
    // A bookmark follows all that was written before it, and it was made for this connection.
    else this.#confirm(connection.isDrained && !connection.isOverdue ? nowMs : connection.openedAtMs);
    this.#moveTo(raw.metadata.resourceVersion);
  }

  #takeChange(type: ObjectRecord["type"], raw: KubeObject, connection: WatchConnection, nowMs: number): void {
    const { cluster, pace } = this.#setting;
    const { position } = this;
    const writtenMs = writtenAtMs(raw) ?? nowMs;
    // A deletion carries the note of the write before it, and so does not show how long it has been on its way.
    const isOld = type === "DELETED" ? this.wasFrozen : nowMs - writtenMs > 1000 + pace.lateMs;
    const isLate = isOld || connection.isOverdue || Number(raw.metadata.resourceVersion) <= this.#backlogTo;
    connection.wasLate = isLate;
    const object = type === "DELETED" && this.#target.kind === EVENTS ? undefined : slimVersion(raw);
    if (!object) return;
    // Our reading of the server's clock can be up to a second behind, and nothing arrives before it was written.
    const atMs = writtenMs > nowMs && writtenMs <= nowMs + 1000 ? writtenMs : nowMs;
    const received = { type, cluster, atMs, object };
    const record = isLate ? backdated(received, raw, position.confirmedAtMs) : received;
    const selected = this.#target.filter.select(record, position.version);
    if (record.type === "VANISHED") {
      const uids = selected.length > 0 ? [uidOf(raw)] : [];
      this.#queue.push(this.gapUpTo(nowMs, "it was deleted while the watch was away", uids));
    } else if (isLate) position.confirmedAtMs = Math.max(position.confirmedAtMs, record.atMs);
    else if (type !== "DELETED") this.#confirm(nowMs);
    this.#queue.push(selected);
  }
}

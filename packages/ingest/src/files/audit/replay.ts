import { formatInstant, type KubeObject, type ObjectRecord } from "@jobclock/engine";
import { type Fields, fieldsOf, itemsOf } from "../../fields.ts";
import { slim } from "../../redact/slim.ts";
import { EVENT_STATE_AGE_MS_MAX } from "../limits.ts";
import { applyPatch } from "./patch.ts";
import type { Write } from "./write.ts";

export interface Shortfall {
  /** Changes that were logged without their content. */
  unlogged: number;
  /** Patches of objects that the log never shows whole. */
  baseless: number;
}

type State = KubeObject & { metadata: { finalizers?: unknown } };

/** A pod's `terminationGracePeriodSeconds` unless it sets another. */
const GRACE_SECONDS_DEFAULT = 30;

const minuteOf = (ms: number) => Math.floor(ms / 60_000);

const versionOf = (state: State) => Number(state.metadata.resourceVersion);

/** The log does not give the version that a patch made. A fraction puts it after the last known one and before the next. */
const versionAfter = (state: State) => (versionOf(state) ? (versionOf(state) + 1e-4).toFixed(4) : undefined);

const withMetadata = (state: State, metadata: Fields): State => ({
  ...state,
  metadata: { ...state.metadata, ...metadata },
});

/** The object after a write that does not carry it whole. */
function changed(base: State, { how, body, atMs }: Write): State {
  const content = body === undefined ? undefined : JSON.parse(body);
  const now = formatInstant(atMs - (atMs % 1000));
  if (how === "metadata") return { ...base, metadata: content?.metadata ?? base.metadata };
  if (how === "deleted") return withMetadata(base, { finalizers: [] });
  if (how === "delete") {
    // What counts is when the deletion was requested: the timestamp less the grace period.
    const isGraceful = base.kind === "Pod" && content !== 0 && Boolean(fieldsOf(base.spec).nodeName);
    const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = base.metadata;
    const requestedMs = Date.parse(deletionTimestamp ?? "") - deletionGracePeriodSeconds * 1000 || Date.parse(now);
    const seconds = isGraceful ? deletionGracePeriodSeconds || GRACE_SECONDS_DEFAULT : 0;
    return withMetadata(base, {
      deletionTimestamp: formatInstant(requestedMs + seconds * 1000),
      deletionGracePeriodSeconds: seconds,
    });
  }
  const scheduled = { type: "PodScheduled", status: "True", reason: null, message: null, lastTransitionTime: now };
  const patch = how === "bind" ? { spec: { nodeName: content }, status: { conditions: [scheduled] } } : content;
  const { apiVersion, kind, metadata } = base;
  return withMetadata({ ...(applyPatch(base, patch) as State), apiVersion, kind }, { name: metadata.name });
}

function typeOf({ verb, how }: Write, { metadata }: State): ObjectRecord["type"] {
  const isHeld = itemsOf(metadata.finalizers).length > 0 || Boolean(metadata.deletionGracePeriodSeconds);
  if (verb === "get") return "LISTED";
  if (how === "deleted" || (metadata.deletionTimestamp ? !isHeld : verb === "delete")) return "DELETED";
  return verb === "create" && (how === "answered" || how === "sent") ? "ADDED" : "MODIFIED";
}

/** Drops the Events that have expired, as no write tells of that. The oldest write comes first in `writtenAtMs`. */
function expireEvents(states: Map<string, State>, writtenAtMs: Map<string, number>, nowMs: number): void {
  for (const [key, atMs] of writtenAtMs) {
    if (atMs >= nowMs - EVENT_STATE_AGE_MS_MAX) return;
    states.delete(key);
    writtenAtMs.delete(key);
  }
}

/** Plays writes that are in the order of their time, and yields what a watch would have shown. */
export function* replay(writes: Iterable<Write>, cluster: string, shortfall: Shortfall): Iterable<ObjectRecord> {
  const states = new Map<string, State>();
  const eventsWrittenAtMs = new Map<string, number>();
  const played = new Set<string>();
  let instantMs = 0;

  for (const write of writes) {
    const { id, atMs, key, uid, how, body } = write;
    // Exports overlap, and a JSON patch must not be applied twice.
    if (atMs !== instantMs) played.clear();
    if (minuteOf(atMs) !== minuteOf(instantMs)) expireEvents(states, eventsWrittenAtMs, atMs);
    instantMs = atMs;
    if (id && played.size === played.add(`${id} ${key}`).size) continue;

    const last = states.get(key);
    const base = !uid || !last?.metadata.uid || last.metadata.uid === uid ? last : undefined;
    let state: State;
    if (how === "unlogged") {
      shortfall.unlogged++;
      continue;
    } else if (how === "answered" || how === "sent") {
      if (body === undefined) continue;
      state = JSON.parse(body);
      if (how === "sent") state.metadata.creationTimestamp ??= base?.metadata.creationTimestamp ?? formatInstant(atMs);
    } else if (base) state = withMetadata(changed(base, write), { uid: base.metadata.uid ?? uid });
    else {
      if (how === "patch") shortfall.baseless++;
      continue;
    }
    if (how !== "answered" && how !== "metadata") {
      state.metadata.resourceVersion = versionAfter(base && !(versionOf(state) > versionOf(base)) ? base : state);
    }

    const type = typeOf(write, state);
    const object = slim(state);
    // Answers to requests that ran side by side can be logged in either order.
    const isStale = how === "answered" && base !== undefined && versionOf(state) < Math.floor(versionOf(base));
    if (type === "DELETED") states.delete(key);
    else if (object && !isStale) states.set(key, withMetadata(object, { finalizers: state.metadata.finalizers }));
    if (object?.kind === "Event") {
      eventsWrittenAtMs.delete(key);
      eventsWrittenAtMs.set(key, atMs);
    }
    if (!object || (!object.metadata.uid && object.kind !== "Event")) continue;
    yield { type, cluster, atMs, object };
  }
}

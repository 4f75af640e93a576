import {
  adapterOf,
  CONTEXT_KINDS,
  contextAdapterOf,
  EVENT_SHAPE,
  type Event,
  isPod,
  KINDS,
  type KubeObject,
  type OwnerReference,
  POD_SHAPE,
  type Pod,
  restateMessages,
  type Shape,
} from "@jobclock/engine";
import { type Fields, isFields, textOf } from "../fields.ts";
import { isReadKey } from "./read-keys.ts";
import { unpacked } from "./unpacked.ts";

type Cut = (value: unknown) => unknown;

const isAnyKey = () => true;

// Protobuf's JSON quotes 64-bit integers, and some exporters quote every value.
function numberIn(value: unknown): unknown {
  if (typeof value === "string") return /^-?\d{1,15}(\.\d+)?$/.test(value) ? Number(value) : undefined;
  return Number.isFinite(value) ? value : undefined;
}

function flagIn(value: unknown): boolean | undefined {
  if (value === true || value === "true") return true;
  return value === false || value === "false" ? false : undefined;
}

/** A function that copies what the shape allows. A value of the wrong type is dropped, so the engine can trust types. */
function cutTo(shape: Shape): Cut {
  if (typeof shape === "function") return (value) => (typeof value === "string" ? shape(value) : undefined);
  if (shape === "scalar") return (value) => (typeof value === "string" || Number.isFinite(value) ? value : undefined);
  if (shape === "number") return numberIn;
  if (shape === "string") return textOf;
  if (shape === "boolean") return flagIn;
  if (Array.isArray(shape)) {
    const cutItem = cutTo(shape[0]);
    return (value) => (Array.isArray(value) ? value.map(cutItem).filter((item) => item !== undefined) : undefined);
  }
  const fields = Object.entries(shape as Record<string, Shape>).map(([name, inner]) => ({ name, cut: cutTo(inner) }));
  const [first] = fields;
  if (first?.name === "*") return (value) => pick(value, isAnyKey, first.cut);
  return (value) => {
    if (!isFields(value)) return undefined;
    const kept: Fields = {};
    for (const { name, cut } of fields) {
      const given = value[name];
      const inner = given === undefined ? undefined : cut(given);
      if (inner !== undefined) kept[name] = inner;
    }
    return kept;
  };
}

function pick(map: unknown, isWanted: (key: string) => boolean, cut: Cut): Fields | undefined {
  if (!isFields(map)) return undefined;
  let kept: Fields | undefined;
  for (const key in map) {
    const value = isWanted(key) && key !== "__proto__" ? cut(map[key]) : undefined;
    if (value === undefined) continue;
    kept ??= {};
    kept[key] = value;
  }
  return kept;
}

const cutMetadata = cutTo({
  name: "string",
  namespace: "string",
  uid: "string",
  resourceVersion: "scalar",
  creationTimestamp: "string",
  deletionTimestamp: "string",
  deletionGracePeriodSeconds: "number",
  ownerReferences: [{ apiVersion: "string", kind: "string", name: "string", uid: "string", controller: "boolean" }],
});
const cutPod = cutTo(POD_SHAPE);
const cutEvent = cutTo(EVENT_SHAPE);

/** All that either shape allows. */
function unionOf(a: Shape, b: Shape | undefined): Shape {
  if (b === undefined || typeof a !== "object" || typeof b !== "object") return a;
  if (Array.isArray(a) && Array.isArray(b)) return [unionOf(a[0], b[0])];
  const others = b as Record<string, Shape>;
  return {
    ...others,
    ...Object.fromEntries(Object.entries(a).map(([field, inner]) => [field, unionOf(inner, others[field])])),
  };
}

// A Kueue Workload, for one, is both a part of its own workload and context to others.
const CUT_BY_ADAPTER = new Map<object, Cut>([
  ...CONTEXT_KINDS.map((adapter) => [adapter, cutTo(adapter.keep)] as const),
  ...KINDS.map((adapter) => {
    const asContext = CONTEXT_KINDS.find(({ group, kind }) => group === adapter.group && kind === adapter.kind);
    return [adapter, cutTo(unionOf(adapter.keep, asContext?.keep))] as const;
  }),
]);

const ifAny = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);

/** Every pod is given these two. They delay an eviction, and open no node to it. */
const isDefaultToleration = ({ key = "", effect }: { key?: string; effect?: string }): boolean =>
  effect === "NoExecute" && /^node\.kubernetes\.io\/(not-ready|unreachable)$/.test(key);

function podBody(raw: Fields): Pod {
  const pod = cutPod(raw) as Pod;
  const { spec = {} } = pod;
  spec.volumes &&= ifAny(spec.volumes.filter((volume) => volume.persistentVolumeClaim));
  spec.tolerations &&= ifAny(spec.tolerations.filter((toleration) => !isDefaultToleration(toleration)));
  return pod;
}

function eventBody(raw: Fields): Event {
  const inCoreShape = raw.regarding && {
    ...raw,
    involvedObject: raw.regarding,
    message: raw.note,
    count: raw.deprecatedCount,
    firstTimestamp: raw.deprecatedFirstTimestamp,
    lastTimestamp: raw.deprecatedLastTimestamp,
  };
  return cutEvent(inCoreShape ?? raw) as Event;
}

function bodyOf(apiVersion: string, kind: string, raw: Fields): Fields | undefined {
  if (isPod({ apiVersion, kind })) return podBody(raw);
  if (kind === "Event" && /^(v1|events\.k8s\.io\/.*)$/.test(apiVersion)) return eventBody(raw);
  const own = adapterOf({ apiVersion, kind });
  const adapter = own ?? contextAdapterOf({ apiVersion, kind });
  return adapter && (CUT_BY_ADAPTER.get(adapter)?.(own?.packed ? unpacked(raw, own.packed) : raw) as Fields);
}

/**
 * Cuts an object down to its kind's allow-list. This is the one door: nothing else reaches a log or a report.
 * Gives undefined for anything but an object of a kind that we keep.
 */
export function slim(raw: unknown): KubeObject | undefined {
  if (!isFields(raw) || !isFields(raw.metadata)) return undefined;
  const { apiVersion, kind } = raw;
  if (typeof apiVersion !== "string" || typeof kind !== "string" || typeof raw.metadata.name !== "string") {
    return undefined;
  }
  const body = bodyOf(apiVersion, kind, raw);
  if (!body) return undefined;

  const metadata = cutMetadata(raw.metadata) as KubeObject["metadata"];
  metadata.resourceVersion &&= String(metadata.resourceVersion);
  metadata.ownerReferences &&= metadata.ownerReferences.filter(
    (owner: Partial<OwnerReference>) => owner.kind && owner.name && owner.uid,
  );
  if (kind !== "Event") {
    // Reports can group by any label of a workload, and selectors can match any label of a node.
    const isWanted = kind === "Pod" && metadata.ownerReferences?.length ? isReadKey : isAnyKey;
    metadata.labels = pick(raw.metadata.labels, isWanted, textOf) as Record<string, string> | undefined;
    metadata.annotations = pick(raw.metadata.annotations, isReadKey, textOf) as Record<string, string> | undefined;
  }
  const object = Object.assign({ apiVersion: kind === "Event" ? "v1" : apiVersion, kind, metadata }, body);
  restateMessages(object);
  return object;
}

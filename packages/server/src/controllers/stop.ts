import {
  adapterOf,
  ENFORCED_ANNOTATION,
  enforcedAnnotationOf,
  heldStateOf,
  type Intent,
  type KubeObject,
  type Ledger,
  parseDuration,
} from "@jobclock/engine";
import { slim } from "@jobclock/ingest";
import { type ApiClient, pathOf } from "@jobclock/kube";
import type { Enforcement } from "@jobclock/projections/due";
import { REQUEST_MS_MAX } from "./limits.ts";

export const ANNOTATION_OF = { fair: "jobclock.dev/timeout", "max-wait": "jobclock.dev/max-wait" };

type Target = Enforcement["target"];

/** A write that was right when the object was last read, and that the API server takes only if it has not changed. */
export interface Stop {
  intent: Intent;
  write(): Promise<unknown>;
}

const valueAt = (object: unknown, path: readonly string[]): unknown =>
  path.reduce((inner, field) => (inner as Record<string, unknown> | undefined)?.[field], object);

const patchOf = (path: readonly string[], value: unknown): object =>
  path.reduceRight((inner, field) => ({ [field]: inner }), value) as object;

/** Our view is a moment old: the workload may have ended, or been given more time. */
function isStillDue(root: KubeObject, { clock, limitSeconds }: Enforcement): boolean {
  const text = root.metadata.annotations?.[ANNOTATION_OF[clock]];
  const limit = parseDuration(text?.trim() ?? "");
  if (limit._tag === "Left" || limit.right !== limitSeconds || root.metadata.deletionTimestamp) return false;
  const reading = adapterOf(root)?.read(slim(root) as never) ?? {};
  return !reading.outcome && !heldStateOf(reading);
}

/** Reads the live objects. Undefined if there turns out to be nothing to do. */
export async function prepareStop(
  api: ApiClient,
  ledger: Ledger,
  due: Enforcement,
  signal: AbortSignal,
): Promise<Stop | undefined> {
  const options = { signal, timeoutMs: REQUEST_MS_MAX };
  const pathTo = (object: Target) =>
    pathOf({ apiVersion: object.apiVersion, plural: adapterOf(object)?.plural ?? "" }, ledger.namespace, object.name);
  const read = async (object: Target) => {
    const live = await api.find(pathTo(object), options);
    return live?.metadata.uid === object.uid ? live : undefined;
  };

  const { clock, limitSeconds, action, target, path, value } = due;
  const root = await read(ledger);
  if (!root || !isStillDue(root, due)) return undefined;
  const live = target.uid === ledger.uid ? root : await read(target);
  const original = valueAt(live, path);
  // An earlier write landed. A second intent would give our own value as the original.
  if (!live || original === value) return undefined;

  const intent: Intent = { did: "enforce", topic: "enforce", atMs: Date.now(), clock, limitSeconds, action };
  if (action === "deadline") Object.assign(intent, { originalLimitSeconds: original, writtenLimitSeconds: value });
  const { uid, resourceVersion } = live.metadata;
  const metadata = { uid, resourceVersion, annotations: { [ENFORCED_ANNOTATION]: enforcedAnnotationOf(intent) } };
  return { intent, write: () => api.patch(pathTo(target), { metadata, ...patchOf(path, value) }, options) };
}

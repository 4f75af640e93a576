import { adapterOf } from "@jobclock/engine";
import { type Fields, fieldsOf, textOf } from "../../fields.ts";

export interface Type {
  apiVersion: string;
  kind: string;
}

/** What a typed list, such as a `JobList`, says of its items. */
export function itemTypeOf(list: Fields): Type | undefined {
  const [apiVersion, kind] = [textOf(list.apiVersion), textOf(list.kind)?.match(/^(.+)List$/)?.[1]];
  return apiVersion && kind ? { apiVersion, kind } : undefined;
}

/**
 * The API server leaves the kind out of built-in objects in a list, and older bundles and Event exporters
 * then drop the list. Each of the built-in kinds that we keep has fields that no other has.
 */
function typeByShape(object: Fields): Type | undefined {
  const spec = fieldsOf(object.spec);
  if (object.involvedObject) return { apiVersion: "v1", kind: "Event" };
  if (object.regarding) return { apiVersion: "events.k8s.io/v1", kind: "Event" };
  if (spec.containers && spec.restartPolicy) return { apiVersion: "v1", kind: "Pod" };
  if (spec.template && spec.backoffLimit !== undefined) return { apiVersion: "batch/v1", kind: "Job" };
  if (spec.jobTemplate && spec.schedule) return { apiVersion: "batch/v1", kind: "CronJob" };
  if (spec.template && spec.podManagementPolicy) return { apiVersion: "apps/v1", kind: "StatefulSet" };
  return fieldsOf(object.status).nodeInfo ? { apiVersion: "v1", kind: "Node" } : undefined;
}

/** A paste may begin below its `apiVersion`. Which version of a group it was makes no difference to us. */
function typeByKind(kind = ""): Type | undefined {
  const adapter = adapterOf({ kind });
  if (adapter) return { apiVersion: adapter.group ? `${adapter.group}/v1` : "v1", kind };
  return ["Pod", "Node", "Event"].includes(kind) ? { apiVersion: "v1", kind } : undefined;
}

export function typed(object: Fields, itemType: Type | undefined): Fields {
  if (object.kind && object.apiVersion) return object;
  return {
    ...object,
    ...(itemType ?? typeByKind(textOf(object.kind)) ?? (object.kind ? undefined : typeByShape(object))),
  };
}

/** `Deployment.apps`, as kubectl would take it. */
export function kindNameOf({ apiVersion, kind }: Fields): string {
  const group = textOf(apiVersion)?.match(/^(.+)\//)?.[1];
  return textOf(kind) && group ? `${kind}.${group}` : (textOf(kind) ?? "");
}

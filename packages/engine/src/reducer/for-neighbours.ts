import { contextAdapterOf } from "../context/table.ts";
import { BUILT_IN_KINDS } from "../kinds/table.ts";
import type { Conditions } from "../model/conditions.ts";
import type { Reference } from "../model/neighbours.ts";
import type { Pod } from "../model/pod.ts";
import { formatAmount, isExtended } from "../model/quantity.ts";
import { isPod, type KubeObject, type ObjectRecord } from "../model/record.ts";
import { holdsFor } from "./observe.ts";
import { formatReference, HELD_FOR_ANNOTATION } from "./read-context.ts";
import { requestsOf } from "./requests.ts";

/** Every fold of a cluster has to keep the pods that are told of, so the many small ones are not. */
const TOLD_FROM: Record<string, number> = { cpu: 8000, memory: 32 * 2 ** 30 };

function podBodyOf({ type, object }: ObjectRecord): Pick<KubeObject, "spec" | "status"> {
  const { spec = {}, status = {} } = object as Pod;
  const amounts = Object.entries(requestsOf(spec) ?? {});
  const requests = Object.fromEntries(
    amounts.map(([resource, amount]) => [resource, resource === "cpu" ? formatAmount(resource, amount) : amount]),
  );
  const isOver = /DELETED|VANISHED/.test(type) || /Succeeded|Failed/.test(status.phase ?? "");
  const { nodeName, nodeSelector } = spec;
  return {
    spec: { nodeName, nodeSelector, restartPolicy: "Always", containers: [{ resources: { requests } }] },
    status: isOver ? status : { conditions: status.conditions?.filter((found) => found.type === "PodScheduled") },
  };
}

function contextBodyOf({ object: { spec, status } }: ObjectRecord): Pick<KubeObject, "spec" | "status"> {
  const conditions = (status as { conditions?: Conditions } | undefined)?.conditions;
  return {
    spec,
    status: { ...(status as object), conditions: conditions?.map((found) => ({ ...found, message: undefined })) },
  };
}

/**
 * A copy that tells only what an object holds, and for whom. It makes no workload: a pod looks like that of a service.
 * Its object stays the same for as long as the hold lasts.
 */
export function asHolder(record: ObjectRecord, workload?: Reference, kinds = BUILT_IN_KINDS): ObjectRecord {
  const { apiVersion, kind, metadata } = record.object;
  const { name, namespace, uid, creationTimestamp } = metadata;
  const heldFor = workload ?? holdsFor(record.object, kinds);
  const annotations = heldFor && { [HELD_FOR_ANNOTATION]: formatReference(heldFor) };
  const body = isPod(record.object) ? podBodyOf(record) : contextBodyOf(record);
  return {
    ...record,
    object: { apiVersion, kind, metadata: { name, namespace, uid, creationTimestamp, annotations }, ...body },
  };
}

function isInOthersWay({ spec = {} }: Pod): boolean {
  const amounts = Object.entries((spec.nodeName && requestsOf(spec)) || {});
  if (spec.restartPolicy === "Always") return amounts.length > 0;
  return amounts.some(([resource, amount]) => isExtended(resource) || amount >= (TOLD_FROM[resource] ?? Infinity));
}

/** What a fold of other namespaces has to know of a record: that its object holds what they may wait for. */
export function forNeighbours(record: ObjectRecord): ObjectRecord | undefined {
  const { object } = record;
  const isTold = isPod(object) ? isInOthersWay(object as Pod) : contextAdapterOf(object)?.crossesNamespaces;
  return isTold ? asHolder(record) : undefined;
}

import type { Pod } from "../model/pod.ts";
import type { ObjectRecord } from "../model/record.ts";
import { isPod } from "../model/record.ts";
import { acceleratorsOf } from "./read-pod.ts";

/**
 * What a fold of other namespaces has to know of a record: that a pod holds accelerators on a node. The result looks
 * like the pod of a service, of which a fold keeps only that. Its object is the same for as long as the hold lasts.
 */
export function forNeighbours(record: ObjectRecord): ObjectRecord | undefined {
  if (!isPod(record.object)) return undefined;
  const { spec = {}, status = {} } = record.object as Pod;
  const limits = spec.nodeName && acceleratorsOf(spec);
  if (!limits) return undefined;

  const { apiVersion, kind, metadata } = record.object;
  const { name, namespace, uid, creationTimestamp } = metadata;
  const isOver = /DELETED|VANISHED/.test(record.type) || /Succeeded|Failed/.test(status.phase ?? "");
  const object = {
    apiVersion,
    kind,
    metadata: { name, namespace, uid, creationTimestamp },
    spec: { nodeName: spec.nodeName, restartPolicy: "Always", containers: [{ resources: { limits } }] },
    status: isOver ? status : { conditions: status.conditions?.filter(({ type }) => type === "PodScheduled") },
  };
  return { ...record, object };
}

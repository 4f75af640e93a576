import { createHash } from "node:crypto";
import {
  contextAdapterOf,
  forNeighbours,
  getOrAdd,
  isSameJson,
  type KubeObject,
  type LogRecord,
} from "@jobclock/engine";

/** Part of the stored format: every release must put a key in the same partition. */
export const partitionOf = (key: string, partitions: number): number =>
  createHash("sha256").update(key).digest().readUInt32BE() % partitions;

export const partitionOfNamespace = (cluster: string, namespace: string, partitions: number): number =>
  partitionOf(`${cluster}/${namespace}`, partitions);

/** Undefined for what concerns every namespace. */
export function namespaceOf(record: LogRecord): string | undefined {
  if (record.type === "NOTE") return record.namespace;
  if (!("object" in record) || contextAdapterOf(record.object)?.clusterScoped) return undefined;
  const { metadata, involvedObject } = record.object as KubeObject & { involvedObject?: { namespace?: string } };
  return involvedObject?.namespace ?? metadata.namespace ?? "";
}

export interface Routed {
  own: Map<number, LogRecord[]>;
  all: LogRecord[];
  neighbours: LogRecord[];
}

/** Says which partitions get which records. */
export class Router {
  readonly #partitions: number;
  /** By UID, what the other partitions were last told of a pod that still exists. */
  readonly #told = new Map<string | undefined, KubeObject>();

  constructor(partitions: number) {
    this.#partitions = partitions;
  }

  route(cluster: string, records: LogRecord[]): Routed {
    const routed: Routed = { own: new Map(), all: [], neighbours: [] };
    const lists = new Map<string, LogRecord[]>();
    const listFor = (namespace: string) =>
      getOrAdd(routed.own, partitionOfNamespace(cluster, namespace, this.#partitions), () => []);
    for (const record of records) {
      const namespace = namespaceOf(record);
      (namespace === undefined ? routed.all : getOrAdd(lists, namespace, () => listFor(namespace))).push(record);
      const news = this.#newsIn(record);
      if (news) routed.neighbours.push(news);
    }
    return routed;
  }

  /** For when what was routed may not have arrived. */
  forget(): void {
    this.#told.clear();
  }

  #newsIn(record: LogRecord): LogRecord | undefined {
    const news = "object" in record && this.#partitions > 1 ? forNeighbours(record) : undefined;
    if (!news) return undefined;
    const { uid } = news.object.metadata;
    if (news.type === "DELETED" || news.type === "VANISHED") this.#told.delete(uid);
    else if (isSameJson(this.#told.get(uid), news.object)) return undefined;
    else this.#told.set(uid, news.object);
    return news;
  }
}

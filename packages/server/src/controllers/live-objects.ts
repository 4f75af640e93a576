import { adapterOf, isPod, type KubeObject, type Ledger } from "@jobclock/engine";
import { type Page, pathOf, type Resource } from "@jobclock/kube";
import { REQUEST_MS_MAX } from "./limits.ts";
import type { ActionSetting } from "./reconciler.ts";

export type ObjectRef = Pick<Ledger, "apiVersion" | "kind" | "name" | "uid">;

export interface LiveList {
  /** As the API server sends them, with their kind added. */
  items: KubeObject[];
  /** An object that was made after the list has a higher version than this. */
  version: number;
}

const PODS = { apiVersion: "v1", plural: "pods" };
const NAMESPACES = { apiVersion: "v1", plural: "namespaces" };
export const EVENTS = { apiVersion: "v1", plural: "events" };

export const valueAt = (object: unknown, path: readonly string[]): unknown =>
  path.reduce((inner, field) => (inner as Record<string, unknown> | undefined)?.[field], object);

/** Reads and writes one namespace's objects on the API server itself, past every cache. */
export class LiveObjects {
  readonly #setting: ActionSetting;
  readonly #namespace: string;

  constructor(setting: ActionSetting, namespace: string) {
    this.#setting = setting;
    this.#namespace = namespace;
  }

  /** Undefined if it is gone, or another has taken its name. */
  async read(ref: ObjectRef): Promise<KubeObject | undefined> {
    const live = await this.#setting.api.find(this.#pathTo(ref), this.#options);
    return live?.metadata.uid === ref.uid ? live : undefined;
  }

  pods(labelSelector: string | undefined): Promise<LiveList> {
    return this.#list(PODS, "Pod", { labelSelector });
  }

  /** A refusal of a pod is a Warning, and nothing but an Event tells of it. */
  warnings(): Promise<LiveList> {
    return this.#list(EVENTS, "Event", { fieldSelector: "type=Warning,involvedObject.kind!=Pod" });
  }

  /** By a list, for which the recorder has the right already. */
  async namespace(): Promise<KubeObject | undefined> {
    const query = { fieldSelector: `metadata.name=${this.#namespace}` };
    const { items } = await this.#setting.api.get<Page>(pathOf(NAMESPACES), { ...this.#options, query });
    return items[0] && { ...items[0], kind: "Namespace" };
  }

  /**
   * Sets one field and some annotations, if the object is still as it was read. Strict validation makes an old
   * operator's schema refuse a field that it would otherwise drop in silence.
   */
  async write(live: KubeObject, path: readonly string[], value: unknown, annotations: object): Promise<void> {
    const { uid, name, resourceVersion } = live.metadata;
    const change = path.reduceRight((inner, field) => ({ [field]: inner }), value) as object;
    const query = { fieldManager: "jobclock", fieldValidation: "Strict" };
    const patch = { metadata: { uid, resourceVersion, annotations }, ...change };
    await this.#setting.api.patch(this.#pathTo({ ...live, name }), patch, { ...this.#options, query });
  }

  get #options() {
    return { signal: this.#setting.signal, timeoutMs: REQUEST_MS_MAX };
  }

  #pathTo(ref: Omit<ObjectRef, "uid">): string {
    const plural = isPod(ref) ? PODS.plural : (adapterOf(ref)?.plural ?? "");
    return pathOf({ apiVersion: ref.apiVersion, plural }, this.#namespace, ref.name);
  }

  async #list(resource: Resource, kind: string, query: Record<string, string | undefined>): Promise<LiveList> {
    const list: LiveList = { items: [], version: Infinity };
    for await (const page of this.#setting.api.list(pathOf(resource, this.#namespace), { ...this.#options, query })) {
      list.version = Math.min(list.version, Number(page.metadata.resourceVersion));
      for (const item of page.items) list.items.push({ ...item, apiVersion: resource.apiVersion, kind });
    }
    return list;
  }
}

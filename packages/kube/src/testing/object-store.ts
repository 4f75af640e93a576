import type { VirtualClock } from "./virtual-clock.ts";

// biome-ignore lint/suspicious/noExplicitAny: tests make objects of any kind
export type AnyObject = any;

export interface Change {
  type: "ADDED" | "MODIFIED" | "DELETED";
  plural: string;
  object: AnyObject;
}

/** RFC 7386. */
function merged(target: AnyObject, patch: AnyObject): AnyObject {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const result = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else if (value !== undefined) result[key] = merged(result[key], value);
  }
  return result;
}

const pluralOf = ({ kind }: AnyObject): string => `${kind.toLowerCase()}s`;
const keyOf = (plural: string, namespace = "", name = ""): string => `${plural}/${namespace}/${name}`;

/** Versioned objects, as in etcd. Each write makes a new object, so one that was handed out never changes. */
export class ObjectStore {
  readonly #clock: VirtualClock;
  readonly #objects = new Map<string, AnyObject>();
  readonly changes: Change[] = [];
  readonly listeners = new Set<(change: Change) => void>();
  version = 1;

  constructor(clock: VirtualClock) {
    this.#clock = clock;
  }

  /** The time as Kubernetes writes it. */
  get timestamp(): string {
    return `${new Date(this.#clock.nowMs).toISOString().slice(0, 19)}Z`;
  }

  get(plural: string, namespace: string | undefined, name: string): AnyObject {
    return this.#objects.get(keyOf(plural, namespace, name));
  }

  list(plural: string, namespace?: string): AnyObject[] {
    const prefix = namespace ? `${plural}/${namespace}/` : `${plural}/`;
    return [...this.#objects].flatMap(([key, object]) => (key.startsWith(prefix) ? [object] : []));
  }

  /** The newest version of an object, if it still exists. */
  current(object: AnyObject): AnyObject {
    return this.get(pluralOf(object), object.metadata.namespace, object.metadata.name);
  }

  create(object: AnyObject): AnyObject {
    const metadata = { uid: `uid-${this.version + 1}`, creationTimestamp: this.timestamp };
    return this.#write("ADDED", merged({ metadata }, object));
  }

  patch(object: AnyObject, patch: AnyObject): AnyObject {
    return this.#write("MODIFIED", merged(this.current(object), patch));
  }

  delete(object: AnyObject): void {
    this.#write("DELETED", this.current(object));
  }

  #write(type: Change["type"], content: AnyObject): AnyObject {
    const managedFields = type === "DELETED" ? undefined : [{ time: this.timestamp }];
    const object = merged(content, { metadata: { resourceVersion: String(++this.version), managedFields } });
    const change = { type, plural: pluralOf(object), object };
    const key = keyOf(change.plural, object.metadata.namespace, object.metadata.name);
    if (type === "DELETED") this.#objects.delete(key);
    else this.#objects.set(key, object);
    this.changes.push(change);
    for (const listener of this.listeners) listener(change);
    return object;
  }
}

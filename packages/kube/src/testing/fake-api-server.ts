import { ApiClient } from "../client.ts";
import type { Request, Response, Transport } from "../transport.ts";
import { FakeConnection } from "./fake-connection.ts";
import { type AnyObject, type Change, ObjectStore } from "./object-store.ts";
import type { VirtualClock } from "./virtual-clock.ts";

const RESOURCE_PATH = /^\/(?:api\/v1|apis\/[^/]+\/[^/]+)(?:\/namespaces\/([^/]+)(?=\/))?\/([^/]+)(?:\/([^/]+))?$/;

const FIXED: Record<string, object> = {
  "/version": { major: "1", minor: "34" },
  "/apis": { groups: [{ name: "batch", versions: [{ groupVersion: "batch/v1" }] }] },
  "/apis/batch/v1": { resources: [{ name: "jobs" }, { name: "cronjobs" }] },
};

type Answer = [code: number, body: object];

const refusal = (code: number): Answer => [code, { kind: "Status", code, message: "says the fake API server" }];

interface Watch {
  plural: string;
  namespace: string | undefined;
  connection: FakeConnection;
}

async function* once(text: string): AsyncGenerator<string> {
  yield text;
}

/** Terms of the forms `key`, `key=value` and `key!=value`. */
const matches = (selector: unknown, valueAt: (key: string) => unknown): boolean =>
  String(selector ?? "")
    .split(",")
    .filter(Boolean)
    .map((term) => term.split(/(!?=)/))
    .every(([key = "", operator, value]) =>
      operator ? (valueAt(key) === value) === (operator === "=") : valueAt(key) !== undefined,
    );

/** An API server on a virtual clock, with the core and batch groups, and faults on request. */
export class FakeApiServer {
  readonly store: ObjectStore;
  readonly #clock: VirtualClock;
  readonly #watches = new Set<Watch>();
  readonly #frozen = new Set<string>();
  #oldestVersion = 0;
  /** Plurals for which every request gets a 403. */
  readonly forbidden = new Set<string>();
  /** While it is set, every request gets this status, or with 0 no connection. */
  failWith: number | undefined;
  /** How far its Date header is ahead of the true time. */
  aheadMs = 0;
  /** Told of each write that a client has made. */
  onWrite: (object: AnyObject, before: AnyObject) => void = () => {};

  constructor(clock: VirtualClock) {
    this.#clock = clock;
    this.store = new ObjectStore(clock);
    this.store.listeners.add((change) => {
      for (const watch of this.#watches) this.#tell(watch, change);
    });
  }

  /** Once `isAlive` is false, its requests go nowhere, as those of a process that has crashed. */
  connect(isAlive = () => true): ApiClient {
    const transport: Transport = {
      server: "https://fake",
      authority: async () => "fake",
      send: async (request) => {
        await this.#clock.pause(2, request.signal);
        if (!isAlive() || request.signal?.aborted || this.failWith === 0) throw new Error("no connection");
        return this.#respond(request);
      },
    };
    return new ApiClient(transport, "default", this.#clock);
  }

  /** Its watches, also new ones, stay open and say nothing. */
  freeze(plural: string): void {
    this.#frozen.add(plural);
    for (const watch of this.#watches) if (watch.plural === plural) watch.connection.isFrozen = true;
  }

  thaw(plural: string): void {
    this.#frozen.delete(plural);
    for (const watch of this.#watches) if (watch.plural === plural) watch.connection.thaw();
  }

  dropConnections(): void {
    for (const { connection } of this.#watches) connection.break("connection reset");
  }

  /** Every version so far gets a 410, as after a restart or a compaction. */
  expireVersions(): void {
    this.#oldestVersion = ++this.store.version;
  }

  #respond(request: Request): Response {
    const [code, body] = this.#answer(request);
    const headers = { date: new Date(this.#clock.nowMs + this.aheadMs).toUTCString() };
    return { code, headers, body: body instanceof FakeConnection ? body : once(JSON.stringify(body)) };
  }

  #answer(request: Request): Answer {
    const { method, path, query = {}, body = "{}" } = request;
    if (this.failWith) return refusal(this.failWith);
    const fixed = FIXED[path];
    if (fixed) return [200, fixed];
    const [, namespace, plural, name] = RESOURCE_PATH.exec(path) ?? [];
    if (!plural) return refusal(404);
    if (this.forbidden.has(plural)) return refusal(403);
    if (query.watch) return [200, this.#watch(plural, namespace, request)];
    if (method === "POST") return this.#create(plural, namespace, JSON.parse(body));
    if (!name) return [200, this.#list(plural, namespace, query)];
    const object = this.store.get(plural, namespace, name);
    if (!object) return refusal(404);
    return method === "GET" ? [200, object] : this.#patch(object, JSON.parse(body));
  }

  #list(plural: string, namespace: string | undefined, query: NonNullable<Request["query"]>): object {
    const isSelected = (object: AnyObject) =>
      matches(query.labelSelector, (key) => object.metadata.labels?.[key]) &&
      matches(query.fieldSelector, (key) => key.split(".").reduce((inner, field) => inner?.[field], object));
    const items = this.store.list(plural, namespace).filter(isSelected);
    return { metadata: { resourceVersion: String(this.store.version) }, items };
  }

  #create(plural: string, namespace: string | undefined, sent: AnyObject): Answer {
    if (this.store.get(plural, namespace, sent.metadata.name)) return refusal(409);
    const kind = `${plural.charAt(0).toUpperCase()}${plural.slice(1, -1)}`;
    const object = this.store.create({ apiVersion: "v1", kind, ...sent, metadata: { ...sent.metadata, namespace } });
    this.onWrite(object, undefined);
    return [201, object];
  }

  #patch(before: AnyObject, patch: AnyObject): Answer {
    const isStale = ["uid", "resourceVersion"].some(
      (field) => (patch.metadata?.[field] ?? before.metadata[field]) !== before.metadata[field],
    );
    if (isStale) return refusal(409);
    const object = this.store.patch(before, patch);
    this.onWrite(object, before);
    return [200, object];
  }

  #watch(plural: string, namespace: string | undefined, request: Request): FakeConnection {
    const connection = new FakeConnection(this.#clock, request);
    connection.isFrozen = this.#frozen.has(plural);
    const fromVersion = Number(request.query?.resourceVersion);
    if (fromVersion < this.#oldestVersion) {
      connection.write({ type: "ERROR", object: refusal(410)[1] });
      connection.end();
      return connection;
    }
    const watch = { plural, namespace, connection };
    const { changes } = this.store;
    const first = changes.findLastIndex(({ object }) => Number(object.metadata.resourceVersion) <= fromVersion) + 1;
    for (const change of changes.slice(first)) this.#tell(watch, change);
    this.#watches.add(watch);

    const lifeMs = Number(request.query?.timeoutSeconds) * 1000;
    const bookmark = () => ({ type: "BOOKMARK", object: { metadata: { resourceVersion: `${this.store.version}` } } });
    if (plural !== "events") this.#clock.after(lifeMs - 1500, () => connection.write(bookmark()));
    this.#clock.after(lifeMs, () => {
      connection.end();
      if (!connection.isFrozen) this.#watches.delete(watch);
    });
    return connection;
  }

  #tell({ plural, namespace, connection }: Watch, change: Change): void {
    const { type, object } = change;
    if (change.plural === plural && (!namespace || object.metadata.namespace === namespace)) {
      connection.write({ type, object });
    }
  }
}

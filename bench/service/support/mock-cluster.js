// As much of an API server as a recorder needs, on loopback, with faults on request.
import { once } from "node:events";
import { createServer } from "node:http";

const KINDS = {
  "/api/v1/pods": "Pod",
  "/api/v1/events": "Event",
  "/api/v1/nodes": "Node",
  "/api/v1/namespaces": "Namespace",
  "/api/v1/persistentvolumeclaims": "PersistentVolumeClaim",
  "/api/v1/resourcequotas": "ResourceQuota",
  "/apis/batch/v1/jobs": "Job",
};
const FIXED = {
  "/version": { major: "1", minor: "34" },
  "/apis": { groups: [{ name: "batch", versions: [{ groupVersion: "batch/v1" }] }] },
  "/apis/batch/v1": { resources: [{ name: "jobs" }] },
  "/api/v1/namespaces/kube-system": { metadata: { name: "kube-system", uid: "mock" } },
};
/** For each kind, the changes that a watch can resume within. */
const CHANGES_KEPT = 100_000;
const CHANGES_PER_WRITE = 50;

const failure = (code) => ({ kind: "Status", status: "Failure", code, message: "an injected fault" });
const lineOf = ({ type, render, version }) => `{"type":"${type}","object":${render(version)}}\n`;

export class MockCluster {
  version = 1;
  /** Every request gets this status, while it is set. */
  failWith;
  #stores = new Map(
    Object.values(KINDS).map((kind) => [kind, { objects: new Map(), changes: [], oldest: 0, dropped: 0 }]),
  );
  #watches = new Set();
  #lists = new Map();
  #server = createServer((request, response) => this.#answer(request, response));

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  /** Changes that the slowest watch has yet to be sent. */
  get backlog() {
    const behind = ({ store, next }) => store.dropped + store.changes.length - next;
    return Math.max(0, ...[...this.#watches].map(behind));
  }

  apply(changes) {
    for (const change of changes) {
      const store = this.#stores.get(change.kind);
      change.version = ++this.version;
      if (change.type === "DELETED") store.objects.delete(change.uid);
      else store.objects.set(change.uid, change);
      if (store.changes.push(change) === 2 * CHANGES_KEPT) this.#forget(store, CHANGES_KEPT);
    }
    for (const watch of this.#watches) this.#pump(watch);
  }

  dropConnections() {
    this.#server.closeAllConnections();
  }

  /** Makes every resume version too old, as a compaction of etcd does. */
  compact() {
    for (const store of this.#stores.values()) this.#forget(store, store.changes.length);
  }

  /** The open watches stay open and say nothing more. */
  freezeWatches() {
    for (const watch of this.#watches) clearTimeout(watch.timeout);
    this.#watches.clear();
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  #forget(store, count) {
    store.oldest = store.changes.splice(0, count).at(-1)?.version ?? store.oldest;
    store.dropped += count;
  }

  #answer(request, response) {
    const { pathname, searchParams: query } = new URL(request.url, this.url);
    const store = this.#stores.get(KINDS[pathname]);
    const send = (code, json) => response.writeHead(code, { "Content-Type": "application/json" }).end(json);
    request.resume();
    if (this.failWith) send(this.failWith, JSON.stringify(failure(this.failWith)));
    else if (request.method !== "GET") send(201, "{}");
    else if (FIXED[pathname]) send(200, JSON.stringify(FIXED[pathname]));
    else if (!store) send(404, JSON.stringify(failure(404)));
    else if (query.has("watch")) this.#watch(store, query, response);
    else send(200, this.#page(store, query));
  }

  #page(store, query) {
    const from = Number(query.get("continue"));
    if (from === 0) this.#lists.set(store, { version: this.version, objects: [...store.objects.values()] });
    const { version, objects } = this.#lists.get(store);
    const to = from + Number(query.get("limit") ?? objects.length);
    const metadata = { resourceVersion: String(version), continue: to < objects.length ? String(to) : undefined };
    const items = objects.slice(from, to).map((object) => object.render(object.version));
    return `{"metadata":${JSON.stringify(metadata)},"items":[${items}]}`;
  }

  #watch(store, query, response) {
    const after = Number(query.get("resourceVersion"));
    const sent = after < store.oldest ? -1 : store.changes.findLastIndex(({ version }) => version <= after) + 1;
    const timeout = setTimeout(() => response.end(), Number(query.get("timeoutSeconds") ?? 60) * 1000).unref();
    const watch = { store, response, timeout, next: store.dropped + sent };
    response.writeHead(200, { "Content-Type": "application/json" }).flushHeaders();
    response.on("drain", () => this.#pump(watch)).on("close", () => this.#watches.delete(watch));
    this.#watches.add(watch);
    this.#pump(watch);
  }

  #pump(watch) {
    const { store, response } = watch;
    while (this.#watches.has(watch) && !response.writableNeedDrain && !response.writableEnded) {
      const from = watch.next - store.dropped;
      if (from < 0) return void response.end(`${JSON.stringify({ type: "ERROR", object: failure(410) })}\n`);
      const due = store.changes.slice(from, from + CHANGES_PER_WRITE);
      if (due.length === 0) return;
      watch.next += due.length;
      response.write(due.map(lineOf).join(""));
    }
  }
}

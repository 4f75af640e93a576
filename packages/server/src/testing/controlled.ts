// The controllers, between a small model of an API server and a log in memory, on a clock that the test advances.
import { ledgerOf } from "@jobclock/engine";
import { slim } from "@jobclock/ingest";
import { ApiClient } from "@jobclock/kube";
import { emptyCache, FoldedLog } from "@jobclock/store";
import { onTestFinished, vi } from "vitest";
import { VirtualClock } from "../../../kube/src/testing/index.ts";
import { msAt, seen, UID } from "../../../projections/src/testing/index.ts";
import { runActions } from "../controllers/index.ts";

const DEFAULTS = { events: true, enforceRate: 10, pauseRate: 600, maxPause: 86_400 };

const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

const merged = (target, patch) =>
  Object.fromEntries(
    Object.entries({ ...target, ...patch }).map(([key, value]) => [
      key,
      isMap(patch[key]) ? merged(target?.[key], value) : value,
    ]),
  );

class Controlled {
  clock = new VirtualClock(msAt(0));
  folded = new FoldedLog({}, "", emptyCache());
  logger = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  counters = { stopped: vi.fn(), movedDeadline: vi.fn(), stoodDown: vi.fn(), notified: vi.fn() };
  /** What the API server holds, by `plural/name`. */
  live = new Map();
  /** Those that jobclock has published, by name. */
  events = new Map();
  patches = [];
  /** Each note's `did`, and `patch` for each write to a workload, in order. */
  trail = [];
  /** May give a status for any request. */
  refuse = () => undefined;
  isTicking = true;
  writer = {
    append: vi.fn((records) => {
      this.trail.push(records[0].note.did);
      return this.feed(records);
    }),
  };
  #version = 0;
  #abort;
  #running;

  constructor(options) {
    this.options = options;
    this.api = new ApiClient({ server: "model", send: (request) => this.#answer(request) }, "ml", this.clock);
    this.#tick();
    onTestFinished(() => this.stop());
  }

  get seconds() {
    return (this.clock.nowMs - msAt(0)) / 1000;
  }

  get root() {
    return [...this.live.values()].find(({ metadata }) => metadata.uid === UID);
  }

  reasons = () => [...this.events.values()].map(({ reason }) => reason);
  messageOf = (reason) => [...this.events.values()].findLast((event) => event.reason === reason)?.message;
  doubts = () => [...new Set(this.counters.stoodDown.mock.calls.map(([, , doubt]) => doubt))];
  ledger = () => ledgerOf(this.folded.factsOf({ cluster: "default", uid: UID }), this.clock.nowMs);
  feed = (records) => this.folded.feed({ records, writtenAtMs: this.clock.wallMs() });
  at = (seconds) => this.clock.advance(msAt(seconds) - this.clock.nowMs);

  /** Changes the cluster, and the watch does not tell. */
  hide(...records) {
    return records.map(({ object: given, ...record }) => {
      if (!given) return record;
      const object = merged(given, { metadata: { resourceVersion: String(++this.#version) } });
      const key = `${object.kind.toLowerCase()}s/${object.metadata.name}`;
      if (record.type === "DELETED") this.live.delete(key);
      else this.live.set(key, object);
      return { ...record, object: slim(object) };
    });
  }

  see = (...records) => this.feed(this.hide(...records));

  /** Someone changes the workload's root, as by a merge patch. */
  edit = (patch) => this.see(seen(this.seconds, merged(this.root, patch)));

  async stop() {
    this.#abort?.abort();
    await this.#running;
  }

  async start() {
    await this.stop();
    await this.api.get("/version");
    this.#abort = new AbortController();
    const { policy = {}, mayAct, ...options } = this.options;
    const { api, folded, writer, logger, counters } = this;
    const setting = { api, folded, writer, logger, counters, policy, mayAct, cluster: "default" };
    this.#running = runActions({ ...setting, signal: this.#abort.signal, options: { ...DEFAULTS, ...options } });
  }

  #tick() {
    this.clock.after(1000, () => {
      const atMs = this.clock.nowMs + (this.tickSkewMs ?? 0);
      if (this.isTicking) void this.feed([{ type: "TICK", cluster: "default", fromMs: msAt(0), atMs }]);
      this.#tick();
    });
  }

  async #answer({ method, path, body }) {
    const [, plural, name] = /v\d\w*(?:\/namespaces\/ml)?\/(\w+)(?:\/(.*))?$/.exec(path) ?? [];
    const refusal = this.refuse(method, plural);
    const [code, answer] = refusal === undefined ? await this.#serve(method, plural, name, body) : [refusal, {}];
    if (code === 0) throw new Error("connection refused");
    const headers = { date: new Date(this.clock.nowMs).toUTCString(), "retry-after": code === 429 ? "20" : undefined };
    return { code, headers, body: [JSON.stringify(answer ?? {})] };
  }

  async #serve(method, plural, name, text) {
    const body = text && JSON.parse(text);
    if (method === "GET" && !name) {
      const items = [...this.live].flatMap(([key, object]) => (key.startsWith(`${plural}/`) ? object : []));
      return [200, { metadata: { resourceVersion: String(this.#version) }, items }];
    }
    if (method === "POST") {
      if (this.events.has(body.metadata.name)) return [409];
      this.events.set(body.metadata.name, body);
      return [201];
    }
    const object = plural === "events" ? this.events.get(name) : this.live.get(`${plural}/${name}`);
    if (!object) return [404];
    if (method === "GET") return [200, object];
    if (plural === "events") return [200, Object.assign(object, body)];
    if (body.metadata.resourceVersion !== object.metadata.resourceVersion) return [409];
    this.trail.push("patch");
    this.patches.push({ seconds: this.seconds, plural, ...body });
    await this.see(seen(this.seconds, merged(object, body)));
    return [200];
  }
}

/** `options` are those of the command, with `policy` and `mayAct`. */
export async function controlled(records, options = {}) {
  const world = new Controlled(options);
  await world.see(...records);
  await world.start();
  return world;
}

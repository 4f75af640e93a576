import { STATUS_CODES } from "node:http";
import type { KubeObject } from "@jobclock/engine";
import { ApiError, hasCode, type Status } from "./api-error.ts";
import { retrying } from "./back-off.ts";
import { linesOf, statusIn, textOf } from "./body.ts";
import { type Clock, systemClock } from "./clock.ts";
import type { ConnectOptions } from "./kubeconfig.ts";
import { PAGE_OBJECTS_MAX } from "./limits.ts";
import { ServerClock } from "./server-clock.ts";
import type { Request, RequestOptions, Response, Transport } from "./transport.ts";

export interface Resource {
  apiVersion: string;
  plural: string;
}

/** `pathOf({ apiVersion: "batch/v1", plural: "jobs" }, "ml", "train")` is `/apis/batch/v1/namespaces/ml/jobs/train`. */
export function pathOf({ apiVersion, plural }: Resource, namespace?: string, name?: string): string {
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : "";
  const root = apiVersion.includes("/") ? "apis" : "api";
  return `/${root}/${apiVersion}${scope}/${plural}${name ? `/${encodeURIComponent(name)}` : ""}`;
}

export interface Page {
  metadata: { resourceVersion: string; continue?: string };
  /** As the server sends them: not slimmed, and for built-in kinds without `apiVersion` and `kind`. */
  items: KubeObject[];
}

export interface WatchEvent {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK";
  object: KubeObject;
}

const PATCH_TYPES = {
  merge: "application/merge-patch+json",
  json: "application/json-patch+json",
  strategic: "application/strategic-merge-patch+json",
};

/** The Kubernetes API. A failure is an ApiError. Only `list` tries again by itself: wrap others in `retrying`. */
export class ApiClient {
  readonly #transport: Transport;
  /** The namespace of the context, or of the pod that we run in. */
  readonly namespace: string;
  /** For intervals and pauses. */
  readonly clock: Clock;
  /** For instants. Every answer keeps it right. */
  readonly serverClock: ServerClock;

  /** Reads the kubeconfig, and makes no request. */
  static async connect(options: ConnectOptions = {}): Promise<ApiClient> {
    // The Kubernetes library is slow to load.
    const config = (await import("./kubeconfig.ts")).loadKubeConfig(options);
    const { HttpTransport } = await import("./http-transport.ts");
    const namespace = config.getContextObject(config.currentContext)?.namespace?.trim() || "default";
    return new ApiClient(new HttpTransport(config), namespace);
  }

  constructor(transport: Transport, namespace: string, clock = systemClock) {
    this.#transport = transport;
    this.namespace = namespace;
    this.clock = clock;
    this.serverClock = new ServerClock(clock);
  }

  get server(): string {
    return this.#transport.server;
  }

  authority(): Promise<string> {
    return this.#transport.authority();
  }

  get<Answer = KubeObject>(path: string, options?: RequestOptions): Promise<Answer> {
    return this.request("GET", path, undefined, options);
  }

  /** Undefined only for a 404. */
  find<Answer = KubeObject>(path: string, options?: RequestOptions): Promise<Answer | undefined> {
    return this.get<Answer>(path, options).catch((error) => (hasCode(error, 404) ? undefined : Promise.reject(error)));
  }

  create<Answer = KubeObject>(path: string, object: object, options?: RequestOptions): Promise<Answer> {
    return this.request("POST", path, object, options);
  }

  /** A list is sent as a JSON patch, and anything else by default as a merge patch. */
  patch<Answer = KubeObject>(
    path: string,
    patch: object,
    options: RequestOptions & { type?: keyof typeof PATCH_TYPES } = {},
  ): Promise<Answer> {
    const { type = Array.isArray(patch) ? "json" : "merge" } = options;
    return this.request("PATCH", path, patch, { ...options, headers: { "Content-Type": PATCH_TYPES[type] } });
  }

  async request<Answer = KubeObject>(
    method: string,
    path: string,
    body?: object,
    options: RequestOptions & Pick<Request, "headers"> = {},
  ): Promise<Answer> {
    const headers = { "Content-Type": "application/json", "Accept-Encoding": "gzip", ...options.headers };
    const json = body && JSON.stringify(body);
    // Node gives the body of a DELETE no length by itself.
    if (json) Object.assign(headers, { "Content-Length": Buffer.byteLength(json) });
    try {
      return JSON.parse(await textOf(await this.#open({ ...options, method, path, headers, body: json })));
    } catch (error) {
      throw this.#failure(error);
    }
  }

  /** The pages of one consistent list. */
  async *list(path: string, options: RequestOptions = {}): AsyncGenerator<Page> {
    let next: string | undefined;
    do {
      const query = { limit: PAGE_OBJECTS_MAX, ...options.query, continue: next };
      const page = await retrying(() => this.get<Page>(path, { ...options, query }), options.signal, this.clock);
      if (!page?.metadata?.resourceVersion) throw new ApiError(`${this.server} sent no list for ${path}`);
      yield { metadata: page.metadata, items: page.items ?? [] };
      next = page.metadata.continue;
    } while (next);
  }

  /** The events of one connection, as they come. It reads no faster than its caller. */
  async *watch(
    path: string,
    options: RequestOptions = {},
    parse: (line: string) => unknown = JSON.parse,
  ): AsyncGenerator<WatchEvent[]> {
    const query = { watch: true, allowWatchBookmarks: true, ...options.query };
    try {
      const response = await this.#open({ ...options, method: "GET", path, query });
      yield [];
      for await (const lines of linesOf(response)) {
        const events = lines.map((line) => parse(line) as WatchEvent | { type: "ERROR"; object: Status });
        const failed = events.find((event) => event.type === "ERROR");
        yield (failed ? events.slice(0, events.indexOf(failed)) : events) as WatchEvent[];
        if (!failed) continue;
        const { code, message, details } = failed.object;
        throw new ApiError(`${this.server} ended a watch with ${code}: ${message}`, code, details?.retryAfterSeconds);
      }
    } catch (error) {
      throw this.#failure(error);
    }
  }

  /** Resolves with a successful response whose body is yet to be read. */
  async #open(request: Request): Promise<Response> {
    const sentAtMs = this.clock.monotonicMs();
    const response = await this.#transport.send(request);
    const { code, headers } = response;
    // A 5xx may be a proxy's, with the proxy's time.
    if (code < 500) this.serverClock.note(headers.date, sentAtMs);
    if (code >= 200 && code < 300) return response;
    const { message = STATUS_CODES[code], details } = statusIn(await textOf(response));
    const advice = code === 401 ? ": the credentials are wrong or have expired" : "";
    const retryAfterSeconds = Number(headers["retry-after"] ?? details?.retryAfterSeconds);
    throw new ApiError(`${this.server} answered ${code}: ${message}${advice}`, code, retryAfterSeconds);
  }

  #failure(error: unknown): ApiError {
    if (error instanceof ApiError) return error;
    // A parser's message quotes the text, which has not been slimmed.
    if (error instanceof SyntaxError) return new ApiError(`${this.server} sent something other than JSON`);
    const { message, code } = error as NodeJS.ErrnoException;
    return new ApiError(`no answer from ${this.server}: ${message || code}`);
  }
}

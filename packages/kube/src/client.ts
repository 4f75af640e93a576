import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { KubeObject } from "@jobclock/engine";
import { ApiError, hasCode, type Status } from "./api-error.ts";
import { retrying } from "./back-off.ts";
import type { ConnectOptions } from "./kubeconfig.ts";
import { PAGE_OBJECTS_MAX, WATCH_LINE_CHARS_MAX } from "./limits.ts";
import { type Request, type RequestOptions, Transport } from "./transport.ts";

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

  /** Reads the kubeconfig, and makes no request. */
  static async connect(options: ConnectOptions = {}): Promise<ApiClient> {
    // The Kubernetes library is slow to load.
    const config = (await import("./kubeconfig.ts")).loadKubeConfig(options);
    const namespace = config.getContextObject(config.currentContext)?.namespace?.trim() || "default";
    return new ApiClient(new Transport(config), namespace);
  }

  private constructor(transport: Transport, namespace: string) {
    this.#transport = transport;
    this.namespace = namespace;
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
    const response = await this.#transport.open({ ...options, method, path, headers, body: json });
    try {
      const bytes = await buffer(response);
      return JSON.parse(
        String(response.headers["content-encoding"] === "gzip" ? await promisify(gunzip)(bytes) : bytes),
      );
    } catch (error) {
      throw this.#failure(error);
    }
  }

  /** The pages of one consistent list. */
  async *list(path: string, options: RequestOptions = {}): AsyncGenerator<Page> {
    let next: string | undefined;
    do {
      const query = { limit: PAGE_OBJECTS_MAX, ...options.query, continue: next };
      const page = await retrying(() => this.get<Page>(path, { ...options, query }), options.signal);
      if (!page?.metadata?.resourceVersion) throw new ApiError(`${this.server} sent no list for ${path}`);
      yield { metadata: page.metadata, items: page.items ?? [] };
      next = page.metadata.continue;
    } while (next);
  }

  /** One connection: an empty group once it is open, then events as they come. It reads no faster than its caller. */
  async *watch(path: string, options: RequestOptions = {}): AsyncGenerator<WatchEvent[]> {
    const query = { watch: true, allowWatchBookmarks: true, ...options.query };
    const response = await this.#transport.open({ ...options, method: "GET", path, query });
    try {
      yield [];
      for await (const lines of linesOf(response)) {
        const events: (WatchEvent | { type: "ERROR"; object: Status })[] = lines.map((line) => JSON.parse(line));
        const failed = events.find((event) => event.type === "ERROR");
        yield (failed ? events.slice(0, events.indexOf(failed)) : events) as WatchEvent[];
        if (!failed) continue;
        const { code, message, details } = failed.object;
        throw new ApiError(`${this.server} ended a watch with ${code}: ${message}`, code, details?.retryAfterSeconds);
      }
    } catch (error) {
      throw this.#failure(error);
    } finally {
      response.destroy();
    }
  }

  /** A parser's message quotes the text, which has not been slimmed. */
  #failure(error: unknown): ApiError {
    return error instanceof SyntaxError
      ? new ApiError(`${this.server} sent something other than JSON`)
      : this.#transport.failure(error);
  }
}

/** Whole lines only: what a broken connection leaves over comes again when the watch resumes. */
async function* linesOf(response: IncomingMessage): AsyncGenerator<string[]> {
  let rest = "";
  for await (const chunk of response.setEncoding("utf8") as AsyncIterable<string>) {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    if (rest.length > WATCH_LINE_CHARS_MAX) throw new Error("a line of a watch is longer than any object can be");
    if (lines.length > 0) yield lines.filter(Boolean);
  }
}

import { createHash } from "node:crypto";
import { once } from "node:events";
import { type Agent, request as httpRequest, type IncomingMessage } from "node:http";
import { type RequestOptions as Credentials, request as httpsRequest } from "node:https";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { ApiError } from "./api-error.ts";
import { CREDENTIALS_MS_MAX, IDLE_SOCKET_MS_MAX, REQUEST_SILENCE_MS_MAX } from "./limits.ts";
import type { Request, Response, Transport } from "./transport.ts";

function textOf(response: IncomingMessage): AsyncIterable<string> {
  const isCompressed = response.headers["content-encoding"] === "gzip";
  // The reader gets the error.
  return (isCompressed ? pipeline(response, createGunzip(), () => undefined) : response).setEncoding("utf8");
}

/** HTTP with a kubeconfig's credentials. */
export class HttpTransport implements Transport {
  readonly #config: KubeConfig;
  readonly #base: string;
  readonly server: string;
  #credentials: Promise<Credentials> | undefined;
  #credentialsAtMs = 0;

  constructor(config: KubeConfig) {
    this.#config = config;
    this.#base = config.getCurrentCluster()?.server ?? "";
    const { origin, pathname } = new URL(this.#base);
    this.server = origin + pathname.replace(/\/$/, "");
  }

  async authority(): Promise<string> {
    const { ca = "" } = await this.#currentCredentials();
    return createHash("sha256").update(String(ca).trim()).digest("hex").slice(0, 8);
  }

  async send(request: Request): Promise<Response> {
    let response = await this.#send(request);
    if (response.statusCode === 401) {
      // The token may have been rotated since we read it.
      response.resume();
      this.#credentials = undefined;
      response = await this.#send(request);
    }
    return { code: response.statusCode ?? 0, headers: response.headers, body: textOf(response) };
  }

  async #send({ method, path, query = {}, headers, body, signal, timeoutMs = REQUEST_SILENCE_MS_MAX }: Request) {
    const url = new URL(this.#base + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const credentials = await this.#currentCredentials();
    const outgoing = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
      ...credentials,
      method,
      signal,
      timeout: timeoutMs,
      headers: { Accept: "application/json", "User-Agent": "jobclock", ...credentials.headers, ...headers },
    });
    let response: IncomingMessage | undefined;
    outgoing.on("timeout", () => {
      (response ?? outgoing).destroy(new Error(`silent for ${timeoutMs / 1000} s`));
      // What froze one connection has probably frozen the idle ones too.
      for (const socket of Object.values((credentials.agent as Agent).freeSockets).flat()) socket?.destroy();
    });
    // Once there is a response, its reader gets the error.
    outgoing.on("error", () => undefined);
    [response] = (await once(outgoing.end(body), "response")) as [IncomingMessage];
    return response;
  }

  /** Shared by requests, so that a plugin runs once and connections are kept. */
  #currentCredentials(): Promise<Credentials> {
    if (!this.#credentials || performance.now() - this.#credentialsAtMs > CREDENTIALS_MS_MAX) {
      this.#credentialsAtMs = performance.now();
      this.#credentials = this.#loadCredentials();
    }
    return this.#credentials;
  }

  async #loadCredentials(): Promise<Credentials> {
    const credentials: Credentials & { headers: Record<string, string> } = { headers: {}, timeout: IDLE_SOCKET_MS_MAX };
    try {
      await this.#config.applyToHTTPSOptions(credentials);
    } catch (error) {
      this.#credentials = undefined;
      // A parser's message would quote what the plugin printed.
      const problem = error instanceof SyntaxError ? "its plugin printed no JSON" : (error as Error).message;
      throw new ApiError(`cannot get credentials for the context ${this.#config.currentContext}: ${problem}`, 401);
    }
    Object.assign(credentials.agent as Agent, { keepAlive: true });
    // A token file usually ends in a newline.
    const { Authorization } = credentials.headers;
    if (Authorization) credentials.headers.Authorization = Authorization.trim();
    return credentials;
  }
}

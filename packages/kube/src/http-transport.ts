import { createHash } from "node:crypto";
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { CredentialSource, type Credentials } from "./credentials.ts";
import { REQUEST_SILENCE_MS_MAX } from "./limits.ts";
import type { Request, Response, Transport } from "./transport.ts";

function textOf(response: IncomingMessage): AsyncIterable<string> {
  const isCompressed = response.headers["content-encoding"] === "gzip";
  // The reader gets the error.
  return (isCompressed ? pipeline(response, createGunzip(), () => undefined) : response).setEncoding("utf8");
}

/** HTTP with a kubeconfig's credentials. */
export class HttpTransport implements Transport {
  readonly #credentials: CredentialSource;
  readonly #base: string;
  readonly server: string;

  constructor(config: KubeConfig) {
    this.#credentials = new CredentialSource(config);
    this.#base = config.getCurrentCluster()?.server ?? "";
    const { origin, pathname } = new URL(this.#base);
    this.server = origin + pathname.replace(/\/$/, "");
  }

  async authority(): Promise<string> {
    const { ca = "" } = await this.#credentials.current();
    return createHash("sha256").update(String(ca).trim()).digest("hex").slice(0, 8);
  }

  async send(request: Request): Promise<Response> {
    const first = this.#credentials.current();
    let response = await this.#send(request, await first);
    if (response.statusCode === 401 && this.#credentials.renew(first)) {
      response.resume();
      response = await this.#send(request, await this.#credentials.current());
    }
    return { code: response.statusCode ?? 0, headers: response.headers, body: textOf(response) };
  }

  async #send(request: Request, credentials: Credentials): Promise<IncomingMessage> {
    const { method, path, query = {}, headers, body, signal, timeoutMs = REQUEST_SILENCE_MS_MAX } = request;
    const url = new URL(this.#base + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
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
      for (const socket of Object.values(credentials.agent.freeSockets).flat()) socket?.destroy();
    });
    // Once there is a response, its reader gets the error.
    outgoing.on("error", () => undefined);
    [response] = (await once(outgoing.end(body), "response")) as [IncomingMessage];
    return response;
  }
}

import type { Agent } from "node:http";
import type { RequestOptions } from "node:https";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { ApiError } from "./api-error.ts";
import { impersonationHeadersOf } from "./kubeconfig-user.ts";
import { CREDENTIALS_MS_MAX, IDLE_SOCKET_MS_MAX, PLUGIN_MS_MAX, RENEWAL_INTERVAL_MS_MIN } from "./limits.ts";

export type Credentials = RequestOptions & { agent: Agent; headers: Record<string, string | string[]> };

/** The credentials of a kubeconfig's context. Requests share them, so that a plugin runs once and connections are kept. */
export class CredentialSource {
  readonly #impersonation: Credentials["headers"];
  #config: KubeConfig;
  #current: Promise<Credentials> | undefined;
  #staleAtMs = 0;
  #renewedAtMs = -Infinity;

  constructor(config: KubeConfig) {
    this.#config = config;
    this.#impersonation = impersonationHeadersOf(config.getCurrentUser());
  }

  current(): Promise<Credentials> {
    if (!this.#current || performance.now() > this.#staleAtMs) {
      this.#staleAtMs = Infinity;
      this.#current = this.#load();
    }
    return this.#current;
  }

  /** After a 401 for `refused`. Tells whether there are others to try. Many requests fail together, and renew once. */
  renew(refused: Promise<Credentials>): boolean {
    if (refused !== this.#current) return true;
    if (performance.now() - this.#renewedAtMs < RENEWAL_INTERVAL_MS_MIN) return false;
    this.#renewedAtMs = performance.now();
    // The library keeps a plugin's token until it expires, and only a new configuration is without it.
    const fresh = new KubeConfig();
    fresh.loadFromOptions(this.#config);
    this.#config = fresh;
    this.#current = undefined;
    return true;
  }

  async #load(): Promise<Credentials> {
    const credentials = { headers: { ...this.#impersonation }, timeout: IDLE_SOCKET_MS_MAX } as Credentials;
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise((resolve, reject) => {
        timer = setTimeout(reject, PLUGIN_MS_MAX, new Error(`its plugin ran for ${PLUGIN_MS_MAX / 1000} s`));
        this.#config.applyToHTTPSOptions(credentials).then(resolve, reject);
      });
      this.#staleAtMs = performance.now() + CREDENTIALS_MS_MAX;
    } catch (error) {
      this.#staleAtMs = performance.now() + RENEWAL_INTERVAL_MS_MIN;
      // A parser's message would quote what the plugin printed.
      const problem = error instanceof SyntaxError ? "its plugin printed no JSON" : (error as Error).message;
      throw new ApiError(`cannot get credentials for the context ${this.#config.currentContext}: ${problem}`, 401);
    } finally {
      clearTimeout(timer);
    }
    // The library hands out its first agent again, whose certificates would win over those that have replaced them.
    const { agent, ca, cert, key } = credentials;
    Object.assign((agent as Agent & { options: object }).options, { ca, cert, key });
    Object.assign(agent, { keepAlive: true });
    // A token file usually ends in a newline.
    const { Authorization } = credentials.headers;
    if (Authorization) credentials.headers.Authorization = String(Authorization).trim();
    return credentials;
  }
}

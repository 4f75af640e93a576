import type { ApiClient } from "@jobclock/kube";
import { REVIEW_TIMEOUT_MS } from "../limits.ts";
import type { HttpOptions } from "../settings.ts";
import type { Gate } from "./caller.ts";
import { isLoopback, loopbackGate } from "./loopback.ts";
import { closedGate, wouldExposeTokens } from "./plain-http.ts";
import { type TokenGateOptions, tokenGate } from "./tokens.ts";

export const needsToken = (options: HttpOptions): boolean =>
  !wouldExposeTokens(options) && Boolean(options.requireToken || !isLoopback(options.listen.host));

/** `api` is needed only where callers need a token. */
export function gateFor(
  options: HttpOptions & { cluster: string },
  api: ApiClient | undefined,
  currentSource: TokenGateOptions["currentSource"],
): Gate {
  if (wouldExposeTokens(options)) return closedGate;
  if (!needsToken(options)) return loopbackGate;
  if (!api) throw new Error("tokens need a cluster to review them");
  const create = (path: string, body: object) => api.create<object>(path, body, { timeoutMs: REVIEW_TIMEOUT_MS });
  return tokenGate({ create, cluster: options.cluster, currentSource });
}

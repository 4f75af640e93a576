import { HTTPException } from "hono/http-exception";
import type { HttpOptions } from "../settings.ts";
import type { Gate } from "./caller.ts";
import { isLoopback } from "./loopback.ts";

export const PLAIN_HTTP_REFUSAL =
  "the API is closed, since callers' tokens would cross the network in the clear: " +
  "start the service with --tls-cert and --tls-key, or with --plain-http if something else encrypts the way";

export const wouldExposeTokens = ({ listen, tlsCert, plainHttp }: HttpOptions): boolean =>
  !isLoopback(listen.host) && tlsCert === undefined && !plainHttp;

/** Not a 401, which would ask the caller to send a token. */
export const closedGate: Gate = () => Promise.reject(new HTTPException(403, { message: PLAIN_HTTP_REFUSAL }));

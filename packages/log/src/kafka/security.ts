import type { ConnectionOptions } from "node:tls";
import { UserError } from "@jobclock/engine";
import { type Environment, setting } from "./environment.ts";
import { type Bearer, bearerIn } from "./oauth.ts";

const MECHANISMS = ["plain", "scram-sha-256", "scram-sha-512", "oauthbearer"] as const;

export type Sasl =
  | { mechanism: Exclude<(typeof MECHANISMS)[number], "oauthbearer">; username: string; password: string }
  | ({ mechanism: "oauthbearer" } & Bearer);

function saslOf(env: Environment): Sasl | undefined {
  const username = setting(env, "KAFKA_USERNAME");
  const password = setting(env, "KAFKA_PASSWORD");
  const bearer = bearerIn(env);
  const named = setting(env, "KAFKA_SASL_MECHANISM")?.toLowerCase();
  if (!username && !password && !bearer && !named) return undefined;
  if (bearer && (username || password))
    throw new UserError("set KAFKA_USERNAME or the KAFKA_OAUTH_ variables, not both");
  const mechanism = MECHANISMS.find((known) => known === (named ?? (bearer ? "oauthbearer" : "scram-sha-512")));
  if (!mechanism) throw new UserError(`KAFKA_SASL_MECHANISM is one of ${MECHANISMS.join(", ")}`);
  if (mechanism === "oauthbearer") {
    if (!bearer) throw new UserError("OAUTHBEARER needs KAFKA_OAUTH_TOKEN_FILE or KAFKA_OAUTH_TOKEN_URL");
    return { mechanism, ...bearer };
  }
  if (!username || !password) throw new UserError("SASL needs both KAFKA_USERNAME and KAFKA_PASSWORD");
  return { mechanism, username, password };
}

/** Read for each new connection, so that a rotated Secret needs no restart. */
export function securityOf(env: Environment): { ssl?: ConnectionOptions; sasl?: Sasl } {
  const sasl = saslOf(env);
  const [ca, cert, key] = ["CA", "CERT", "KEY"].map((name) => setting(env, `KAFKA_TLS_${name}`));
  const wanted = env.KAFKA_TLS || undefined;
  if (wanted && wanted !== "true" && wanted !== "false") throw new UserError("KAFKA_TLS is true or false");
  if (!cert !== !key) throw new UserError("a client certificate needs both KAFKA_TLS_CERT and KAFKA_TLS_KEY");
  if (wanted === "false" && (ca || cert)) throw new UserError("KAFKA_TLS is false, but certificates are given");
  // A password or token goes over a plain connection only when that was asked for.
  const isOn = wanted ? wanted === "true" : Boolean(ca || cert || sasl);
  return { ssl: isOn ? { ca, cert, key } : undefined, sasl };
}

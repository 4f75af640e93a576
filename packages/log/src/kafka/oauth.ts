import { UserError } from "@jobclock/engine";
import { BrokerError } from "./broker.ts";
import { type Environment, setting } from "./environment.ts";
import { CONNECT_MS_MAX, TOKEN_LIFE_SHARE_MAX } from "./limits.ts";

/** What OAUTHBEARER signs in with. */
export interface Bearer {
  /** Asked for each connection, and again before the broker's session ends. */
  token(): Promise<string>;
  /** Each as `name=value`. */
  extensions: string[];
}

interface Client {
  url: URL;
  id: string;
  secret: string;
  scope: string | undefined;
}

const TOKEN_FORM = /^[\w.~+/-]+=*$/;
const EXTENSION_FORM = /^(?!auth=)[A-Za-z]+=[ -~]+$/;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** A process makes dozens of connections, and identity providers limit their callers. */
let issued: { client: string; token: Promise<string>; goodUntilMs: number } | undefined;

/** OAuth 2's grant by client credentials. No message repeats the answer, which can hold a token. */
async function requestToken({ url, id, secret, scope }: Client): Promise<{ token: string; lifeMs: number }> {
  const basic = Buffer.from(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`).toString("base64");
  const response = await fetch(url, {
    method: "POST",
    headers: { authorization: `Basic ${basic}`, accept: "application/json" },
    body: new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) }),
    redirect: "manual",
    signal: AbortSignal.timeout(CONNECT_MS_MAX),
  }).catch((error) => {
    throw new BrokerError(`cannot get a token from ${url.origin}: ${(error.cause ?? error).message}`, true);
  });
  const answer = (await response.json().catch(() => undefined)) as Record<string, unknown> | undefined;
  if (response.ok && typeof answer?.access_token === "string")
    return { token: answer.access_token, lifeMs: (Number(answer.expires_in) || 0) * 1000 };
  const code = /^\w{1,40}$/.test(String(answer?.error ?? "")) ? ` (${answer?.error})` : "";
  const mayPass = response.status >= 500 || response.status === 429;
  throw new BrokerError(`${url.origin} gave no token: status ${response.status}${code}`, mayPass);
}

function tokenFor(client: Client): Promise<string> {
  const key = JSON.stringify(client);
  if (issued?.client === key && performance.now() < issued.goodUntilMs) return issued.token;
  const askedAtMs = performance.now();
  const answer = requestToken(client);
  const entry = { client: key, token: answer.then(({ token }) => token), goodUntilMs: Number.POSITIVE_INFINITY };
  const keepFor = (lifeMs: number) => Object.assign(entry, { goodUntilMs: askedAtMs + lifeMs * TOKEN_LIFE_SHARE_MAX });
  answer.then(
    ({ lifeMs }) => keepFor(lifeMs),
    () => keepFor(0),
  );
  issued = entry;
  return entry.token;
}

function clientIn(env: Environment): Client {
  const [address = "", id, secret, scope] = ["TOKEN_URL", "CLIENT_ID", "CLIENT_SECRET", "SCOPE"].map((name) =>
    setting(env, `KAFKA_OAUTH_${name}`),
  );
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && LOOPBACK_HOST.test(url.hostname))))
    throw new UserError("KAFKA_OAUTH_TOKEN_URL must be an https URL, since the client's secret goes there");
  if (url.username || url.password || !id || !secret)
    throw new UserError(
      "KAFKA_OAUTH_TOKEN_URL takes its credentials from KAFKA_OAUTH_CLIENT_ID and KAFKA_OAUTH_CLIENT_SECRET",
    );
  return { url, id, secret, scope };
}

/** Undefined if neither a token nor a place to get one is given. */
export function bearerIn(env: Environment): Bearer | undefined {
  const given = () => setting(env, "KAFKA_OAUTH_TOKEN")?.trim();
  const hasUrl = setting(env, "KAFKA_OAUTH_TOKEN_URL") !== undefined;
  if (!given() && !hasUrl) return undefined;
  if (given() && hasUrl) throw new UserError("set KAFKA_OAUTH_TOKEN or KAFKA_OAUTH_TOKEN_URL, not both");
  if (hasUrl) clientIn(env);
  const extensions = (setting(env, "KAFKA_OAUTH_EXTENSIONS")?.split(",") ?? []).map((pair) => pair.trim());
  if (!extensions.every((pair) => EXTENSION_FORM.test(pair)))
    throw new UserError("write KAFKA_OAUTH_EXTENSIONS as NAME=VALUE,NAME=VALUE");
  return {
    extensions,
    async token() {
      const token = given() ?? (await tokenFor(clientIn(env)));
      if (!TOKEN_FORM.test(token)) throw new BrokerError("the OAuth token has characters that no token has", false);
      return token;
    },
  };
}

import type { ApiError } from "@jobclock/projections/api";
import { ANSWER_TIMEOUT_MS } from "../limits.ts";
import { token } from "./token.ts";

/** The service answered, and said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Nothing came back, or only a proxy's word that nothing did. */
export class Silence extends Error {
  constructor() {
    super("The jobclock service does not answer.");
  }
}

export const isRefusal = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof Refusal && statuses.includes(error.status);

export type Query = Record<string, string | number | boolean | string[] | undefined>;

const searchOf = (query: Query) =>
  new URLSearchParams(
    Object.entries(query).flatMap(([name, values]) => [values ?? []].flat().map((value) => [name, String(value)])),
  );

const PROXY_STATUSES = [502, 503, 504];

/** A cut network ends no request, so each has a time limit. */
export const within = (timeoutMs: number, signal?: AbortSignal): AbortSignal =>
  AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]);

/** The address is relative, so that the page also works under a proxy's path. */
export async function getJson<Body>(path: string, query: Query, signal?: AbortSignal): Promise<Body> {
  const headers: HeadersInit = token.get() ? { Authorization: `Bearer ${token.get()}` } : {};
  const options: RequestInit = { headers, signal: within(ANSWER_TIMEOUT_MS, signal), cache: "no-store" };
  const response = await fetch(`api/${path}?${searchOf(query)}`, options).catch(() => undefined);
  const body: (Body & Partial<ApiError>) | undefined = await response?.json().catch(() => undefined);
  if (response?.ok && body) return body;
  if (!response || response.ok || (!body?.error && PROXY_STATUSES.includes(response.status))) throw new Silence();
  throw new Refusal(response.status, `The service says: ${body?.error ?? `status ${response.status}`}.`);
}

export interface RequestOptions {
  query?: Record<string, string | number | boolean | undefined> | undefined;
  signal?: AbortSignal | undefined;
  /** The longest silence to bear, before the answer or within it. */
  timeoutMs?: number | undefined;
}

export interface Request extends RequestOptions {
  method: string;
  path: string;
  headers?: Record<string, string>;
  body?: string | undefined;
}

export interface Response {
  code: number;
  headers: { date?: string | undefined; "retry-after"?: string | undefined };
  /** Text in chunks. Leaving the loop early closes the connection. */
  body: AsyncIterable<string>;
}

/** Carries requests to one API server. Tests put a model of a cluster here. */
export interface Transport {
  /** For messages: holds no credentials. */
  readonly server: string;
  /** A digest of the certificate authority, which tells clusters apart better than an address does. */
  authority(): Promise<string>;
  /** Resolves with any answer, a refusal too, once its headers have come. */
  send(request: Request): Promise<Response>;
}

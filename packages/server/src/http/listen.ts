import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { UserError } from "@jobclock/engine";
import type { Hono } from "hono";
import type { Logger } from "pino";
import { CONNECTIONS_MAX, REQUEST_HEADER_BYTES_MAX, REQUEST_TIMEOUT_MS, TLS_RELOAD_INTERVAL_MS } from "../limits.ts";
import type { Address } from "../settings.ts";

export interface Listener {
  url: string;
  close(): Promise<void>;
}

export interface Tls {
  certFile: string;
  keyFile: string;
  logger: Logger;
}

const BOUNDS = {
  maxHeaderSize: REQUEST_HEADER_BYTES_MAX,
  headersTimeout: REQUEST_TIMEOUT_MS,
  requestTimeout: REQUEST_TIMEOUT_MS,
  connectionsCheckingInterval: REQUEST_TIMEOUT_MS,
};

function secureServer({ certFile, keyFile, logger }: Tls, answer: RequestListener): Server {
  const server = createSecureServer({ ...BOUNDS, handshakeTimeout: REQUEST_TIMEOUT_MS }, answer);
  const load = () => server.setSecureContext({ cert: readFileSync(certFile), key: readFileSync(keyFile) });
  try {
    load();
  } catch (error) {
    throw new UserError(`cannot use ${certFile} and ${keyFile} for TLS: ${(error as Error).message}`);
  }
  const reloading = setInterval(() => {
    try {
      load();
    } catch (err) {
      logger.warn({ err }, "cannot reload the certificate, so the old one stays");
    }
  }, TLS_RELOAD_INTERVAL_MS).unref();
  return server.on("close", () => clearInterval(reloading));
}

const join = (host: string, port: number): string => `${host.includes(":") ? `[${host}]` : host}:${port}`;

export async function listen(app: Hono, { host, port }: Address, tls?: Tls): Promise<Listener> {
  const answer = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = tls ? secureServer(tls, answer) : createServer(BOUNDS, answer);
  server.maxConnections = CONNECTIONS_MAX;
  await once(server.listen(port, host || undefined), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`cannot listen on ${join(host, port)}: ${code === "EADDRINUSE" ? "the port is in use" : code}`);
  });
  const bound = server.address() as AddressInfo;
  return {
    url: `${tls ? "https" : "http"}://${join(bound.address, bound.port)}`,
    async close() {
      const closed = once(server.close(), "close");
      // Streams never end by themselves, and every request is a read that is safe to repeat.
      server.closeAllConnections();
      await closed;
    },
  };
}

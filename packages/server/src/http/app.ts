import { UserError } from "@jobclock/engine";
import type { ApiError } from "@jobclock/projections/api";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import type { Logger } from "pino";
import type { Gate } from "../access/caller.ts";
import type { HealthBoard } from "../health/index.ts";
import { type ApiOptions, apiRoutes, identify } from "./api.ts";

export interface Probes {
  isReady(): boolean;
  health: HealthBoard;
  metrics: { contentType: string; metrics(): Promise<string> };
  logger: Logger;
}

export interface AppOptions extends ApiOptions, Probes {
  page: { html: string; contentSecurityPolicy: string };
}

function baseApp(logger: Logger): Hono {
  const app = new Hono();
  app.use(secureHeaders({ strictTransportSecurity: false, xFrameOptions: "DENY" }), async (c, next) => {
    c.header("Cache-Control", "no-store");
    if (c.req.method !== "GET" && c.req.method !== "HEAD") {
      return c.json({ error: "the API is read-only" }, 405, { Allow: "GET, HEAD" });
    }
    if (c.req.header("transfer-encoding") || Number(c.req.header("content-length"))) {
      return c.json({ error: "no request takes a body" }, 413, { Connection: "close" });
    }
    return next();
  });
  app.notFound((c) => c.json({ error: "no such path" } satisfies ApiError, 404));
  app.onError((error, c) => {
    if (error instanceof UserError) return c.json({ error: error.message }, 400);
    const refusal = error instanceof HTTPException ? error : undefined;
    if (!refusal || refusal.cause) logger.error({ err: refusal?.cause ?? error, path: c.req.path }, "a request failed");
    if (refusal?.status === 401) c.header("WWW-Authenticate", "Bearer");
    return c.json({ error: refusal?.message ?? "internal error: see the service's log" }, refusal?.status ?? 500);
  });
  return app;
}

/** Health and metrics. With no gate they are open, for a port of their own. */
export function probesApp({ isReady, health, metrics, logger }: Probes, gate?: Gate): Hono {
  const app = baseApp(logger);
  app.get("/healthz", (c) => c.text("ok\n"));
  app.get("/readyz", (c) => {
    if (!isReady()) return c.text("still reading the log, or listing the cluster\n", 503);
    const reasons = new Set(health.clusters().flatMap((name) => health.of(name).reason ?? []));
    if (reasons.size === 0) return c.text("ok\n");
    // A pod that is not ready leaves its Service, and with it goes the page that says what is wrong.
    return c.text(
      `ready, but not recording everything. ${[...reasons].join(" ")}\n`,
      c.req.query("strict") === undefined ? 200 : 503,
    );
  });
  app.get("/metrics", async (c) => {
    if (gate && (await identify(gate, c)).scope) {
      throw new HTTPException(403, { message: "metrics total all namespaces, and you may list pods only in some" });
    }
    return c.body(await metrics.metrics(), 200, { "Content-Type": metrics.contentType });
  });
  return app;
}

/** The page and the API, beside the probes. The page and the OpenAPI document hold no data, so they need no token. */
export function serviceApp(options: AppOptions): Hono {
  const { html, contentSecurityPolicy } = options.page;
  const app = probesApp(options, options.gate);
  app.use(compress());
  app.get("/", (c) => c.html(html, 200, { "Content-Security-Policy": contentSecurityPolicy }));
  app.route("/", apiRoutes(options));
  return app;
}

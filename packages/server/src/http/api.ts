import { OpenAPIHono, type z } from "@hono/zod-openapi";
import { hideNeighbours, type Ledger, ledgerOf, type Policy } from "@jobclock/engine";
import { ledgerToJson } from "@jobclock/projections";
import { adviceOf } from "@jobclock/projections/advice";
import {
  filterTest,
  type ListResponse,
  needsSheets,
  type RecordsResponse,
  type StatusResponse,
  scopeTest,
  searchIn,
} from "@jobclock/projections/api";
import { reportOf, reportToJson } from "@jobclock/projections/report";
import { tallyOf } from "@jobclock/projections/summary";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { streamSSE } from "hono/streaming";
import type { Caller, Gate } from "../access/caller.ts";
import { EVIDENCE_MAX, LIVE_LAG_MS_MAX, STREAMS_MAX } from "../limits.ts";
import { clustersFor, type WorkloadSource } from "../view/source.ts";
import { addPageRoutes } from "./page-routes.ts";
import * as routes from "./routes.ts";
import { cursorOf, type ledgerQuery } from "./schemas.ts";
import { streamChanges } from "./stream.ts";
import { Turns } from "./turns.ts";
import { type Environment, sheetsFor, type Visit } from "./visit.ts";

export interface ApiOptions {
  /** Undefined until the log has been read. */
  currentSource(): WorkloadSource | undefined;
  gate: Gate;
  policy: Policy;
  version: string;
  isRecording: boolean;
  /** By the API server's clock, where we have one. */
  nowMs(): number;
}

export const identify = (gate: Gate, { req }: Context): Promise<Caller> =>
  gate({ host: req.header("host"), authorization: req.header("authorization") });

const policyIn = (query: z.output<typeof ledgerQuery>, usual: Policy = {}): Policy => ({
  graceSeconds: query.grace ?? usual.graceSeconds,
  timeoutSeconds: query.timeout ?? usual.timeoutSeconds,
  chargeGrace: query.chargeGrace ?? usual.chargeGrace,
  onResume: query.onResume ?? usual.onResume,
});

export function apiRoutes({
  currentSource,
  gate,
  policy,
  version,
  isRecording,
  nowMs: readClock,
}: ApiOptions): OpenAPIHono<Environment> {
  const api = new OpenAPIHono<Environment>({
    defaultHook(outcome) {
      const issue = outcome.success ? undefined : outcome.error.issues[0];
      if (issue) throw new HTTPException(400, { message: [...issue.path.slice(0, 1), issue.message].join(": ") });
    },
  });

  function find({ source, caller: { scope } }: Visit, uid: string, cluster = scope?.cluster) {
    const facts = source.factsOf(uid, cluster);
    const atMs = source.clusters().find(({ name }) => name === facts?.cluster)?.vouchedToMs;
    const isVisible = scopeTest(scope);
    // The same answer for both, so that a UID cannot be probed.
    if (!facts || atMs === undefined || !isVisible({ ...facts, namespace: facts.objects[0]?.namespace ?? "" }))
      throw new HTTPException(404, { message: "no such workload" });
    const maySee = (namespace: string) => isVisible({ cluster: facts.cluster, namespace });
    return { facts: scope ? hideNeighbours(facts, maySee) : facts, atMs };
  }

  function draw(visit: Visit, uid: string, query: z.output<typeof ledgerQuery>): Ledger {
    const { facts, atMs } = find(visit, uid, query.cluster);
    const ledger = ledgerOf(facts, query.at ?? atMs, policyIn(query, policy));
    if (!ledger) throw new HTTPException(404, { message: "the workload did not exist yet at that time" });
    return ledger;
  }

  api.openAPIRegistry.registerComponent("securitySchemes", "kubernetesToken", { type: "http", scheme: "bearer" });
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "jobclock", version },
    security: [{ kubernetesToken: [] }, {}],
  });

  api.use("/api/*", async (c, next) => {
    const source = currentSource();
    if (!source) throw new HTTPException(503, { message: "still reading the log" });
    c.set("source", source);
    c.set("caller", await identify(gate, c));
    await next();
  });

  api.openapi(routes.status, (c) => {
    const { user, scope } = c.var.caller;
    const { source } = c.var;
    const nowMs = readClock();
    const clusters = clustersFor(source, scope);
    const live = isRecording || clusters.some(({ vouchedToMs }) => nowMs - vouchedToMs < LIVE_LAG_MS_MAX);
    const rows = [...source.openRows()].filter(filterTest({ ...c.req.valid("query"), scope }));
    const { open, surfacedStalls, deadlinesAtRisk } = tallyOf(rows);
    return c.json({
      ...{ version, user, namespaces: scope?.namespaces, live, nowMs, policy },
      ...{ clusters, open, surfacedStalls, deadlinesAtRisk },
    } satisfies StatusResponse);
  });

  const turns = new Turns();
  addPageRoutes(api, turns);

  api.openapi(routes.report, async (c) => {
    const { since: sinceMs, until: untilMs, slo: sloSeconds, price: prices, raw, ...query } = c.req.valid("query");
    const options = { ...query, sinceMs, untilMs, sloSeconds, prices, scope: c.var.caller.scope };
    const report = await turns.take(
      () => reportOf(sheetsFor(c.var), { ...options, policy: policyIn(query) }),
      c.req.raw.signal,
    );
    return c.json<object>(raw ? report : reportToJson(report));
  });

  api.openapi(routes.advice, async (c) => {
    const { since: sinceMs, until: untilMs, runs: withRuns, ...query } = c.req.valid("query");
    const options = { ...query, sinceMs, untilMs, withRuns, scope: c.var.caller.scope };
    return c.json<object>(await turns.take(() => adviceOf(sheetsFor(c.var), options), c.req.raw.signal));
  });

  api.openapi(routes.list, async (c) => {
    const { since: sinceMs, until: untilMs, cursor: after, limit, ...filter } = c.req.valid("query");
    const { source, caller } = c.var;
    const query = { ...filter, sinceMs, untilMs, after, scope: caller.scope, limit: limit + 1 };
    const found = needsSheets(query)
      ? await turns.take(() => searchIn(source.sheets({ sinceMs, untilMs }), query), c.req.raw.signal)
      : source.list(query);
    const last = found.length > limit ? found[limit - 1] : undefined;
    return c.json({ rows: found.slice(0, limit), next: last && cursorOf(last) } satisfies ListResponse);
  });

  api.openapi(routes.ledger, (c) => c.json(ledgerToJson(draw(c.var, c.req.valid("param").uid, c.req.valid("query")))));

  api.openapi(routes.facts, (c) =>
    c.json<object>({ ...find(c.var, c.req.valid("param").uid, c.req.valid("query").cluster), policy }),
  );

  api.openapi(routes.records, async (c) => {
    const { interval, evidence, ...query } = c.req.valid("query");
    if ((interval === undefined) === (evidence === undefined)) {
      throw new HTTPException(400, { message: "give either interval or evidence" });
    }
    const ledger = draw(c.var, c.req.valid("param").uid, query);
    const wanted = interval === undefined ? evidence : ledger.intervals[interval]?.evidence;
    if (!wanted) throw new HTTPException(404, { message: `the ledger has ${ledger.intervals.length} intervals` });
    return c.json<object>(
      (await c.var.source.recordsOf(ledger, wanted.slice(0, EVIDENCE_MAX))) satisfies RecordsResponse,
    );
  });

  let streamCount = 0;
  api.openapi(routes.stream, (c) => {
    if (streamCount >= STREAMS_MAX) throw new HTTPException(429, { message: "too many open streams" });
    c.header("X-Accel-Buffering", "no");
    // Hono answers HEAD by dropping the body of a GET, which nobody would then read or close.
    if (c.env.incoming.method === "HEAD") return c.body(null, 200, { "Content-Type": "text/event-stream" });
    return streamSSE(c, async (out) => {
      // A reader that left while its token was being reviewed gives no further sign of that.
      if (c.env.outgoing.destroyed) return;
      const cutOff = () => {
        c.env.outgoing.destroy();
        out.abort();
      };
      streamCount++;
      const reader = { place: c.req.valid("query"), identify: () => identify(gate, c), cutOff };
      // The reader learns the reason when it reconnects.
      await streamChanges(c.var.source, out, reader).catch(cutOff);
      streamCount--;
    });
  });

  return api;
}

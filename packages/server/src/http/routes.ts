import { createRoute, type RouteConfig, type z } from "@hono/zod-openapi";
import { adviceAnswer, adviceQuery, reportAnswer, reportQuery } from "./report-schemas.ts";
import * as schemas from "./schemas.ts";

const { answers, uidParameter: params } = schemas;

const responses = (description: string, schema: z.ZodType, type = "application/json"): RouteConfig["responses"] => ({
  200: { description, content: { [type]: { schema } } },
  default: {
    description:
      "400 bad query, 401 no valid token, 403 wrong Host, 404 not there or not yours, 429 busy, 503 not ready",
    content: { "application/json": { schema: answers.error } },
  },
});

export const status = createRoute({
  method: "get",
  path: "/api/status",
  operationId: "getStatus",
  summary: "Who is asking, and totals of the open workloads that they may see",
  request: { query: schemas.placeQuery },
  responses: responses("The totals", answers.status),
});

export const list = createRoute({
  method: "get",
  path: "/api/workloads",
  operationId: "listWorkloads",
  summary: "Open and finished workloads, newest first",
  request: { query: schemas.listQuery },
  responses: responses("One page", answers.list),
});

export const ledger = createRoute({
  method: "get",
  path: "/api/workloads/{uid}",
  operationId: "getLedger",
  summary: "One workload's ledger, at any instant and under any policy",
  request: { params, query: schemas.ledgerQuery },
  responses: responses("A workload as `jobclock audit --json` prints it", answers.ledger),
});

export const facts = createRoute({
  method: "get",
  path: "/api/workloads/{uid}/facts",
  operationId: "getFacts",
  summary: "What the engine needs to draw the ledger itself. Its shape belongs to this version of jobclock",
  request: { params, query: schemas.clusterQuery },
  responses: responses("The arguments of `ledgerOf`", answers.facts),
});

export const records = createRoute({
  method: "get",
  path: "/api/workloads/{uid}/records",
  operationId: "getRecords",
  summary: "The records behind an interval. Give either `interval` or `evidence`",
  request: { params, query: schemas.recordsQuery },
  responses: responses("Records of the log, and the evidence that it no longer has", answers.records),
});

export const report = createRoute({
  method: "get",
  path: "/api/report",
  operationId: "getReport",
  summary: "Totals of the workloads that the caller may see, over any window and by any keys",
  request: { query: reportQuery },
  responses: responses("As `jobclock report --json` prints it", reportAnswer),
});

export const advice = createRoute({
  method: "get",
  path: "/api/advice",
  operationId: "getAdvice",
  summary: "The timeout of each recurring job that the caller may see, what is at risk first",
  request: { query: adviceQuery },
  responses: responses("As `jobclock advise --json` prints it", adviceAnswer),
});

export const stream = createRoute({
  method: "get",
  path: "/api/stream",
  operationId: "streamChanges",
  summary: "Server-sent `changes` events. The first has no rows: list after it, and after each reconnection",
  request: { query: schemas.placeQuery },
  responses: responses("The data of each event", answers.changes, "text/event-stream"),
});

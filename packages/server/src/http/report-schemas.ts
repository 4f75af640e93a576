import { z } from "@hono/zod-openapi";
import { KEY_CHOICES, parseKeys } from "@jobclock/projections/aggregate";
import { parsePrices } from "@jobclock/projections/report";
import { SERIES_DEFAULT, SERIES_MAX } from "../limits.ts";
import { filterQuery, instant, parsedBy, policyFields, repeatable, seconds } from "./schemas.ts";

export const windowQuery = filterQuery.extend({
  since: instant.optional().describe("From this instant"),
  until: instant.optional().describe("Up to just before this instant"),
});

export const reportQuery = windowQuery.extend({
  by: z.string().default("namespace").transform(parsedBy(parseKeys)).describe(`One or more of ${KEY_CHOICES}`),
  price: repeatable.transform(parsedBy(parsePrices)).optional().describe("An hour of a device: `nvidia.com/gpu=2.50`"),
  compare: z.stringbool().optional().describe("Add the window before. It needs `since`"),
  slo: seconds.optional().describe("Count the workloads that started within this time"),
  ...policyFields,
  raw: z
    .stringbool()
    .optional()
    .describe("In the shape that the page reads, which belongs to this version of jobclock"),
});

export const adviceQuery = windowQuery.extend({
  label: z
    .string()
    .regex(/^[^\s=]{1,317}$/, "write a label's key")
    .optional()
    .describe("Groups runs that have no owner"),
  limit: z.coerce.number().int().min(1).max(SERIES_MAX).default(SERIES_DEFAULT),
  runs: z.stringbool().optional().describe("Add each series' `latestRuns`"),
});

const figures = z.looseObject({
  workloads: z.number(),
  seconds: z.record(z.string(), z.number()),
  waitSeconds: z.object({ p50: z.number(), p95: z.number() }),
  gpuHours: z.record(z.enum(["used", "kept", "lost", "idle", "unknown"]), z.number()),
  goodput: z.number().nullable(),
  deadlineKills: z.number(),
  failures: z.number(),
  retries: z.number(),
  preemptions: z.number(),
});

export const reportAnswer = z.looseObject({
  by: z.string(),
  rows: z.array(figures.extend({ key: z.string() })),
  total: figures,
  headlines: z.array(z.string()),
});

export const adviceAnswer = z.object({
  series: z.array(
    z.looseObject({
      kind: z.string(),
      namespace: z.string(),
      name: z.string(),
      runs: z.number(),
      limitSeconds: z.number().nullable(),
      suggestedSeconds: z.number().nullable(),
      atRisk: z.boolean(),
      message: z.string(),
    }),
  ),
  total: z.object({ series: z.number(), atRisk: z.number() }),
});

import { createRoute, type OpenAPIHono, z } from "@hono/zod-openapi";
import {
  COST_KEYS,
  LISTED_OFFSET_MAX,
  listingOf,
  overviewOf,
  SORT_KEYS,
  SUBSETS,
  standingOf,
  timeoutsOf,
} from "@jobclock/projections/fleet";
import { SEARCH_LENGTH_MAX } from "../limits.ts";
import { adviceQuery, windowQuery } from "./report-schemas.ts";
import type { Turns } from "./turns.ts";
import { type Environment, sheetsFor, type Visit } from "./visit.ts";

/** Their shapes belong to this version's page, so the OpenAPI document leaves them out. */
const routeOf = <Query extends z.ZodObject>(name: string, query: Query) =>
  createRoute({
    method: "get",
    path: `/api/page/${name}`,
    hide: true,
    request: { query },
    responses: { 200: { description: name } },
  });

const placeAndWindow = windowQuery.pick({ cluster: true, namespace: true, since: true, until: true });

const listingQuery = windowQuery.extend({
  subset: z.enum(SUBSETS),
  sort: z.enum(SORT_KEYS),
  descending: z.stringbool(),
  offset: z.coerce.number().int().min(0).max(LISTED_OFFSET_MAX),
});

const timeoutsQuery = placeAndWindow.extend({
  limit: adviceQuery.shape.limit,
  named: z.string().max(SEARCH_LENGTH_MAX).optional(),
});

const askedBy = <Query extends { since?: number; until?: number }>({ caller }: Visit, query: Query) => ({
  ...query,
  sinceMs: query.since,
  untilMs: query.until,
  scope: caller.scope,
});

/** What the live page draws. A one-file report asks the same projections by itself. */
export function addPageRoutes(api: OpenAPIHono<Environment>, turns: Turns): void {
  api.openapi(routeOf("standing", placeAndWindow), (c) =>
    c.json(standingOf(c.var.source.openRows(), askedBy(c.var, c.req.valid("query")))),
  );

  api.openapi(routeOf("overview", placeAndWindow.extend({ by: z.enum(COST_KEYS) })), async (c) => {
    const query = askedBy(c.var, c.req.valid("query"));
    return c.json(await turns.take(() => overviewOf(sheetsFor(c.var), query), c.req.raw.signal));
  });

  api.openapi(routeOf("timeouts", timeoutsQuery), async (c) => {
    const query = askedBy(c.var, c.req.valid("query"));
    return c.json(await turns.take(() => timeoutsOf(sheetsFor(c.var), query), c.req.raw.signal));
  });

  api.openapi(routeOf("listing", listingQuery), async (c) => {
    const query = askedBy(c.var, c.req.valid("query"));
    return c.json(await turns.take(() => listingOf(sheetsFor(c.var), query), c.req.raw.signal));
  });
}

import { z } from "@hono/zod-openapi";
import { STATES, secondsOr, UserError } from "@jobclock/engine";
import { parseWhere } from "@jobclock/projections/aggregate";
import { HEALTH_REASONS, HEALTH_STATES, type ListPosition, PAGE_ROWS_MAX } from "@jobclock/projections/api";
import { CONDITIONS_MAX, EVIDENCE_MAX, PAGE_ROWS_DEFAULT, SEARCH_LENGTH_MAX } from "../limits.ts";

const name = z.string().min(1).max(253);
const state = z.enum(STATES);
const result = z.enum(["succeeded", "failed", "deleted"]);
const onResume = z.enum(["keep", "reset"]);
export const instant = z.iso
  .datetime({ offset: true, error: "write a time such as 2026-03-01T12:00:00Z" })
  .transform((text) => Date.parse(text));

export const seconds = z
  .string()
  .transform((text, context) =>
    secondsOr(text, (advice) => {
      context.addIssue(advice);
      return z.NEVER;
    }),
  )
  .openapi({ example: "5m" });

export const cursorOf = ({ createdAtMs, uid }: ListPosition): string =>
  `${createdAtMs}.${Buffer.from(uid).toString("base64url")}`;

const cursor = z
  .string()
  .regex(/^-?\d{1,15}\.[\w-]*$/, "pass the `next` of the previous page")
  .transform((text): ListPosition => {
    const [createdAt, uid = ""] = text.split(".");
    return { createdAtMs: Number(createdAt), uid: Buffer.from(uid, "base64url").toString() };
  });

/** Turns what a parser refuses into the query's fault. */
export const parsedBy =
  <Input, Output>(parse: (input: Input) => Output) =>
  (input: Input, context: z.RefinementCtx): Output => {
    try {
      return parse(input);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      context.addIssue(error.message);
      return z.NEVER;
    }
  };

export const repeatable = z.union([z.string().transform((one) => [one]), z.array(z.string()).max(CONDITIONS_MAX)]);

// Queries are strict: a misspelt filter would otherwise give a wrong answer with a straight face.
export const clusterQuery = z.strictObject({ cluster: name.optional() });
export const placeQuery = clusterQuery.extend({ namespace: name.optional() });
export const uidParameter = z.object({ uid: z.string().max(1000) });

export const filterQuery = placeQuery.extend({
  workload: z.string().min(1).max(600).optional().describe("As `--workload` takes it, such as `cronjob/nightly`"),
  where: repeatable
    .transform(parsedBy((texts: string[]) => texts.map(parseWhere)))
    .optional()
    .describe("Only the workloads in one row of a report, such as `cause=preempted`"),
  search: z.string().max(SEARCH_LENGTH_MAX).optional().describe("Words that must all occur in a name, state or cause"),
});

export const listQuery = filterQuery.extend({
  kind: name.optional(),
  name: name.optional(),
  queue: name.optional(),
  state: z.enum([...STATES, "open", "ended"]).optional(),
  result: result.optional(),
  finding: name.optional().describe("The code of a finding"),
  since: instant.optional().describe("Created at or after"),
  until: instant.optional().describe("Created before"),
  limit: z.coerce.number().int().min(1).max(PAGE_ROWS_MAX).default(PAGE_ROWS_DEFAULT),
  cursor: cursor.optional().describe("The `next` of the previous page"),
});

export const policyFields = {
  grace: seconds.optional().describe("How long a stall lasts before it surfaces"),
  timeout: seconds
    .refine((limit) => limit > 0, "a limit must be above zero")
    .optional()
    .describe("The fair clock's limit, as a what-if"),
  chargeGrace: z.stringbool().optional().describe("Whether the fair clock counts a stall's grace window"),
  onResume: onResume.optional().describe("What a resume does to the fair clock"),
};

export const ledgerQuery = clusterQuery.extend({
  at: instant.optional().describe("Draw the ledger as of this instant"),
  ...policyFields,
});

export const recordsQuery = ledgerQuery.extend({
  interval: z.coerce.number().int().min(0).optional().describe("The index of one of the ledger's intervals"),
  evidence: z
    .union([z.string().transform((one) => [one]), z.array(z.string()).max(EVIDENCE_MAX)])
    .optional()
    .describe("Strings from an interval's `evidence`"),
});

const policy = z
  .object({ graceSeconds: z.number(), timeoutSeconds: z.number(), chargeGrace: z.boolean(), onResume })
  .partial()
  .openapi("Policy");

const tuples = (fields: string) => z.array(z.array(z.union([z.string(), z.number(), z.null()]))).describe(fields);

const deadline = z.object({
  clock: z.string(),
  limitSeconds: z.number(),
  chargedSeconds: z.number(),
  waitedSeconds: z.number(),
  expiresAtMs: z.number().optional(),
  atRisk: z.boolean(),
  partial: z.boolean().optional(),
});

const row = z
  .object({
    cluster: z.string(),
    uid: z.string(),
    apiVersion: z.string(),
    kind: z.string(),
    namespace: z.string(),
    name: z.string(),
    owner: z.object({ kind: z.string(), name: z.string() }).optional(),
    queue: z.string().optional(),
    clusterQueue: z.string().optional(),
    isQueueLocal: z.boolean().optional(),
    labels: z.record(z.string(), z.string()).optional(),
    createdAtMs: z.number(),
    endedAtMs: z.number().optional(),
    drawnToMs: z.number(),
    state: z.enum([...STATES, "ended"]),
    reason: z.string().optional(),
    outcome: z.object({ result, reason: z.string(), killedBy: z.string().optional() }).optional(),
    spans: tuples("[state, seconds, reason?, cause?, side?, node?], oldest first"),
    attempts: tuples(
      "[from, to, node, pods]. Times are seconds after the creation, and `to` is null while it lasts",
    ).optional(),
    retries: tuples("[at, node, pods, lostTo?]").optional(),
    losses: tuples("[at, node, seconds, code]").optional(),
    devices: tuples("[from, to, node, amount, use, resource, model?, lostTo?]").optional(),
    stall: z
      .object({
        fromMs: z.number(),
        reason: z.string(),
        message: z.string().optional(),
        surfacedAtMs: z.number().optional(),
      })
      .optional(),
    stalls: tuples("[from, to, surfacedAt?]").optional(),
    graceSeconds: z.number().optional(),
    deadlines: z.array(deadline).optional(),
    deadline: deadline.optional().describe("Of an open workload: the one that runs out first"),
    gpu: z
      .object({ runningSeconds: z.number(), idleSeconds: z.number(), runningNow: z.number(), idleNow: z.number() })
      .optional(),
    kill: z
      .object({ clock: z.string(), atMs: z.number(), spentWaiting: z.boolean(), pausable: z.boolean() })
      .optional(),
    missedRuns: z.number().optional(),
    findings: z.array(z.string()),
  })
  .openapi("WorkloadRow");

const health = z
  .object({
    state: z.enum(HEALTH_STATES),
    reason: z.string().optional(),
    unseenKinds: z.array(z.string()).describe("As Pod or Job.batch. * stands for every kind"),
    problems: z.array(
      z.object({ why: z.enum(HEALTH_REASONS), groupKind: z.string().optional(), namespace: z.string().optional() }),
    ),
  })
  .openapi("ClusterHealth");
const clusters = z.array(z.object({ name: z.string(), vouchedToMs: z.number(), health }));
const anyObject = z.looseObject({});

export const answers = {
  error: z.object({ error: z.string() }).openapi("Error"),
  list: z.object({ rows: z.array(row), next: z.string().optional() }),
  status: z.object({
    version: z.string(),
    user: z.string().optional(),
    namespaces: z.array(z.string()).optional(),
    live: z.boolean(),
    nowMs: z.number(),
    clusters,
    policy,
    open: z.partialRecord(state, z.number()),
    surfacedStalls: z.number(),
    deadlinesAtRisk: z.number(),
  }),
  ledger: z.looseObject({
    kind: z.string(),
    namespace: z.string(),
    name: z.string(),
    uid: z.string(),
    createdAt: z.iso.datetime(),
    endedAt: z.iso.datetime().nullable(),
    state: z.enum([...STATES, "ended"]),
    outcome: z.looseObject({ result, reason: z.string() }).nullable(),
    seconds: z.partialRecord(state, z.number()),
    intervals: z.array(
      z.looseObject({ from: z.iso.datetime(), to: z.iso.datetime(), state, evidence: z.array(z.string()) }),
    ),
    stalls: z.array(z.looseObject({ from: z.iso.datetime(), to: z.iso.datetime().nullable(), reason: z.string() })),
    clocks: z.array(z.looseObject({ name: z.string(), chargedSeconds: z.number() })),
    slots: z.array(z.looseObject({ role: z.string(), index: z.number(), pod: z.string(), attempts: z.number() })),
    findings: z.array(z.looseObject({ code: z.string(), message: z.string() })),
  }),
  facts: z.object({ facts: anyObject, atMs: z.number(), policy }),
  records: z.object({ records: z.array(anyObject), missing: z.array(z.string()) }),
  changes: z.object({
    rows: z.array(row),
    removed: z.array(row.pick({ cluster: true, namespace: true, uid: true })),
    clusters,
  }),
};

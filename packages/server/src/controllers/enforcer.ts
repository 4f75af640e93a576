import { ApiError, hasCode } from "@jobclock/kube";
import { enforcementDue } from "@jobclock/projections/due";
import { LRUCache } from "lru-cache";
import { modeIn } from "../settings.ts";
import { DRY_RUNS_REMEMBERED_MAX, RATE_WINDOW_MS } from "./limits.ts";
import { RateCap } from "./rate-cap.ts";
import type { ActionSetting, Look, Reconciler } from "./reconciler.ts";
import { ANNOTATION_OF, prepareStop } from "./stop.ts";

/** Stops workloads whose own limit has run out, within the bounds that the options set. */
export function enforcer({ api, options, logger, signal }: ActionSetting): Reconciler {
  const cap = new RateCap(options.enforceRate);
  const dryRuns = new LRUCache<string, true>({ max: DRY_RUNS_REMEMBERED_MAX });
  let capReportedAtMs = -Infinity;

  function heldByCap(): "later" {
    if (Date.now() - capReportedAtMs < RATE_WINDOW_MS) return "later";
    capReportedAtMs = Date.now();
    logger.warn({ rate: options.enforceRate }, "--enforce-rate is reached, so further stops wait their turn");
    return "later";
  }

  async function reconcile({ ledger, logNote, mayWrite }: Look): Promise<"done" | "later"> {
    const due = enforcementDue(ledger);
    if (!due) return "done";
    const { kind, namespace, name, uid } = ledger;
    const { clock, limitSeconds, action } = due;
    const fields = { workload: `${namespace}/${name}`, kind, uid, clock, limitSeconds, action };
    if (options.enforceDryRun) {
      if (!dryRuns.get(uid)) logger.info(fields, `dry run: would stop ${fields.workload}`);
      dryRuns.set(uid, true);
      return "done";
    }

    const giveBack = cap.take(Date.now());
    if (!giveBack) return heldByCap();
    let mayHaveLanded = false;
    try {
      const stop = await prepareStop(api, ledger, due, signal);
      if (!stop) return "done";
      const { atMs, ...intent } = stop.intent;
      await logNote(intent, atMs);
      if (!mayWrite()) return "later";
      mayHaveLanded = true;
      await stop.write();
      logger.info(fields, `stopped ${fields.workload}`);
      return "done";
    } catch (error) {
      if (error instanceof ApiError && error.code >= 400 && error.code < 500) mayHaveLanded = false;
      if (hasCode(error, 404)) return "done";
      throw error;
    } finally {
      if (!mayHaveLanded) giveBack();
    }
  }

  return {
    deed: "stop",
    concerns: ({ objects: [root] }) =>
      root !== undefined &&
      modeIn(options, root.namespace) !== "off" &&
      Object.values(ANNOTATION_OF).some((name) => root.head?.annotations?.[name] !== undefined),
    reconcile,
  };
}

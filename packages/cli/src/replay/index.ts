import { ledgerOf } from "@jobclock/engine";
import { isInWindow } from "@jobclock/projections/aggregate";
import { ATTEMPT_COLUMNS, attemptRowsOf, demandOrder } from "@jobclock/projections/report";
import { present } from "../audit/present.ts";
import type { AuditOptions } from "../options/audit.ts";
import type { WindowOptions } from "../options/fleet.ts";
import type { LogOptions } from "../options/log.ts";
import { print } from "../terminal.ts";
import { withFoldedLog } from "../with-log.ts";

export type ReplayOptions = AuditOptions & LogOptions & WindowOptions & { follow?: boolean; attempts?: boolean };

export const replay = (options: ReplayOptions): Promise<void> =>
  withFoldedLog(options.log, async (folded) => {
    const window = { sinceMs: options.since, untilMs: options.until };
    demandOrder(window);
    const atMs = options.at ?? folded.fold.newestMs ?? 0;
    const workloads = folded.workloads({ ...options, ...window });
    function* within() {
      for (const facts of workloads) {
        const ledger = ledgerOf(facts, atMs);
        if (ledger && isInWindow(ledger, window)) yield facts;
      }
    }
    if (!options.attempts) return present((options.since ?? options.until) ? within() : workloads, atMs, options);
    const { csvTable } = await import("../tables/index.ts");
    function* csv() {
      yield csvTable(ATTEMPT_COLUMNS, []);
      for (const facts of workloads) {
        const ledger = ledgerOf(facts, atMs);
        if (ledger) yield csvTable(ATTEMPT_COLUMNS, attemptRowsOf(ledger, window), false);
      }
    }
    return print(csv());
  });

import type { HttpBindings } from "@hono/node-server";
import type { Sheets } from "@jobclock/projections/report";
import type { Caller } from "../access/caller.ts";
import { clustersFor, type WorkloadSource } from "../view/source.ts";

export interface Visit {
  caller: Caller;
  source: WorkloadSource;
}

export type Environment = { Bindings: HttpBindings; Variables: Visit };

export const sheetsFor = ({ source, caller }: Visit): Sheets => ({
  atMs: Math.max(0, ...clustersFor(source, caller.scope).map(({ vouchedToMs }) => vouchedToMs)),
  sheets: (window) => source.sheets(window),
});

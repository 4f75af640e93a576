import { present } from "../audit/present.ts";
import type { AuditOptions } from "../options/audit.ts";
import type { LogOptions } from "../options/log.ts";
import { withFoldedLog } from "../with-log.ts";

export type ReplayOptions = AuditOptions & LogOptions & { follow?: boolean };

export const replay = (options: ReplayOptions): Promise<void> =>
  withFoldedLog(options.log, (folded) => present(folded.workloads(options), folded.fold.newestMs, options));

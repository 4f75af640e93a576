import { plural } from "@jobclock/engine";
import { type Verified, verifyLog } from "@jobclock/store";
import type { LogOptions } from "../options/log.ts";
import { print, printable } from "../terminal.ts";
import { withLog } from "../with-log.ts";

const REBUILT = "It is no longer used, and the next command or restart builds it again from the log.";

function verdictOn({ compared, isCacheDamaged }: Verified): string {
  if (isCacheDamaged) return `The cache is damaged. ${REBUILT}`;
  if (!compared) return "There is no checkpoint to compare.";
  const { workloads, differing } = compared;
  if (differing.length === 0)
    return `A fold from the first record equals the checkpoint (${plural(workloads, "workload")}).`;
  const which = `${plural(differing.length, "workload")}, such as ${differing[0]}`;
  return `The checkpoint is wrong about ${which}. ${REBUILT}`;
}

export const verify = (options: LogOptions): Promise<void> =>
  withLog(options.log, async (log) => {
    const verified = await verifyLog(log);
    const { records, batches, compared } = verified;
    if (compared?.differing.length) process.exitCode = 1;
    const whole = `The log is whole: ${plural(records, "record")} in ${batches} ${batches === 1 ? "batch" : "batches"}.`;
    await print([`${whole}\n${printable(verdictOn(verified))}\n`]);
  });

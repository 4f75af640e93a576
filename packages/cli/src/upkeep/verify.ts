import { plural } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import { blameCache, type Compared, verifyLog } from "@jobclock/store";
import type { LogOptions } from "../options/log.ts";
import { print, printable } from "../terminal.ts";
import { withLog } from "../with-log.ts";

function verdictOn(log: Log, compared: Compared | undefined): string {
  if (!compared) return "There is no checkpoint to compare.";
  const { workloads, differing } = compared;
  if (differing.length === 0)
    return `A fold from the first record equals the checkpoint (${plural(workloads, "workload")}).`;
  const which = `${plural(differing.length, "workload")}, such as ${differing[0]}`;
  return `The checkpoint is wrong about ${which}. Delete ${log.cacheDirectory}, and it is built again from the log.`;
}

export const verify = (options: LogOptions): Promise<void> =>
  withLog(options.log, async (log) => {
    const { records, batches, compared } = await verifyLog(log).catch((error) => {
      throw blameCache(log, error);
    });
    if (compared?.differing.length) process.exitCode = 1;
    const whole = `The log is whole: ${plural(records, "record")} in ${batches} ${batches === 1 ? "batch" : "batches"}.`;
    await print([`${whole}\n${printable(verdictOn(log, compared))}\n`]);
  });

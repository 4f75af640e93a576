import { formatInstant, plural, UserError } from "@jobclock/engine";
import { FileLog, type Hole, repairLog } from "@jobclock/log/files";
import type { LogOptions } from "../options/log.ts";
import { print, printable } from "../terminal.ts";
import { withLog } from "../with-log.ts";

function lineOf({ segment, offset, records, period }: Hole): string {
  const lost = records === undefined ? "records" : plural(records, "record");
  const from = period.fromMs > 0 ? formatInstant(period.fromMs) : "the start";
  return `${printable(segment.path)}, offset ${offset}: lost ${lost}. From ${from} to ${formatInstant(period.toMs)} is now unknown.\n`;
}

export const repair = (options: LogOptions): Promise<void> =>
  withLog(options.log, async (log) => {
    if (!(log instanceof FileLog)) throw new UserError("only a log in a folder can be repaired");
    const holes = await repairLog(log.location);
    const summary = `Repaired ${plural(holes.length, "hole")}. The files as they were are kept as *.damaged.\n`;
    await print([...holes.map(lineOf), holes.length > 0 ? summary : "The log is whole: nothing to repair.\n"]);
  });

import { DEFAULT_CLUSTER, plural } from "@jobclock/engine";
import { readInputs } from "@jobclock/ingest/files";
import { importRecords } from "@jobclock/store";
import type { LogOptions } from "../options/log.ts";
import { withProgress } from "../progress.ts";
import { print, printable, warn } from "../terminal.ts";
import { withLog } from "../with-log.ts";

export interface ImportOptions extends LogOptions {
  cluster?: string;
  skipBad?: boolean;
}

export function importFiles(files: string[], options: ImportOptions): Promise<void> {
  const { cluster = DEFAULT_CLUSTER, skipBad } = options;
  return withLog(options.log, async (log) => {
    const count = await withProgress((telling) =>
      importRecords(log, readInputs(files, { cluster, skipBad, ...telling }), warn),
    );
    await print([`Imported ${plural(count, "record")} into ${printable(log.location)}.\n`]);
  });
}

import { pipeline } from "node:stream/promises";
import { UserError } from "@jobclock/engine";
import { backUpToFolder, backUpToTar, FileLog } from "@jobclock/log/files";
import type { LogOptions } from "../options/log.ts";
import { print, printable } from "../terminal.ts";
import { withLog } from "../with-log.ts";

export interface BackupOptions extends LogOptions {
  output: string;
}

export const backUp = ({ log: location, output }: BackupOptions): Promise<void> =>
  withLog(location, async (log) => {
    if (!(log instanceof FileLog)) throw new UserError("only a log in a folder can be backed up: Kafka has replicas");
    if (output === "-" && process.stdout.isTTY) throw new UserError("-o - writes a tar archive: redirect it to a file");
    if (output === "-") return pipeline(backUpToTar(location), process.stdout, { end: false });
    const { bytes } = await backUpToFolder(location, output);
    await print([`Copied ${(bytes / 1e6).toFixed(1)} MB to ${printable(output)}, and checked every batch.\n`]);
  });

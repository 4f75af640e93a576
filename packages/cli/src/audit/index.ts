import { foldFiles } from "../fold-files.ts";
import type { AuditOptions } from "../options/audit.ts";
import { warn } from "../terminal.ts";
import { present } from "./present.ts";

export async function audit(files: string[], options: AuditOptions & { skipBad?: boolean }): Promise<void> {
  const { cluster, skipBad, at: printedAtMs } = options;
  let summary = "";
  const summarize = (text: string) => {
    summary = text;
  };
  const workloads = await foldFiles(files, { cluster, skipBad, printedAtMs, allowsPlaceholderDate: true, summarize });
  if (workloads[Symbol.iterator]().next().done) warn(summary);
  await present(workloads, workloads.fold.newestMs, options);
}

import type { WorkloadFacts } from "@jobclock/engine";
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
  function* orWhyNone(): Iterable<WorkloadFacts> {
    for (const facts of workloads) {
      summary = "";
      yield facts;
    }
    if (summary) warn(summary);
  }
  await present(orWhyNone(), workloads.fold.newestMs, options);
}

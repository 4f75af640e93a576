import { foldFiles } from "../fold-files.ts";
import type { AuditOptions } from "../options/audit.ts";
import { present } from "./present.ts";

export async function audit(files: string[], options: AuditOptions & { skipBad?: boolean }): Promise<void> {
  const workloads = await foldFiles(files, options);
  await present(workloads, workloads.fold.newestMs, options);
}

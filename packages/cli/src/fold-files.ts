import { DEFAULT_CLUSTER } from "@jobclock/engine";
import { observeInputs } from "@jobclock/ingest/files";
import { PackingFold } from "@jobclock/store";
import { withProgress } from "./progress.ts";

export function foldFiles(files: string[], options: { cluster?: string; skipBad?: boolean }): Promise<PackingFold> {
  const { cluster = DEFAULT_CLUSTER, skipBad } = options;
  return withProgress(async (telling) => {
    const workloads = new PackingFold();
    for await (const batch of observeInputs(files, { cluster, skipBad, ...telling })) {
      for (const seen of batch) workloads.merge(seen);
    }
    return workloads;
  });
}

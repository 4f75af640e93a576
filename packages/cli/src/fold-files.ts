import { observeInputs, type ReadOptions } from "@jobclock/ingest/files";
import { PackingFold } from "@jobclock/store/memory";
import { withProgress } from "./progress.ts";

export function foldFiles(files: string[], options: ReadOptions): Promise<PackingFold> {
  return withProgress(async (telling) => {
    const workloads = new PackingFold();
    for await (const batch of observeInputs(files, { ...options, ...telling })) {
      for (const seen of batch) workloads.merge(seen);
    }
    return workloads;
  });
}

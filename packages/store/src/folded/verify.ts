import { isSameJson, type WorkloadFacts, workloadKey } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import { summariesOf } from "@jobclock/projections/summary";
import { PackingFold } from "../memory/packing-fold.ts";
import { observeLog } from "../threads/observe-log.ts";
import { type Cache, condemnCache, hasDamagedCache } from "./cache.ts";
import { FoldedLog } from "./folded-log.ts";
import { despiteDamage } from "./rebuild.ts";

export interface Verified {
  records: number;
  batches: number;
  isCacheDamaged: boolean;
  /** Absent if there was no checkpoint to compare. */
  compared?: Compared;
}

interface Compared {
  workloads: number;
  differing: string[];
}

/** What a workload remembers of others depends on when it left memory. Its summary must not. */
const ownFacts = (facts: WorkloadFacts | undefined) => facts?.objects.map((own) => ({ ...own, neighbours: undefined }));

const nameOf = ({ objects: [root] }: WorkloadFacts): string => `${root?.namespace}/${root?.name}`;

function compare(fresh: PackingFold, saved: FoldedLog): Compared {
  const atMs = fresh.fold.newestMs ?? 0;
  const seen = new Set<string>();
  const differing = new Set<string>();
  for (const facts of saved.workloads()) {
    if (!isSameJson(ownFacts(facts), ownFacts(fresh.factsOf(facts)))) differing.add(nameOf(facts));
    seen.add(workloadKey(facts));
  }
  for (const facts of fresh) if (!seen.has(workloadKey(facts))) differing.add(nameOf(facts));
  for (const summary of saved.summaries(atMs)) {
    const facts = fresh.factsOf(summary);
    if (facts && !isSameJson([...summariesOf([facts], atMs)], [summary])) differing.add(nameOf(facts));
  }
  return { workloads: seen.size, differing: [...differing] };
}

async function verifyAgainst(log: Log, cache: Cache): Promise<Verified> {
  const fresh = new PackingFold();
  const verified: Verified = { records: 0, batches: 0, isCacheDamaged: !cache.mark && hasDamagedCache(log) };
  try {
    const saved = new FoldedLog(log, await log.origin(), cache);
    await saved.redrawPostponed();
    for await (const { observations, position } of observeLog(log)) {
      for (const seen of observations) fresh.merge(seen);
      verified.records += observations.length;
      verified.batches++;
      if (position === saved.position) verified.compared = compare(fresh, saved);
    }
    return verified;
  } finally {
    cache.close();
  }
}

/** It can run beside a recorder. Damage to the log is thrown, and a wrong cache is marked for rebuilding. */
export async function verifyLog(log: Log): Promise<Verified> {
  const verified = await despiteDamage(log, "inspector", (cache) => verifyAgainst(log, cache));
  if (verified.compared?.differing.length) condemnCache(log);
  return verified;
}

import { isSameJson, ledgerOf, type WorkloadFacts, workloadKey } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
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

/** What a workload remembers of others depends on when it left memory. Its ledger must not. */
const ownFacts = (facts: WorkloadFacts | undefined) => facts?.objects.map((own) => ({ ...own, neighbours: undefined }));

function compare(fresh: PackingFold, saved: FoldedLog): Compared {
  const atMs = fresh.fold.newestMs ?? 0;
  const seen = new Set<string>();
  const differing: string[] = [];
  for (const ledger of saved.ledgers(atMs)) {
    const facts = fresh.factsOf(ledger);
    const isSame = facts && isSameJson(ownFacts(facts), ownFacts(saved.factsOf(ledger)));
    if (!isSame || !isSameJson(ledgerOf(facts, atMs), ledger)) differing.push(`${ledger.namespace}/${ledger.name}`);
    seen.add(workloadKey(ledger));
  }
  for (const facts of fresh) {
    const missing = !seen.has(workloadKey(facts)) && ledgerOf(facts, atMs);
    if (missing) differing.push(`${missing.namespace}/${missing.name}`);
  }
  return { workloads: seen.size, differing };
}

async function verifyAgainst(log: Log, cache: Cache): Promise<Verified> {
  const fresh = new PackingFold();
  const verified: Verified = { records: 0, batches: 0, isCacheDamaged: !cache.mark && hasDamagedCache(log) };
  try {
    const saved = new FoldedLog(log, await log.origin(), cache);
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

import { isSameJson, ledgerOf, observe, type WorkloadFacts, workloadKey } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import { PackingFold } from "../memory/packing-fold.ts";
import { openCache } from "./cache.ts";
import { FoldedLog } from "./folded-log.ts";

export interface Verified {
  records: number;
  batches: number;
  /** Absent if there was no checkpoint to compare. */
  compared?: Compared;
}

export interface Compared {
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

/** Changes nothing, so it can run beside a recorder. Damage is thrown. */
export async function verifyLog(log: Log): Promise<Verified> {
  const origin = await log.origin();
  const saved = new FoldedLog(log, origin, await openCache(log, "inspector"));
  const fresh = new PackingFold();
  const verified: Verified = { records: 0, batches: 0 };
  try {
    for await (const batch of log.read()) {
      for (const record of batch.records) fresh.merge(observe(record));
      verified.records += batch.records.length;
      verified.batches++;
      if (batch.position === saved.position) verified.compared = compare(fresh, saved);
    }
    return verified;
  } finally {
    await saved.close();
  }
}

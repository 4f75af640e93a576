import { isSameJson, ledgerOf, observe, plural, type WorkloadFacts, workloadKey } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import { blameCache, FoldedLog, openCache, PackingFold } from "@jobclock/store";
import type { LogOptions } from "../options/log.ts";
import { print, printable } from "../terminal.ts";
import { withLog } from "../with-log.ts";

export interface Verified {
  records: number;
  batches: number;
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

/** Changes nothing, so it can run beside a recorder. Damage is thrown. */
async function verifyLog(log: Log): Promise<Verified> {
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

function verdictOn(log: Log, compared: Compared | undefined): string {
  if (!compared) return "There is no checkpoint to compare.";
  const { workloads, differing } = compared;
  if (differing.length === 0)
    return `A fold from the first record equals the checkpoint (${plural(workloads, "workload")}).`;
  const which = `${plural(differing.length, "workload")}, such as ${differing[0]}`;
  return `The checkpoint is wrong about ${which}. Delete ${log.cacheDirectory}, and it is built again from the log.`;
}

export const verify = (options: LogOptions): Promise<void> =>
  withLog(options.log, async (log) => {
    const { records, batches, compared } = await verifyLog(log).catch((error) => {
      throw blameCache(log, error);
    });
    if (compared?.differing.length) process.exitCode = 1;
    const whole = `The log is whole: ${plural(records, "record")} in ${batches} ${batches === 1 ? "batch" : "batches"}.`;
    await print([`${whole}\n${printable(verdictOn(log, compared))}\n`]);
  });

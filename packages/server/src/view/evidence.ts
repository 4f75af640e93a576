import { evidenceOf, type Ledger, type LogRecord, type Period } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import type { RecordsResponse } from "@jobclock/projections/api";
import pLimit from "p-limit";
import { SEARCH_MARGIN_MS, SEARCH_MS_MAX, SEARCHES_AT_ONCE_MAX } from "../limits.ts";

const around = (fromMs: number, toMs = fromMs): Period => ({
  fromMs: fromMs - SEARCH_MARGIN_MS,
  toMs: toMs + SEARCH_MARGIN_MS,
});

/** Likeliest first: the edges of the interval that cites it, the workload's life, and then the whole log. */
function periodsToSearch(ledger: Ledger, evidence: string[]): (Period | undefined)[] {
  const citing = ledger.intervals.find((interval) => evidence.every((one) => interval.evidence.includes(one)));
  const edges = citing ? [around(citing.fromMs), around(citing.toMs)] : [];
  return [...edges, around(ledger.createdAtMs, ledger.drawnToMs), undefined];
}

async function search(log: Pick<Log, "read">, ledger: Ledger, evidence: string[], untilMs: number) {
  const missing = new Set(evidence);
  const records: LogRecord[] = [];
  const isOver = () => !missing.size || performance.now() > untilMs;
  for (const during of periodsToSearch(ledger, evidence)) {
    if (isOver()) break;
    for await (const batch of log.read({ during, cluster: ledger.cluster, namespace: ledger.namespace })) {
      for (const record of batch.records) {
        if (!("object" in record) || record.cluster !== ledger.cluster) continue;
        const { kind, metadata } = record.object;
        // Whoever may see the workload may see its namespace, and nothing beyond it.
        if ((metadata.namespace ?? "default") !== ledger.namespace) continue;
        // The engine orders an object's versions as numbers, and so drops one that is none. An Event's it only quotes.
        const version = kind === "Event" ? metadata.resourceVersion : Number(metadata.resourceVersion) || undefined;
        if (missing.delete(evidenceOf(kind, metadata.name, version))) records.push(record);
      }
      if (isOver()) break;
    }
  }
  return { records, missing: [...missing] };
}

/** Finds the records that evidence strings name. */
export function evidenceFinder(
  log: Pick<Log, "read">,
): (ledger: Ledger, evidence: string[]) => Promise<RecordsResponse> {
  const queue = pLimit(SEARCHES_AT_ONCE_MAX);
  return (ledger, evidence) => queue(search, log, ledger, evidence, performance.now() + SEARCH_MS_MAX);
}

import { type Ledger, ledgerOf, type Policy, type WorkloadFacts } from "@jobclock/engine";
import { ledgerToJson } from "@jobclock/projections";

export interface Drawing {
  atMs: number;
  policy: Policy;
}

/** A ledger as JSON, with what it is sorted by and the codes of its findings. */
export interface LedgerLine<Json = string>
  extends Pick<Ledger, "createdAtMs" | "cluster" | "namespace" | "name" | "uid"> {
  findings: { code: string }[];
  json: Json;
}

export function linesOf(workloads: WorkloadFacts[], { atMs, policy }: Drawing): LedgerLine[] {
  return workloads.flatMap((facts) => {
    const ledger = ledgerOf(facts, atMs, policy);
    if (!ledger) return [];
    const { createdAtMs, cluster, namespace, name, uid } = ledger;
    const findings = ledger.findings.map(({ code }) => ({ code }));
    return { createdAtMs, cluster, namespace, name, uid, findings, json: JSON.stringify(ledgerToJson(ledger)) };
  });
}

import type { WorkloadFacts } from "../../model/facts.ts";
import type { Finding, Ledger } from "../../model/ledger.ts";
import type { WorkloadView } from "../view.ts";

export type Rule = (subject: { ledger: Ledger; view: WorkloadView; facts: WorkloadFacts }) => Finding[];

import type { Ledger, LogRecord, Note, Policy, WorkloadFacts } from "@jobclock/engine";
import type { ApiClient } from "@jobclock/kube";
import type { Notes } from "@jobclock/projections/due";
import type { FoldedLog } from "@jobclock/store";
import type { ActionOptions } from "../settings.ts";

/** As pino's. */
export type Logger = Record<"info" | "warn" | "error", (fields: object, text: string) => void>;

export interface ActionSetting {
  api: ApiClient;
  folded: FoldedLog;
  /** Resolves once the records are durable. */
  writer: { append(records: LogRecord[]): Promise<unknown> };
  cluster: string;
  policy: Policy;
  options: ActionOptions;
  logger: Logger;
  signal: AbortSignal;
  /** Asked before each write to the cluster, for a leader that can lose its Lease. */
  mayAct?: (() => boolean) | undefined;
}

/** One workload, as it stood at the last tick. */
export interface Look {
  ledger: Ledger;
  notes: Notes;
  nowMs: number;
  logNote(note: Note, atMs: number): Promise<void>;
  /** False once the view is stale, or we no longer lead. */
  mayWrite(): boolean;
}

/** Publishing or enforcing. Each has its own rounds, so that a refusal of one never delays the other. */
export interface Reconciler {
  /** Follows "cannot" in a message. */
  deed: string;
  /** Spares the drawing of ledgers that cannot matter. */
  concerns(facts: WorkloadFacts): boolean;
  /** `later` means that something is due and has to wait. */
  reconcile(look: Look): Promise<"done" | "later">;
}
